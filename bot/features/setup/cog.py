"""The hello, the form of set-up, and the first board that follows its import."""

from dataclasses import replace
from datetime import datetime, timedelta

import discord
from cachetools import TTLCache
from discord import ButtonStyle, Interaction

from bot.chat.background import each, logged
from bot.chat.cog import Client, FeatureCog, action
from bot.chat.fields import filled_in
from bot.chat.messages import READ, SEND, lacking
from bot.chat.reply import Button, Reply, Route
from bot.chat.responding import FORM_PATIENCE, ReplyMode, show
from bot.chat.sending import Announcement, send_once
from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Missed, Server
from bot.core.text import lines
from bot.features.boards.cog import BoardsCog
from bot.features.boards.views import SET_UP, all_time_reply
from bot.features.history.cog.importing import ImportingCog
from bot.features.servers.rules import ServerSettings, SyncState
from bot.features.setup.rules import FirstBoards, SettingsChanges, Welcomes
from bot.features.setup.store import FirstBoard, Welcome
from bot.features.setup.text import (
    HELLO,
    HELLO_HEADING,
    NOTHING_FOUND,
    READ_BEFORE,
    import_begun_text,
    import_blocked_text,
)
from bot.features.setup.views import (
    chosen_before,
    describe,
    form_again,
    hello_channel,
    setup_form,
    suggested,
)
from bot.reading.times import parse_time

CLOCK_ERROR = timedelta(minutes=1)  # by which Discord may date a message earlier than we would


class SetupCog(FeatureCog):
    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._changes = app.service(SettingsChanges)
        self._settings = app.service(ServerSettings)
        self._first_boards = app.service(FirstBoards)

    @action("setup", patience=FORM_PATIENCE)
    async def setup_button(self, interaction: Interaction) -> None:
        server = await self._current_settings(interaction)
        server = suggested(server, self.guild(interaction), interaction.channel_id)
        await show(interaction, setup_form(server, interaction))

    @action("setup-again", patience=FORM_PATIENCE)
    async def back_button(self, interaction: Interaction, *chosen: int) -> None:
        server = chosen_before(await self._current_settings(interaction), *chosen)
        await show(interaction, setup_form(server, interaction))

    @action("setup-form")
    async def setup_submitted(self, interaction: Interaction) -> None:
        self.require_admin(interaction, "Setting up")
        given = filled_in(interaction)
        channel, missed = int(given["channel"]), Missed(given["missed"])
        try:
            server = await self._changes.change_settings(
                self.server(interaction),
                timezone=given["timezone"].strip() or "off",
                channel=channel,
                recap_time=given["recap_time"],
                missed=missed,
            )
        except RequestError as error:
            back = form_again(interaction.user.id, channel, parse_time(given["recap_time"]), missed)
            await show(interaction, Reply(f"{error} Nothing is saved yet.", [back]))
        else:
            await show(interaction, await self._import_history(interaction, server))

    @action("setup-import", ReplyMode.IN_PLACE)
    async def try_again_button(self, interaction: Interaction) -> None:
        reply = await self._import_history(interaction, await self._current_settings(interaction))
        await show(interaction, reply, in_place=True)

    async def _current_settings(self, interaction: Interaction) -> Server:
        self.require_admin(interaction, "Setting up")
        return await self._settings.of(self.server(interaction))

    async def _import_history(self, interaction: Interaction, server: Server) -> Reply:
        """Begin the import if it can be. The reply gives the settings, and what happens next."""
        settings = describe(self.client, self.guild(interaction), server, self.app.clock())
        try:
            next_step, buttons = await self._begin_import(interaction, server), []
        except RequestError as error:
            again = Route("setup-import", interaction.user.id)
            next_step, buttons = str(error), [Button("Try again", again, ButtonStyle.primary)]
        return Reply(lines("✅ **Saved.**", settings, f"\n{next_step}"), buttons)

    async def _begin_import(self, interaction: Interaction, server: Server) -> str:
        guild, first_boards = self.guild(interaction), self._first_boards
        if not (channel := guild.get_channel(server.channel or 0)):
            raise RequestError("There is no channel to read. Choose one with `/admin setup`.")
        if await first_boards.has_imported(server.id, channel.id):
            return READ_BEFORE
        if not self.client.intents.message_content:
            raise RequestError("The history can be read once that intent is on.")
        places = filter(None, [channel, guild.get_channel_or_thread(interaction.channel_id or 0)])
        report = next((place for place in places if not lacking(place, *SEND)), None)
        if not report or lacking(channel, *READ):
            raise RequestError(import_blocked_text(channel.id, lacking(channel, *READ, *SEND)))
        await first_boards.begin(server.id, channel.id, report.id)
        self.client.cog(ImportingCog).wake()
        return import_begun_text(channel.id, report.id)


