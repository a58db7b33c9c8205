"""/remind, and sending each reminder that is due."""

from contextlib import suppress
from datetime import timedelta

import discord
from cachetools import LRUCache
from discord import Interaction, app_commands

from bot.chat.background import each, logged
from bot.chat.cog import Client, FeatureCog, action, zone_choices
from bot.chat.reply import Button, Reply, Route
from bot.chat.responding import ReplyMode, show
from bot.core.app import App
from bot.core.backoff import Backoff
from bot.core.errors import OptedOutError
from bot.features.reminders.rules import DueReminder, Reminders
from bot.features.reminders.store import Reminder, message_key
from bot.features.reminders.text import due_text, reminder_text
from bot.features.results import POSTING_LIMIT
from bot.features.servers.rules import ServerSettings, SyncState

# Discord's error codes.
DMS_CLOSED = (50007, 50278)  # by the player's settings, or for want of a server in common
OPENING_TOO_FAST = 40003

OPENED_PER_TICK = 5  # DM channels: one a second, on average


class RemindersCog(FeatureCog):
    """/remind, and the button that stops a reminder."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._reminders = app.service(Reminders)

    @app_commands.command()
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @app_commands.describe(
        time="Such as 20:00 or 8pm; or off", timezone="Your own, if it is not the server's"
    )
    @app_commands.autocomplete(timezone=zone_choices)
    async def remind(
        self, interaction: Interaction, time: str | None = None, timezone: str | None = None
    ) -> None:
        """Get a DM on days when you have not played yet."""
        self.spend(interaction, POSTING_LIMIT)
        guild = self.home(interaction)
        reminder = await self._reminders.change(
            interaction.user.id, guild.id if guild else None, time, timezone
        )
        await show(interaction, Reply(reminder_text(reminder)))

    @action("stop-reminder", ReplyMode.PRIVATE)
    async def stop_button(self, interaction: Interaction) -> None:
        self.spend(interaction, POSTING_LIMIT)
        reminder = await self._reminders.stop(interaction.user.id)
        await show(interaction, Reply(reminder_text(reminder)))


class RemindingCog(FeatureCog):
    """Sends the reminders that are due. Only closed DMs end one; any other failure is retried."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._reminders = app.service(Reminders)
        self._sync = app.service(SyncState)
        self._backoffs: LRUCache[int, Backoff] = LRUCache(10_000)  # by player
        self._opening = Backoff(client.tick)  # of all new DM channels, when Discord says "too fast"

    async def cog_load(self) -> None:
        self.every(timedelta(0), self._send_reminders)

    async def _send_reminders(self) -> None:
        due = await self._reminders.due()
        await each([reminder for reminder in due if reminder.dm_channel], self._remind)
        opened = 0
        for reminder in due:
            if not reminder.dm_channel and opened < OPENED_PER_TICK and self._opening.due:
                opened += await self._remind(reminder)

    def _is_ready(self, reminder: Reminder) -> bool:
        server, backoff = reminder.server, self._backoffs.get(reminder.player)
        if server not in self._sync.connected or self._sync.behind([server]):
            return False  # their result may be among the messages that have not been read
        return backoff is None or backoff.due

    async def _remind(self, reminder: Reminder) -> bool:
        """Send a reminder if it is called for. Returns whether it was."""
        due = None
        with logged("send a reminder (it will be tried again)"), suppress(OptedOutError):
            if self._is_ready(reminder) and (due := await self._reminders.to_send(reminder)):
                try:
                    await self._send(due)
                except discord.HTTPException as error:
                    if error.code not in DMS_CLOSED:
                        await self._back_off(due, error)
                        raise
                    await self._reminders.note_closed(due)
                self._backoffs.pop(reminder.player, None)
        return due is not None

    async def _send(self, due: DueReminder) -> None:
        player = due.reminder.player
        if not (channel := due.reminder.dm_channel):
            channel = (await self.client.create_dm(discord.Object(player))).id
            await self._reminders.note_channel(due, channel)
        server = await self.app.service(ServerSettings).of(due.reminder.server)
        stop = Button("Stop reminders", Route("stop-reminder", player))
        if await self._reminders.is_wanted(due):
            reply, key = (
                Reply(due_text(due, server.channel), [stop]),
                message_key(player, due.puzzle),
            )
            await self.client.sender.send_once(channel, key, reply, temporary=True)
            await self._reminders.note_sent(due)
        if not due.reminder.dm_channel:
            self._opening.succeeded()

    async def _back_off(self, due: DueReminder, error: discord.HTTPException) -> None:
        self._backoffs.setdefault(due.reminder.player, Backoff(self.client.tick)).failed()
        if error.code == OPENING_TOO_FAST:
            self._opening.failed()
        elif isinstance(error, discord.Forbidden | discord.NotFound):
            await self._reminders.note_channel(due, None)  # it may be another bot account's


COGS = (RemindersCog, RemindingCog)
