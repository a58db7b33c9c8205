"""Everything that Discord knows, and the ways to set a scene. Nothing here sends an event."""

import math
from bisect import bisect_left, insort
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

from tests.loopback.model import (
    ADMIN,
    EVERYONE,
    FORWARD,
    GUILD_INSTALL,
    NOTHING,
    USER_INSTALL,
    Channel,
    Context,
    Guild,
    Message,
    Permission,
    Role,
    User,
    snowflake,
)

LINK_LIFE = timedelta(hours=24)
BOT_POSITION, ADMIN_POSITION = 10, 20  # of their roles


class World:
    def __init__(self, *, privileged, shards, now):
        self.privileged, self.shards, self.now = privileged, shards, now
        self.token, self.ack_deadline, self.token_life = "fake-token", 3.0, 900.0
        self.bot, self.owner = User("bot", bot=True), User("owner", admin=True)
        self.users = {user.id: user for user in (self.bot, self.owner)}
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.commands = {}  # by guild; None holds the global ones
        self.results = {}  # by interaction token
        self.cdn_base, self.signature = "", 0  # a link works only with the current signature
        self.linked = {}  # each file that has had a link, and its message, by the file's id
        self.dm_openings = math.inf  # requests to open a DM that are left before error 40003
        self._dms = {}
        self.guild = self.add_guild()
        self.channel = self.add_channel("general")

    def time(self) -> datetime:
        """What `now` says: it is a datetime, a function that gives one, or None for real time."""
        return self.now() if callable(self.now) else self.now or datetime.now(UTC)

    def new_id(self, at=None) -> int:
        return snowflake(at or self.time())

    def link(self, file, message=None) -> str:
        self.linked[file.id] = file, message
        query = f"ex={int((self.time() + LINK_LIFE).timestamp()):x}&hm={self.signature}"
        return f"{self.cdn_base}/attachments/{file.id}/{quote(file.name, safe='')}?{query}"

    def expire_links(self):
        """End every link to an attachment so far. A message that is read again has new ones."""
        self.signature += 1

    @property
    def roles(self) -> dict[int, Role]:
        return {id_: role for guild in self.guilds.values() for id_, role in guild.roles.items()}

    def add_role(self, name, guild=0, **traits) -> Role:
        """`traits` are those of `Role`. By default it lies below the bot's own."""
        role = Role(name, guild or self.guild, **traits)
        self.guilds[role.guild].roles[role.id] = role
        return role

    def add_guild(self, shard=0, *, bot=True, external_apps=True) -> int:
        """A guild with no channels. With `bot=False`, only a user install works there."""
        guild = ((10**11 + len(self.guilds)) * self.shards + shard) << 22
        self.guilds[guild] = Guild(guild, self.time(), external_apps)
        self.add_role("@everyone", guild, position=0, permissions=EVERYONE, id=guild)
        self.add_role("admin", guild, position=ADMIN_POSITION, permissions=ADMIN, id=guild + 1)
        own = self.add_role("bot", guild, position=BOT_POSITION, managed=True, id=guild + 2)
        own.holders.add(self.bot)
        for user in (self.owner, self.bot) if bot else (self.owner,):
            self.add_member(user, guild)
        return guild

    def add_user(self, name, *guilds, nick=None, **traits) -> User:
        """`traits` are those of `User`: admin, bot, display_name, avatar, id and so on."""
        user = User(name, **traits)
        self.users[user.id] = user
        for guild in guilds or [self.guild]:
            self.add_member(user, guild, nick)
        return user

    def add_member(self, user, guild, nick=None):
        user.guilds.add(guild)
        self.guilds[guild].members[user.id] = user
        if nick:
            user.nicks[guild] = nick

    def remove_member(self, user, guild):
        user.guilds.remove(guild)
        del self.guilds[guild].members[user.id]

    def add_channel(self, name, guild=0, *, deny=NOTHING, forum=False) -> Channel:
        guild = guild or self.guild
        return self._keep(Channel(name, guild, denied=deny, forum=forum, id=self.new_id()))

    def add_thread(self, name, parent=None, *, archived=False, **traits) -> Channel:
        """`traits` are those of `Channel`: private and has_bot."""
        parent = parent or self.channel
        thread = Channel(name, parent.guild, parent=parent, id=self.new_id(), **traits)
        # Archived threads are paged by this time, so no two may share one.
        thread.archived_at = (
            self.time().replace(microsecond=thread.id % 10**6) if archived else None
        )
        return self._keep(thread)

    def dm(self, user) -> Channel:
        if user not in self._dms:
            self._dms[user] = self._keep(Channel("dm", recipients=(user,)))
        return self._dms[user]

    def group_dm(self, first, second, *others) -> Channel:
        """A chat between people, which the bot is not in."""
        return self._keep(Channel("group", recipients=(first, second, *others)))

    def open_command(self, name, guild=0):
        """Offer a command to every member, as a server can under Settings, Integrations."""
        self.guilds[guild or self.guild].open_commands.add(name)

    def seed(self, user, text, where=None, *, at=None, **parts) -> Message:
        """Put a message in a channel's history, dated `at`. `parts` are fields of `Message`."""
        return self.store(Message(where or self.channel, user, text, id=self.new_id(at), **parts))

    def seed_forward(self, user, message, where=None, *, at=None) -> Message:
        """Someone passes a message on. Later edits of the original do not reach the copy."""
        return self.seed(user, "", where, at=at, flags=FORWARD, forwarded=replace(message))

    def seed_starter(self, message, thread) -> Message:
        """The empty message that opens a thread which was made from a message."""
        return self.seed(message.author, "", thread, starter_for=message)

    def history(self, where=None, author=None) -> list[Message]:
        """The public messages of a channel, oldest first."""
        messages = (self.messages[id_] for id_ in (where or self.channel).message_ids)
        return [message for message in messages if author in (None, message.author)]

    def store(self, message) -> Message:
        self.messages[message.id] = message
        if not message.ephemeral:
            insort(message.channel.message_ids, message.id)
            message.channel.last_message = max(message.channel.last_message, message.id)
        return message

    def erase(self, message):
        """Delete a message without telling the bot."""
        if not (message.deleted or message.ephemeral):
            ids = message.channel.message_ids
            del ids[bisect_left(ids, message.id)]
        message.deleted = True

    def erase_channel(self, channel):
        """Delete a channel, its threads and their messages without telling the bot."""
        for gone in [*self.threads(channel), channel]:
            for message in reversed(self.history(gone)):
                self.erase(message)
            del self.channels[gone.id], self.guilds[gone.guild].channels[gone.id]

    def threads(self, channel) -> list[Channel]:
        return [c for c in self.guilds[channel.guild].channels.values() if c.parent is channel]

    def active_threads(self, guild) -> list[Channel]:
        """Those that the bot can see."""
        threads = (c for c in self.guilds[guild].channels.values() if c.parent)
        return [c for c in threads if not c.archived_at and self.bot_permissions(c)]

    def bot_permissions(self, channel) -> Permission:
        """What the bot's user may do there, after the denials that Discord implies."""
        if channel.context != Context.BOT_DM and channel.guild not in self.bot.guilds:
            return NOTHING
        guild = self.guilds.get(channel.guild)
        allowed = guild.everyone.permissions | guild.bot_role.permissions if guild else EVERYONE
        allowed &= ~(channel.parent or channel).denied
        shut_out = channel.private and not (channel.has_bot or Permission.MANAGE_THREADS in allowed)
        if shut_out or Permission.VIEW not in allowed:
            return NOTHING
        if (Permission.SEND_IN_THREADS if channel.parent else Permission.SEND) not in allowed:
            allowed &= ~(Permission.EMBED | Permission.ATTACH)
        return allowed

    def installs(self, user, channel) -> dict[int, int]:
        """The installs through which `user` reaches the app there, and the owner of each."""
        owners = {USER_INSTALL: user.id} if user.installed else {}
        shares_guild = channel.context == Context.BOT_DM and user.guilds & self.bot.guilds
        if shares_guild or channel.guild in self.bot.guilds:
            owners[GUILD_INSTALL] = channel.guild
        return owners

    def _keep(self, channel):
        self.channels[channel.id] = channel
        if channel.guild:
            self.guilds[channel.guild].channels[channel.id] = channel
        return channel
