"""The JSON that DiscordChatExporter writes, as its `JsonMessageWriter` defines it."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from bot.errors import FileError
from bot.models import WORDLE_APP_ID, Person, Post
from bot.reading.recaps import restore_mentions

_AGAIN = "Export the channel again with DiscordChatExporter, as JSON."
# Pins, joins and the like. The exporter makes up their text, and some of it quotes people.
_NOTICES = frozenset(
    {"RecipientAdd", "RecipientRemove", "Call", "ChannelNameChange", "ChannelIconChange"}
    | {"ChannelPinnedMessage", "GuildMemberJoin", "ThreadCreated"}
)
# Most of an export's bulk. Dropping it while parsing keeps it from piling up in memory.
_UNUSED = ("roles", "avatarUrl", "reactions", "embeds", "attachments", "inlineEmojis")


def _in_utc(moment: datetime) -> datetime:
    if not 2015 <= moment.year < 3000:
        raise ValueError("not a time at which Discord ran")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


_Id = Annotated[int, Field(ge=0, lt=2**63)]
_Moment = Annotated[datetime, AfterValidator(_in_utc)]
# JSON can spell half of a surrogate pair, which nothing downstream could print or store.
_Text = Annotated[str, AfterValidator(lambda text: text.encode(errors="replace").decode())]


class _User(BaseModel, defer_build=True):
    id: _Id
    name: _Text
    nickname: _Text | None = None
    is_bot: bool | None = Field(False, alias="isBot")

    def person(self) -> Person:
        return Person(self.id, self.nickname or self.name)


class _Interaction(BaseModel, defer_build=True):
    user: _User


class _Message(BaseModel, defer_build=True):
    id: _Id
    type: str | int | None = None
    timestamp: _Moment
    edited: _Moment | None = Field(None, alias="timestampEdited")
    content: _Text | None
    author: _User
    mentions: list[_User] | None = None
    interaction: _Interaction | None = None


class _Channel(BaseModel, defer_build=True):
    id: _Id


class _Export(BaseModel, defer_build=True):
    channel: _Channel | None = None
    messages: list[Any]


def read_discord_json(text: str, name: str) -> Iterator[Post]:
    export = _load(text, name)
    for number, raw in enumerate(export.messages, start=1):
        try:
            message = _Message.model_validate(raw)
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"])) or "its content"
            raise FileError(
                f"{name} is damaged: in message {number:,}, {field} is missing or wrong. {_AGAIN}"
            ) from None
        if message.type not in _NOTICES:
            yield _post(message, export.channel.id if export.channel else 0)


def _load(text: str, name: str) -> _Export:
    try:
        return _Export.model_validate(json.loads(text, object_hook=_without_bulk))
    except json.JSONDecodeError as error:
        fault = f"is cut off or damaged: its JSON breaks at line {error.lineno:,}"
    except RecursionError:
        fault = "has JSON nested far deeper than any chat export's"
    except ValueError:  # the wrong shape, or a number too long to convert
        fault = 'is JSON, but not a DiscordChatExporter file with a "channel" and its "messages"'
    raise FileError(f"{name} {fault}. {_AGAIN}")


def _without_bulk(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key not in _UNUSED}


def _post(message: _Message, channel: int) -> Post:
    mentions = tuple(user.person() for user in message.mentions or ())
    text = message.content or ""
    return Post(
        id=message.id,
        author=message.author.person(),
        text=restore_mentions(text, mentions) if message.author.id == WORDLE_APP_ID else text,
        sent_at=message.timestamp,
        edited_at=message.edited,
        channel=channel,
        from_bot=bool(message.author.is_bot),
        invoker=message.interaction.user.person() if message.interaction else None,
        mentions=mentions,
    )
