"""Reading what was said while the bot was down, cut off, shut out, or unable to write."""

import logging
from collections import deque
from contextlib import suppress
from datetime import datetime, timedelta

import discord

from bot.chat.background import each, logged
from bot.chat.cog import Client, FeatureCog
from bot.chat.messages import READ, Readable, lacking, parent_of
from bot.core.app import App
from bot.core.backoff import Backoff
from bot.features.history.cog.paging import (
    WithheldError,
    archived_threads,
    read_pages,
)
from bot.features.history.rules import CatchingUp, Gap
from bot.features.results.cog import RecordingCog
from bot.features.servers.rules import ServerSettings, SyncState

log = logging.getLogger(__name__)

SOONEST_ARCHIVED = timedelta(hours=1)  # a quiet thread, by Discord
TRIES = 8  # with pauses that double; after them, the server goes on without a channel that fails

Place = Readable | discord.ForumChannel


class CatchingUpCog(FeatureCog):
    """Reads each server that has fallen behind, until it is in step again."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._sync = app.service(SyncState)
        self._catching_up = app.service(CatchingUp)
        self._settings = app.service(ServerSettings)
        self._backoffs: dict[int, Backoff] = {}  # of the servers in which it has failed
        self._closed: dict[int, set[int]] = {}  # by server, the channels that the bot may not read
        self._changed: set[int] = set()  # servers where one has closed or opened, and is unread

    async def cog_load(self) -> None:
        self._ticker = self.every(timedelta(0), self._catch_up)
        self.every(timedelta(minutes=1), self._mark_what_is_read)

    @FeatureCog.listener("on_guild_join")
    @FeatureCog.listener("on_guild_available")
    async def on_arrival(self, guild: discord.Guild) -> None:
        self._closed[guild.id] = _closed_channels(guild)
        self._ticker.wake()

    @FeatureCog.listener("on_guild_channel_create")
    @FeatureCog.listener("on_guild_channel_update")
    @FeatureCog.listener("on_guild_role_update")
    @FeatureCog.listener("on_guild_role_delete")
    @FeatureCog.listener("on_member_update")
    async def on_permissions_change(self, changed: discord.Role, *_: object) -> None:
        """Discord sends nothing from a closed channel, and nothing of it once it opens."""
        guild, closed = changed.guild, _closed_channels(changed.guild)
        if closed != self._closed.get(guild.id):
            self._closed[guild.id] = closed
            self._changed.add(guild.id)
            self._backoffs.pop(guild.id, None)
            self._sync.fall_behind(guild.id)
            self._ticker.wake()

    @FeatureCog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """A private thread was closed to the bot until someone added it."""
        if thread.is_private():
            with logged(f"note that thread {thread.id} is to be read"):
                began = discord.utils.snowflake_time(thread.id)
                await self._catching_up.leave_unread(thread.guild.id, {thread.id: began})
                self._sync.fall_behind(thread.guild.id)

    async def _catch_up(self) -> None:
        available = self._sync.connected
        due = self._sync.behind(available) | (self._backoffs.keys() & available)
        await each(due, self._catch_up_in_server)

    async def _mark_what_is_read(self) -> None:
        if self.client.intents.message_content:
            await self._catching_up.mark_read(self._sync.connected)

    async def _catch_up_in_server(self, server: int) -> None:
        guild, sync = self.client.get_guild(server), self._sync
        backoff = self._backoffs.get(server) or Backoff(self.client.tick)
        gave_up = backoff.failures > TRIES  # on some channel, which must not hold up the others
        if guild is None or not (backoff.due or (gave_up and sync.behind([server]))):
            return
        with logged(f"catch up in server {server} (it will be tried again)"):
            ticket = sync.ticket()
            await sync.retry_failed(server)
            blank = not self.client.intents.message_content  # as all history then is
            complete = blank or await self._read_channels(guild)
            if complete or backoff.failures >= TRIES:
                sync.caught_up(server, ticket)
            if sync.in_step([server]):
                self._changed.discard(server)
            if complete:
                self._backoffs.pop(server, None)
                return
        if gave_up and sync.behind([server]):
            backoff.succeeded()  # this is new trouble, so the pauses begin again
        backoff.failed()
        self._backoffs[server] = backoff

    async def _read_channels(self, guild: discord.Guild) -> bool:
        """False if Discord forbade or withheld one that the bot should be able to read.

        Those, and the closed ones, keep a bookmark of their own. The others are read all the same.
        """
        catching_up, behind = self._catching_up, self._sync.behind([guild.id])
        gap, unread = await catching_up.gap(guild.id), await catching_up.unread(guild.id)
        settings = await self._settings.of(guild.id)
        found, failed = await self._places(guild, gap, unread)
        places, closed, seen = deque(found), set[int](), set[int]()
        while places:
            place = places.popleft()
            if place.id in seen or not settings.watches(place.id, parent_of(place)):
                continue
            seen.add(place.id)
            own = unread.get(place.id) or unread.get(parent_of(place) or 0)
            if lacking(place, *READ):
                closed.add(place.id)
            elif own or behind:
                try:
                    with suppress(discord.NotFound):  # deleted just now
                        its_gap = await catching_up.gap(guild.id, own) if own else gap
                        places += await self._read(place, its_gap, was_unread=bool(own))
                except (discord.Forbidden, WithheldError) as error:
                    log.warning("Could not catch up in channel %d: %s", place.id, error)
                    failed.add(place.id)
                    unread.setdefault(place.id, own or gap.since)
        left = {channel: unread.get(channel, gap.since) for channel in closed | failed}
        await catching_up.leave_unread(guild.id, left, read=unread.keys() - left)
        return not failed

    async def _places(
        self, guild: discord.Guild, gap: Gap, unread: dict[int, datetime]
    ) -> tuple[list[Place], set[int]]:
        """All channels and threads, even those the gateway left out; and any that it forbids."""
        known: list[object] = [*guild.channels, *guild.threads]
        if guild.id in self._changed:
            with suppress(discord.NotFound):
                known += await guild.active_threads()
        forbidden = set()
        for wanted in (unread.keys() | gap.recent.keys()) - {0}:
            if not guild.get_channel_or_thread(wanted):
                try:
                    known.append(await guild.fetch_channel(wanted))  # an archived thread
                except discord.NotFound:
                    continue  # it has been deleted, and its results stay
                except discord.Forbidden:
                    forbidden.add(wanted)
        return [place for place in known if isinstance(place, Place)], forbidden

    async def _read(self, place: Place, gap: Gap, *, was_unread: bool) -> list[discord.Thread]:
        """Read one channel, and return its threads that have been archived meanwhile."""
        server = place.guild.id
        # What the gateway last said of a channel is out of date if it has been closed since.
        stale = was_unread or server in self._changed
        start = gap.start(place.id, gap.after + 1 if stale else place.last_message_id)
        if start is not None and isinstance(place, Readable):
            async for page, messages in read_pages(self.client, place, start, self.app):
                outcomes = await self._catching_up.catch_up(server, page)
                read = [(messages[outcome.parsed.post.id], outcome) for outcome in outcomes]
                recording = self.client.cog(RecordingCog)
                self.spawn(recording.answer_missed(server, read, gap.since, page.ticket))
        if self.app.clock() - gap.since > SOONEST_ARCHIVED:
            return await archived_threads(place, gap.since)
        return []


def _closed_channels(guild: discord.Guild) -> set[int]:
    return {channel.id for channel in guild.channels if lacking(channel, *READ)}
