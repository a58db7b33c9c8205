"""The JSON that DiscordChatExporter writes, as its `JsonMessageWriter` defines it."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from bot.core.errors import FileError
from bot.core.models import WORDLE_APP_ID, Person, Post
from bot.reading.items import Items
from bot.reading.json_messages import first_message, messages_in
from bot.reading.names import MAX_NAME
from bot.reading.recaps import restore_mentions
from bot.reading.text import TextFile

_AGAIN = "Export the channel again with DiscordChatExporter, as JSON."
# Pins, joins and the like. The exporter makes up their text, and some of it quotes people.
_NOTICES = frozenset(
    {"RecipientAdd", "RecipientRemove", "Call", "ChannelNameChange", "ChannelIconChange"}
    | {"ChannelPinnedMessage", "GuildMemberJoin", "ThreadCreated"}
)


def _in_utc(moment: datetime) -> datetime:
    if not 2015 <= moment.year < 3000:
        raise ValueError("not a time at which Discord ran")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


_Id = Annotated[int, Field(ge=0, lt=2**63)]
_Moment = Annotated[datetime, AfterValidator(_in_utc)]


class _User(BaseModel, defer_build=True):
    id: _Id
    name: str
    nickname: str | None = None
    is_bot: bool | None = Field(False, alias="isBot")

    def person(self) -> Person:
        return Person(self.id, (self.nickname or self.name)[:MAX_NAME])


class _Interaction(BaseModel, defer_build=True):
    user: _User


class _Channel(BaseModel, defer_build=True):
    id: _Id


class _Message(BaseModel, defer_build=True):
    id: _Id
    type: str | int | None = None
    timestamp: _Moment
    edited: _Moment | None = Field(None, alias="timestampEdited")
    content: str | None
    author: _User
    mentions: list[_User] | None = None
    interaction: _Interaction | None = None
    channel: _Channel | None = None  # from the top of the file


def read(file: TextFile) -> Items | None:
    first = first_message(file)
    is_ours = isinstance(first.get("author"), dict) or "timestampEdited" in first
    return _posts(file) if is_ours else None


def _posts(file: TextFile) -> Items:
    for number, (export, raw) in enumerate(messages_in(file), start=1):
        try:
            message = _Message.model_validate({**raw, "channel": export.get("channel")})
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"]))
            raise FileError(
                f"{file.name} is damaged: in message {number:,}, {field} is missing or wrong. "
                + _AGAIN
            ) from None
        if message.type not in _NOTICES:
            yield _post(message)


def _post(message: _Message) -> Post:
    mentions = tuple(user.person() for user in message.mentions or ())
    text = message.content or ""
    return Post(
        id=message.id,
        author=message.author.person(),
        text=restore_mentions(text, mentions) if message.author.id == WORDLE_APP_ID else text,
        sent_at=message.timestamp,
        edited_at=message.edited,
        channel=message.channel.id if message.channel else 0,
        from_bot=bool(message.author.is_bot),
        invoker=message.interaction.user.person() if message.interaction else None,
        mentions=mentions,
    )
