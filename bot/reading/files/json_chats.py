"""Chats in JSON: DiscordChatExporter's, and Telegram Desktop's of a chat or an account."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain, takewhile
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from bot.core.errors import FileError
from bot.core.models import WORDLE_APP_ID, Person, Post
from bot.reading.files.chat_dates import SendingTimes
from bot.reading.files.items import ChatPost, Items, Remark
from bot.reading.files.names import MAX_NAME, MAX_PEOPLE, NOBODY, clean_name, id_for
from bot.reading.files.text import MAX_LINE, TextFile
from bot.reading.shares.pastes import HEADER
from bot.reading.shares.recaps import restore_mentions

_EXPORT_AGAIN = "Export the channel again with DiscordChatExporter, as JSON."
# Pins, joins and the like. The exporter makes up their text, and some of it quotes people.
_NOTICES = frozenset(
    {"RecipientAdd", "RecipientRemove", "Call", "ChannelNameChange", "ChannelIconChange"}
    | {"ChannelPinnedMessage", "GuildMemberJoin", "ThreadCreated"}
)
_TELEGRAMS_KEYS = frozenset({"date_unixtime", "from_id", "actor_id", "rich_message"})

MAX_DEPTH = 100
_PIECE = 100_000  # characters that are parsed at once, of a file that is all on one line
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|\Z)|\[\s*[\[\]{"])')
# Telegram writes a control character as \x0C, which JSON does not allow. \\x is no such escape.
_HEX_ESCAPE = re.compile(r"(\\\\)|\\x(?=[0-9A-Fa-f]{2})")

Object = dict[str, Any]
Event = tuple[str, Any]  # its kind, such as "map_key" or "string", and its value


def _in_utc(moment: datetime) -> datetime:
    if not 2015 <= moment.year < 3000:
        raise ValueError("not a time at which Discord ran")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


_Id = Annotated[int, Field(ge=0, lt=2**63)]
_Moment = Annotated[datetime, AfterValidator(_in_utc)]


class _User(BaseModel, defer_build=True):
    """An account, as DiscordChatExporter writes it."""

    id: _Id
    name: str
    nickname: str | None = None
    is_bot: bool | None = Field(False, alias="isBot")

    def person(self) -> Person:
        return Person(self.id, (self.nickname or self.name)[:MAX_NAME])


class _Interaction(BaseModel, defer_build=True):
    """The command that a bot's message answers."""

    user: _User


class _Channel(BaseModel, defer_build=True):
    """The channel that was exported."""

    id: _Id


class _Message(BaseModel, defer_build=True):
    """What we need of a message, as DiscordChatExporter's `JsonMessageWriter` defines it."""

    id: _Id
    type: str | int | None = None
    timestamp: _Moment
    edited: _Moment | None = Field(None, alias="timestampEdited")
    content: str | None
    author: _User
    mentions: list[_User] | None = None
    interaction: _Interaction | None = None
    channel: _Channel | None = None  # from the top of the file


def read_discord_json(file: TextFile) -> Items | None:
    first = _first_message(file)
    is_ours = isinstance(first.get("author"), dict) or "timestampEdited" in first
    return _discord_posts(file) if is_ours else None


def _discord_posts(file: TextFile) -> Items:
    for number, (export, raw) in enumerate(_messages_in(file), start=1):
        try:
            message = _Message.model_validate({**raw, "channel": export.get("channel")})
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"]))
            raise FileError(
                f"{file.name} is damaged: in message {number:,}, {field} is missing or wrong. "
                + _EXPORT_AGAIN
            ) from None
        if message.type not in _NOTICES:
            yield _discord_post(message)


def _discord_post(message: _Message) -> Post:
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


def read_telegram_json(file: TextFile) -> Items | None:
    """Telegram Desktop's result.json. See core.telegram.org/import-export."""
    first = _first_message(file).keys()
    is_plain = "text" in first and first & {"date", "from"}
    is_ours = "type" in first and (is_plain or first & _TELEGRAMS_KEYS)
    return _telegram_posts(file) if is_ours else None


def _telegram_posts(file: TextFile) -> Items:
    played_in: set[str] = set()
    times = SendingTimes()
    for number, (chat, message) in enumerate(_messages_in(file), start=1):
        if message.get("type") != "service":
            text = _telegram_text(message.get("text")) or _rich_text(message.get("rich_message"))
            # The key is there, with null, even if the first sender's account has been deleted.
            yield ChatPost(
                number,
                _telegram_sender(message),
                text,
                forwarded="forwarded_from" in message,
                possible_times=_telegram_times(message, times) if "/" in text else (),
            )
            if len(played_in) < MAX_PEOPLE and HEADER.search(text):
                played_in.add(clean_name(str(chat.get("name"))))
    if len(played_in) > 1:
        yield Remark(
            f"Results from {len(played_in):,} chats were put together. "
            "For one group alone, export that chat."
        )


