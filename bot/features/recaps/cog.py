"""What the league says by the clock: each day's recap, and then any title that is due."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

import discord
from cachetools import TTLCache

from bot.chat.background import each, logged
from bot.chat.cog import Client, FeatureCog
from bot.chat.messages import SEND, lacking
from bot.chat.reply import Reply
from bot.chat.sending import Announcement, send_once
from bot.core.app import App
from bot.core.puzzles import starts_at
from bot.features.boards.views import recap_buttons
from bot.features.recaps.rules import DueRecap, Recap, Recaps
from bot.features.recaps.text import recap_heading, recap_text
from bot.features.servers.rules import SyncState
from bot.features.titles.cog import TitlesCog
from bot.features.titles.rules import Titles

log = logging.getLogger(__name__)


class RecapsCog(FeatureCog):
    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._sync = app.service(SyncState)
        self._recaps = app.service(Recaps)
        self._titles = app.service(Titles)
        self._refused: TTLCache[int, None] = TTLCache(10_000, 120)  # servers to leave for a while
        self._warned: TTLCache[int, None] = TTLCache(10_000, 86_400)

    async def cog_load(self) -> None:
        self.every(timedelta(0), self._post_recaps_and_titles)

    async def _post_recaps_and_titles(self) -> None:
        """In one job, so that a month's message follows the recap of its last day."""
        await each(await self._recaps.due(), self._recap)
        titles = self.client.cog(TitlesCog)
        await titles.decide(await self._recaps.ended_periods())
        await self._announce_titles()
        await titles.pass_roles()

    async def _recap(self, due: DueRecap) -> None:
        posted = due.recap
        if not self._reachable(posted.server):
            return  # it stays due
        with self._trying("post the recap", posted.server):
            if channel := self._open_channel(posted.channel):
                await send_once(channel, DailyRecap(self.app, due))
            elif posted.message:
                await self._recaps.note(posted)  # it cannot be edited, so let it be
            else:
                self._warn_of_channel(posted.server)

    async def _announce_titles(self) -> None:
        if not (waiting := await self._titles.unannounced()):
            return
        # A recap that has just failed, or has only just fallen due, still goes first.
        unsent = {due.recap.server for due in await self._recaps.due() if not due.recap.message}
        for title, where in waiting:
            if title.server not in unsent:
                await self.client.cog(TitlesCog).announce(title, where)

    def _reachable(self, server: int) -> bool:
        return server in self._sync.connected and server not in self._refused

    def _open_channel(self, channel: int) -> discord.TextChannel | None:
        found = self.client.get_channel(channel)
        return (
            found if isinstance(found, discord.TextChannel) and not lacking(found, *SEND) else None
        )

    @contextmanager
    def _trying(self, doing: str, server: int) -> Iterator[None]:
        with logged(f"{doing} in server {server} (it will be tried again)"):
            try:
                yield
            except (discord.Forbidden, discord.NotFound):
                self._refused[server] = None
                raise

    def _warn_of_channel(self, server: int) -> None:
        if server not in self._warned:
            self._warned[server] = None
            log.warning(
                "Server %d gets no recap: its channel is gone, or Wordpar may not post there. "
                "An admin can mend that with /admin settings.",
                server,
            )


class DailyRecap(Announcement):
    def __init__(self, app: App, due: DueRecap) -> None:
        posted = due.recap
        super().__init__(
            key=f"{posted.puzzle}-{posted.channel:x}",
            heading=recap_heading(posted.puzzle),
            not_before=starts_at(posted.puzzle + 1),
            tried=due.tried,
            message=posted.message,
        )
        self._recaps, self._titles, self._posted = app.service(Recaps), app.service(Titles), posted
        self._drawn: Recap | None = None

    async def note_attempt(self) -> None:
        await self._decide_week()  # first, or that would count as a change, and need an edit
        await self._recaps.note(self._posted)  # from here on, any change is counted
        self._posted = replace(self._posted, changes=0)

    async def draw(self) -> Reply:
        await self._decide_week()  # a recap may be older than stored titles
        self._drawn = await self._recaps.draw(self._posted)
        return Reply(recap_text(self._drawn), recap_buttons(self._drawn.board))

    async def note_sent(self, message: int) -> None:
        await self._recaps.note(replace(self._posted, message=message), self._drawn)

    async def _decide_week(self) -> None:
        if week := await self._recaps.week_to_name(self._posted):
            await self._titles.decide(self._posted.server, week)


COGS = (RecapsCog,)
