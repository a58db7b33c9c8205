"""Discord's things, as live state: later edits and reactions show up in place."""

import asyncio
import contextlib
import io
import itertools
import mimetypes
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntEnum, IntFlag
from functools import cached_property
from typing import Any, NamedTuple

from PIL import Image

Json = dict[str, Any]

EPOCH_MS = 1420070400000
EPHEMERAL, LOADING, FORWARD, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 14, 1 << 15  # message flags
GUILD_INSTALL, USER_INSTALL = 0, 1

_serial = itertools.count()


class Intent(IntFlag):
    MEMBERS = 1 << 1
    GUILD_MESSAGES = 1 << 9
    DM_MESSAGES = 1 << 12
    CONTENT = 1 << 15


class Permission(IntFlag):
    REACT = 1 << 6
    VIEW_AUDIT_LOG = 1 << 7
    VIEW = 1 << 10
    SEND = 1 << 11
    MANAGE_MESSAGES = 1 << 13
    EMBED = 1 << 14
    ATTACH = 1 << 15
    HISTORY = 1 << 16
    MENTION_EVERYONE = 1 << 17
    MUTE_MEMBERS = 1 << 22
    MANAGE_ROLES = 1 << 28
    MANAGE_THREADS = 1 << 34
    SEND_IN_THREADS = 1 << 38


class ChannelType(IntEnum):
    TEXT = 0
    DM = 1
    GROUP_DM = 3
    PUBLIC_THREAD = 11
    PRIVATE_THREAD = 12
    FORUM = 15


class Context(IntEnum):
    GUILD = 0
    BOT_DM = 1
    PRIVATE_CHANNEL = 2


class Kind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL = 5


class Component(IntEnum):
    ROW = 1
    BUTTON = 2
    SELECT = 3
    TEXT_INPUT = 4
    USER_SELECT = 5
    ROLE_SELECT = 6
    CHANNEL_SELECT = 8
    SECTION = 9
    TEXT = 10
    CONTAINER = 17
    LABEL = 18
    FILE_UPLOAD = 19
    RADIO = 21


NOTHING = Permission(0)
EVERYONE = (  # what every member may do, the bot included
    Permission.REACT
    | Permission.VIEW
    | Permission.SEND
    | Permission.EMBED
    | Permission.ATTACH
    | Permission.HISTORY
    | Permission.SEND_IN_THREADS
)
ADMIN = 2**53 - 1


def snowflake(at: datetime | None = None) -> int:
    """A new id that carries a time. Ids of the same millisecond keep their order."""
    milliseconds = round((at.timestamp() if at else time.time()) * 1000)
    return (milliseconds - EPOCH_MS) << 22 | next(_serial) % 2**22


def time_of(id_: int) -> datetime:
    return datetime.fromtimestamp(((id_ >> 22) + EPOCH_MS) / 1000, UTC)


def walk(components):
    """Every component of a tree, in reading order."""
    for node in components:
        yield node
        yield from walk(node.get("components", []))
        yield from walk(node[key] for key in ("component", "accessory") if key in node)


def embed_texts(embed):
    """Each text of an embed in reading order, as (name, text, longest length allowed)."""
    yield "author.name", embed.get("author", {}).get("name", ""), 256
    yield "title", embed.get("title", ""), 256
    yield "description", embed.get("description", ""), 4096
    for item in embed.get("fields", []):
        yield "field.name", item["name"], 256
        yield "field.value", item["value"], 1024
    yield "footer.text", embed.get("footer", {}).get("text", ""), 2048


@dataclass(eq=False)
class File:
    """An attachment or an avatar. A name that begins with SPOILER_ hides an attachment."""

    name: str
    data: bytes = field(repr=False)
    description: str | None = None
    id: int = field(default_factory=snowflake)

    @property
    def key(self) -> str:
        """An avatar's hash."""
        return f"{self.id:032x}"

    @property
    def content_type(self) -> str:
        return mimetypes.guess_type(self.name)[0] or "application/octet-stream"

    @cached_property
    def dimensions(self) -> dict[str, int]:
        """Nothing, unless it is a picture."""
        with contextlib.suppress(Exception), Image.open(io.BytesIO(self.data)) as picture:
            return {"width": picture.width, "height": picture.height}
        return {}


@dataclass(eq=False)
class Role:
    name: str
    guild: int
    position: int = 1  # a role manages only those with a lower number
    permissions: int = NOTHING
    managed: bool = False  # by an app, so that nobody can give it out
    holders: set["User"] = field(default_factory=set, repr=False)
    id: int = field(default_factory=snowflake)


@dataclass(eq=False)
class User:
    name: str
    guilds: set[int] = field(default_factory=set, repr=False)
    admin: bool = False  # in each of their guilds
    bot: bool = False
    display_name: str | None = None
    nicks: dict[int, str] = field(default_factory=dict)  # by guild
    installed: bool = False  # whether they added the app to their own account
    dms_closed: bool = False
    two_factor: bool = False
    avatar: File | None = None
    guild_avatars: dict[int, File] = field(default_factory=dict)
    id: int = field(default_factory=snowflake)

    @property
    def mention(self) -> str:
        return f"<@{self.id}>"

    def name_in(self, guild: int) -> str:
        return self.nicks.get(guild) or self.display_name or self.name


