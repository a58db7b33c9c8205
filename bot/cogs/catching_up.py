"""Reading what was said while the bot was down, cut off, or unable to write."""

from contextlib import suppress
from datetime import timedelta

import discord

from bot.cogs.background import each, logged
from bot.cogs.base import Feature
from bot.cogs.paging import deleted, pages
from bot.views.messages import READ, Readable, lacking, parent_of


class CatchingUp(Feature):
    async def cog_load(self) -> None:
        self._ticker = self.every(timedelta(0), self._catch_up)
        self.every(timedelta(minutes=1), self._mark_what_is_read)

    @Feature.listener("on_guild_join")
    @Feature.listener("on_guild_available")
    async def on_arrival(self, _: discord.Guild) -> None:
        self._ticker.wake()

    async def _catch_up(self) -> None:
        if self.client.intents.message_content:  # without it, history is blank
            await each(self.context.available - self.services.recorder.in_step, self._server)

    async def _mark_what_is_read(self) -> None:
        await self.services.history.mark_read(self.context.available)

    async def _server(self, server: int) -> None:
        guild, ticket = self.client.get_guild(server), self.services.recorder.ticket()
        if guild is None:
            return
        with logged(f"catch up in server {server} (it will be tried again)"):
            gap = await self.services.history.gap(server)
            settings = await self.services.admin.settings(server)
            for channel in (*guild.channels, *guild.threads):
                if not isinstance(channel, Readable) or lacking(channel, *READ):
                    continue
                start = gap.start(channel.id, channel.last_message_id)
                if start is not None and settings.watches(channel.id, parent_of(channel)):
                    with suppress(discord.NotFound):  # deleted just now
                        await self._channel(channel, start)
            self.services.recorder.caught_up(server, ticket)

    async def _channel(self, channel: Readable, start: int) -> None:
        server, history = channel.guild.id, self.services.history
        async for page, messages in pages(channel, start, self.services.recorder):
            for outcome in await history.catch_up(server, page):
                self.client.dispatch("caught_up", messages[outcome.reading.post.id], outcome)
            gone = await deleted(channel, await history.missing(server, page))
            await self.services.recorder.delete(server, gone)