class WelcomingCog(FeatureCog):
    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._sync = app.service(SyncState)
        self._welcomes = app.service(Welcomes)
        self._first_boards = app.service(FirstBoards)
        self._met: set[int] | None = None  # None until the first look
        self._seen_joining: set[int] = set()
        self._refused: TTLCache[int, None] = TTLCache(10_000, 120)  # servers to leave for a while

    async def cog_load(self) -> None:
        self._hellos = self.every(timedelta(0), self._say_hello)
        self._boards = self.every(timedelta(0), self._post_first_boards)
        self.client.cog(ImportingCog).after_each_import.append(self._boards.wake)

    @FeatureCog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._seen_joining.add(guild.id)
        if self._met:
            self._met.discard(guild.id)  # its data may have been erased since it was last here
        self._hellos.wake()

    async def _say_hello(self) -> None:
        met = self._met or set()
        # One that is unavailable has no date yet. At the first look, it too already has the bot.
        here = [guild for guild in self.client.guilds if guild.me or self._met is None]
        joined = {guild.id: self._joined_at(guild) for guild in here if guild.id not in met}
        if joined or self._met is None:
            await self._welcomes.meet(joined, self._seen_joining)
            self._met = met | joined.keys()
        await each(await self._welcomes.due(), self._greet)

    async def _post_first_boards(self) -> None:
        await each(await self._first_boards.due(), self._post_first_board)

    async def _greet(self, welcome: Welcome) -> None:
        if not (guild := self._reachable(welcome.server)):
            return
        tried_in = guild.get_channel(welcome.channel or 0)
        channel = tried_in if tried_in and not lacking(tried_in, *SEND) else hello_channel(guild)
        if isinstance(channel, discord.TextChannel):  # or it waits until one is opened to the bot
            since = min(self._joined_at(guild), welcome.due_at) - CLOCK_ERROR
            with logged(f"say hello in server {guild.id} (it will be tried again)"):
                await self._send(channel, Hello(self._welcomes, welcome, channel.id, since))

    async def _post_first_board(self, board: FirstBoard) -> None:
        guild = self._reachable(board.server)
        channel = guild.get_channel_or_thread(board.channel) if guild else None
        if not isinstance(channel, discord.TextChannel | discord.Thread) or lacking(channel, *SEND):
            return
        with logged(f"post the first board in server {board.server} (it will be tried again)"):
            first_boards = self._first_boards
            empty = await first_boards.is_empty(board.server)
            reply = Reply(NOTHING_FOUND) if empty else await all_time_reply(self.app, board.server)
            await self._send(channel, announcement := AllTimeBoard(first_boards, board, reply))
            if announcement.message and not empty:
                message = await channel.fetch_message(announcement.message)
                self.spawn(self.client.cog(BoardsCog).keep_up_to_date(board.server, message))

    async def _send(
        self, channel: discord.TextChannel | discord.Thread, announcement: Announcement
    ) -> None:
        try:
            await send_once(channel, announcement)
        except (discord.Forbidden, discord.NotFound):
            self._refused[channel.guild.id] = None
            raise

    def _reachable(self, server: int) -> discord.Guild | None:
        reachable = server in self._sync.connected and server not in self._refused
        return self.client.get_guild(server) if reachable else None

    def _joined_at(self, guild: discord.Guild) -> datetime:
        return (guild.me and guild.me.joined_at) or guild.created_at


class Hello(Announcement):
    def __init__(self, welcomes: Welcomes, welcome: Welcome, channel: int, since: datetime) -> None:
        # It is always looked for first, since a restored database may know of no attempt.
        super().__init__(f"hello-{channel:x}", HELLO_HEADING, not_before=since, tried=True)
        self._welcomes, self._server, self._channel = welcomes, welcome.server, channel

    async def note_attempt(self) -> None:
        await self._welcomes.note_attempt(self._server, self._channel)

    async def draw(self) -> Reply:
        return Reply(HELLO, [SET_UP])

    async def note_sent(self, message: int) -> None:
        await self._welcomes.end(self._server)


class AllTimeBoard(Announcement):
    def __init__(self, first_boards: FirstBoards, board: FirstBoard, reply: Reply) -> None:
        super().__init__(
            key=f"{board.asked_at.timestamp() % 10**6:.0f}-{board.imported:x}",
            heading=reply.text.partition("\n")[0].partition("·")[0],  # before any count
            not_before=board.asked_at - CLOCK_ERROR,
            tried=board.tried,
        )
        self._first_boards, self._board, self._reply = first_boards, board, reply

    async def note_attempt(self) -> None:
        await self._first_boards.note(replace(self._board, tried=True))

    async def draw(self) -> Reply:
        return self._reply

    async def note_sent(self, message: int) -> None:
        await self._first_boards.note(replace(self._board, tried=True, done=True))
        self.message = message


COGS = (SetupCog, WelcomingCog)
