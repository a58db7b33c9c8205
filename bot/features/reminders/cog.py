"""/remind, and sending each reminder that is due."""

from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus

import discord
from discord import Interaction, app_commands

from bot.chat.background import each, logged
from bot.chat.cog import Client, FeatureCog, action, zone_choices
from bot.chat.reply import Button, Reply, Route
from bot.chat.responding import ReplyMode, show
from bot.core.app import App
from bot.core.errors import OptedOutError
from bot.features.reminders.rules import DueReminder, Reminders
from bot.features.reminders.store import Reminder, message_key
from bot.features.reminders.text import due_text, reminder_text
from bot.features.results import POSTING_LIMIT
from bot.features.servers.rules import ServerSettings, SyncState

# Closed DMs, no server in common, or an account that is gone. Asking again would not help.
CANNOT_DM = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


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
    """Sends the reminders that are due."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._reminders = app.service(Reminders)
        self._sync = app.service(SyncState)

    async def cog_load(self) -> None:
        self.every(timedelta(0), self._send_reminders)

    async def _send_reminders(self) -> None:
        await each(await self._reminders.due(), self._remind)

    async def _remind(self, reminder: Reminder) -> None:
        server = reminder.server
        if server not in self._sync.connected or self._sync.behind([server]):
            return  # their result may be among the messages that have not been read
        with logged("send a reminder (it will be tried again)"), suppress(OptedOutError):
            if due := await self._reminders.to_send(reminder):
                try:
                    await self._send(due)
                except discord.HTTPException as error:
                    if error.status not in CANNOT_DM:
                        raise
                    await self._reminders.note_closed(due)

    async def _send(self, due: DueReminder) -> None:
        player = due.reminder.player
        chat = await self.client.create_dm(discord.Object(player))
        server = await self.app.service(ServerSettings).of(due.reminder.server)
        stop = Button("Stop reminders", Route("stop-reminder", player))
        if await self._reminders.is_wanted(due):
            reply, key = (
                Reply(due_text(due, server.channel), [stop]),
                message_key(player, due.puzzle),
            )
            await self.client.sender.send_once(chat.id, key, reply, temporary=True)
            await self._reminders.note_sent(due)


COGS = (RemindersCog, RemindingCog)
