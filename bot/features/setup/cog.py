"""The hello, the form of set-up, and the first board that follows its import."""

from datetime import datetime, timedelta

import discord
from discord import ButtonStyle, Interaction

from bot.chat.background import each
from bot.chat.cog import Client, FeatureCog, action
from bot.chat.fields import filled_in
from bot.chat.messages import READ, SEND, lacking
from bot.chat.reply import Button, Reply, Route
from bot.chat.responding import FORM_PATIENCE, ReplyMode, show
from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Missed, Server
from bot.core.puzzles import EVERY_PUZZLE
from bot.core.text import lines
from bot.features.boards.cog import BoardsCog
from bot.features.boards.rules import Boards
from bot.features.boards.views import SET_UP, all_time_reply
from bot.features.history.cog.importing import ImportingCog
from bot.features.servers.rules import ServerSettings
from bot.features.servers.views import ServerAccess
from bot.features.setup.rules import FirstBoards, SettingsChanges, Welcomes
from bot.features.setup.store import FirstBoard, Welcome, board_key, hello_key
from bot.features.setup.text import (
    HELLO,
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


class SetupCog(FeatureCog):
    """The form of set-up, and the import that it begins."""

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
    """Says hello in a new server, and posts the board that ends its set-up."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._access = ServerAccess(client)
        self._welcomes = app.service(Welcomes)
        self._first_boards = app.service(FirstBoards)
        self._met: set[int] | None = None  # None until the first look
        self._seen_joining: set[int] = set()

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
        guild = self.client.get_guild(welcome.server)
        # With no channel, it waits until one is opened to the bot.
        if guild and self._access.reachable(guild.id) and (channel := hello_channel(guild)):
            with self._access.trying("say hello", guild.id):
                await self.client.sender.send_once(
                    channel.id,
                    hello_key(guild.id),
                    Reply(HELLO, [SET_UP]),
                    may_be_out_since=min(self._joined_at(guild), welcome.due_at),
                )
                await self._welcomes.end(guild.id)

    async def _post_first_board(self, board: FirstBoard) -> None:
        server, access = board.server, self._access
        if access.reachable(server) and (channel := access.open_channel(board.channel)):
            with access.trying("post the first board", server):
                played = await self.app.service(Boards).played(server, EVERY_PUZZLE)
                reply = await all_time_reply(self.app, server) if played else Reply(NOTHING_FOUND)
                sent = await self.client.sender.send_once(channel.id, board_key(server), reply)
                if played:
                    message = await channel.fetch_message(sent)
                    self.spawn(self.client.cog(BoardsCog).keep_up_to_date(server, message))

    def _joined_at(self, guild: discord.Guild) -> datetime:
        return (guild.me and guild.me.joined_at) or guild.created_at


COGS = (SetupCog, WelcomingCog)