@dataclass(eq=False)
class Guild:
    id: int
    bot_joined: datetime
    external_apps: bool = True  # whether a user-installed app may reply in public
    members: dict[int, User] = field(default_factory=dict, repr=False)
    channels: dict[int, "Channel"] = field(default_factory=dict, repr=False)  # threads too
    open_commands: set[str] = field(default_factory=set)  # offered whatever they ask for
    requires_two_factor: bool = False  # of whoever moderates, which for a bot means its owner
    system_channel: "Channel | None" = None
    roles: dict[int, Role] = field(default_factory=dict, repr=False)

    @property
    def everyone(self) -> Role:
        return self.roles[self.id]

    @property
    def bot_role(self) -> Role:
        return self.roles[self.id + 2]


@dataclass(eq=False)
class Channel:
    """A text channel, a forum, a thread, a DM with the bot, or a group DM."""

    name: str
    guild: int = 0  # 0 outside a guild
    recipients: tuple[User, ...] = ()  # one in a DM with the bot; several in a group DM
    parent: "Channel | None" = None  # of a thread
    archived_at: datetime | None = None
    denied: Permission = NOTHING  # the bot's overwrite; a thread has its parent's
    allowed: dict[Role, int] = field(default_factory=dict, repr=False)  # roles' overwrites
    id: int = field(default_factory=snowflake)
    message_ids: list[int] = field(default_factory=list, repr=False)  # the history, ascending
    last_message: int = 0  # as on Discord, it may since have been deleted
    forum: bool = False  # then it has threads, and no messages of its own
    private: bool = False  # of a thread
    has_bot: bool = False  # whether the bot was added to a private thread

    @property
    def type(self) -> ChannelType:
        if self.parent:
            return ChannelType.PRIVATE_THREAD if self.private else ChannelType.PUBLIC_THREAD
        if self.guild:
            return ChannelType.FORUM if self.forum else ChannelType.TEXT
        return ChannelType.DM if self.context == Context.BOT_DM else ChannelType.GROUP_DM

    @property
    def context(self) -> Context:
        if self.guild:
            return Context.GUILD
        return Context.BOT_DM if len(self.recipients) == 1 else Context.PRIVATE_CHANNEL


class Call(NamedTuple):
    """One REST request, and how it ended."""

    at: float
    route: str
    body: Any
    status: int
    code: int | None


@dataclass(eq=False, slots=True)
class Message:
    channel: Channel
    author: User
    content: str = ""
    flags: int = 0
    id: int = field(default_factory=snowflake)
    at: float = field(default_factory=time.time)  # real time; `sent_at` is the test's
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list)
    files: list[File] = field(default_factory=list, repr=False)
    reactions: dict[str, float] = field(default_factory=dict)  # the bot's own, with the real time
    edits: list[tuple[float, str]] = field(default_factory=list)  # the test's time, the old text
    pings: frozenset[str] = frozenset()  # the mentions that allowed_mentions let through
    reference: "Message | None" = field(default=None, repr=False)  # what this is a reply to
    interaction: "Result | None" = field(default=None, repr=False)  # what made an app send this
    forwarded: "Message | None" = field(default=None, repr=False)  # a copy, as it was then
    starter_for: "Message | None" = field(default=None, repr=False)  # what its thread was made from
    deleted: bool = False

    @property
    def sent_at(self) -> datetime:
        return time_of(self.id)

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self) -> bool:
        return bool(self.flags & LOADING) and not self.deleted

    @property
    def text(self) -> str:
        """All that a reader sees: content, embeds and text components."""
        embedded = [text for embed in self.embeds for _, text, _ in embed_texts(embed)]
        shown = [c["content"] for c in walk(self.components) if c["type"] == Component.TEXT]
        return "\n".join(filter(None, [self.content, *embedded, *shown]))

    @property
    def buttons(self) -> list[str]:
        """The labels of the buttons that can be pressed."""
        buttons = (c for c in walk(self.components) if c["type"] == Component.BUTTON)
        return [button.get("label", "") for button in buttons if not button.get("disabled")]


@dataclass(eq=False)
class Result:
    """The outcome of one interaction. Its properties raise if the bot showed nothing."""

    user: User
    channel: Channel
    kind: Kind
    source: Message | None = None  # the message whose component was used
    id: int = field(default_factory=snowflake)
    owners: dict[int, int] = field(default_factory=dict)  # who installed the app, by install type
    started: float = field(default_factory=time.monotonic)
    ack_seconds: float | None = None  # None if it was not acknowledged in time
    heard: asyncio.Event = field(default_factory=asyncio.Event)  # set by each request about it
    deferred: bool = False
    original: Message | None = None
    followups: int = 0
    messages: list[Message] = field(default_factory=list)  # sent or edited, in order
    modal: Json | None = None
    choices: list[Json] | None = None
    errors: list[int] = field(default_factory=list)  # the JSON error codes that the bot ran into

    @property
    def token(self) -> str:
        return f"token{self.id}"

    @property
    def message(self) -> Message:
        return self._shown[-1]

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self._shown if not message.deleted)

    @property
    def ephemeral(self) -> bool:
        return all(message.ephemeral for message in self._shown)

    @property
    def files(self) -> list[File]:
        return [file for message in self._shown for file in message.files]

    @property
    def _shown(self) -> list[Message]:
        assert self.messages, f"the bot showed nothing ({self.ack_seconds=}, {self.errors=})"
        return self.messages