def _telegram_times(message: Object, times: SendingTimes) -> tuple[datetime, ...]:
    """An older export has only the exporter's local time."""
    if re.fullmatch(r"[0-9]{10}", seconds := str(message.get("date_unixtime"))):
        return (datetime.fromtimestamp(int(seconds), UTC),)
    return times.of(str(message.get("date")))


def _rich_text(part: object) -> str:
    """A rich message is a tree of blocks, each of which starts a new line."""
    if isinstance(part, list):
        return "".join(map(_rich_text, part))
    if not isinstance(part, dict):
        return part if isinstance(part, str) else ""
    blocks = [
        b for key in ("blocks", "items") if isinstance(part.get(key), list) for b in part[key]
    ]
    text = _rich_text(part.get("text")) + "".join(f"{_rich_text(block)}\n" for block in blocks)
    kind = str(part.get("type"))
    return _telegram_part({"type": "blockquote" if "quote" in kind else kind, "text": text})


def _telegram_sender(message: dict[str, Any]) -> Person:
    name = clean_name(str(message.get("from") or ""))  # a deleted account has none
    return Person(id_for(str(message.get("from_id") or name)), name) if name else NOBODY


def _telegram_text(text: object) -> str:
    """Formatted text is a list of plain strings and of parts that have a type."""
    return "".join(map(_telegram_part, text if isinstance(text, list) else [text]))


def _telegram_part(part: object) -> str:
    if not isinstance(part, dict):
        return part if isinstance(part, str) else ""
    text = str(part.get("text") or "")
    if part.get("type") == "blockquote":
        return "".join(f"\n> {line}" for line in text.split("\n")) + "\n"
    return f"||{text}||" if part.get("type") == "spoiler" else text


def _first_message(file: TextFile) -> Object:
    """Empty if the file is not JSON, or has none. Telegram's "unsupported" ones tell nothing."""
    messages = (message for _, message in _messages_in(file)) if _JSON.match(file.head) else ()
    return next((message for message in messages if message.get("type") != "unsupported"), {})


def _messages_in(file: TextFile) -> Iterator[tuple[Object, Object]]:
    """Each object in any list of "messages", after its chat's "name" and "channel"."""
    stream = _JsonStream(file)
    chat: Object = {}
    key = ""  # if the event is a value in an object
    for event in stream.events:
        kind, value = event
        if key == "messages" and kind == "start_array":
            yield from ((chat, item) for item in stream.items() if isinstance(item, dict))
            chat = {}
        elif key in ("name", "channel"):
            chat[key] = stream.value_from(event)
        key = value if kind == "map_key" else ""


def _with_json_escapes(text: str) -> str:
    return _HEX_ESCAPE.sub(lambda found: found[1] or "\\u00", text) if "\\x" in text else text


class _JsonStream:
    """A JSON file as ijson's events, of which only one value at a time is built in memory."""

    def __init__(self, file: TextFile) -> None:
        import ijson  # most files are not JSON

        self._file, self._builder = file, ijson.ObjectBuilder
        self._depth = 0
        self._line, self._position = 1, 0  # as far as the file has been parsed
        self.events = self._parse()

    def items(self) -> Iterator[Any]:
        """The values in the list that has just begun."""
        return map(self.value_from, takewhile(lambda event: event[0] != "end_array", self.events))

    def value_from(self, first: Event) -> Any:
        """The whole value that begins with the event that has just been taken."""
        builder, start = self._builder(), self._position
        outside = self._depth - _NESTING.get(first[0], 0)
        for event in chain([first], self.events):
            builder.event(*event)
            if self._position - start > MAX_LINE:
                raise self._file.too_long("the message", self._line)
            if self._depth == outside:
                break
        return builder.value

    def _parse(self) -> Iterator[Event]:
        import ijson

        name, events = self._file.name, ijson.sendable_list()
        parser = ijson.basic_parse_coro(events, use_float=True)
        last_event = 0  # its position
        with self._file.open() as text:
            try:
                while piece := text.readline(_PIECE):
                    parser.send(_with_json_escapes(piece).encode())
                    self._position += len(piece)
                    for event in events:
                        self._depth += _NESTING.get(event[0], 0)
                        if self._depth > MAX_DEPTH:
                            raise FileError(
                                f"{name} has JSON nested far deeper than any chat export's."
                            )
                        last_event = self._position
                        yield event
                    events.clear()
                    if self._position - last_event > MAX_LINE:
                        raise self._file.too_long("the text", self._line)
                    self._line += piece[-1] == "\n"
                parser.close()
            except (ijson.JSONError, UnicodeDecodeError):
                raise FileError(
                    f"{name} is cut off or damaged: its JSON breaks at line {self._line:,}. "
                    "Export it again."
                ) from None
