"""What the league says by the clock: each day's recap, and then any title that is due."""

import logging
from contextlib import suppress
from datetime import timedelta

from cachetools import TTLCache

from bot.chat.background import each
from bot.chat.cog import Client, FeatureCog
from bot.chat.messages import lacking
from bot.chat.reply import Reply, once_drawn
from bot.core.app import App
from bot.core.errors import LimitError
from bot.features.boards.views import recap_buttons
from bot.features.recaps.rules import DueRecap, Recaps
from bot.features.recaps.store import message_key
from bot.features.recaps.text import recap_drawings, recap_text
from bot.features.servers.views import ServerAccess
from bot.features.titles.cog import TitlesCog
from bot.features.titles.rules import Titles

log = logging.getLogger(__name__)


class RecapsCog(FeatureCog):
    """Posts and edits the recaps, and has the titles follow them."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._access = ServerAccess(client)
        self._recaps = app.service(Recaps)
        self._titles = app.service(Titles)
        self._warned: TTLCache[int, None] = TTLCache(10_000, 86_400)

    async def cog_load(self) -> None:
        self.every(timedelta(0), self._post_recaps_and_titles)

    async def _post_recaps_and_titles(self) -> None:
        """One job does both, so that a month's message follows the recap of its last day."""
        await each(await self._recaps.due(), self._recap)
        titles = self.client.cog(TitlesCog)
        await titles.decide(await self._recaps.ended_periods())
        await self._announce_titles()
        await titles.pass_roles()

    async def _recap(self, due: DueRecap) -> None:
        if not self._access.reachable(due.server):
            return  # it stays due
        with self._access.trying("post the recap", due.server):
            if channel := self._access.open_channel(due.channel):
                recap = await self._recaps.prepare(due)
                reply = Reply(recap_text(recap), recap_buttons(recap.board))
                if not lacking(channel, "attach_files"):
                    with suppress(LimitError):  # it is better without its picture than not at all
                        reply = await once_drawn(reply, recap_drawings(recap), self.app.workers)
                key = message_key(due.server, due.puzzle)
                await self.client.sender.send_once(due.channel, key, reply)
                await self._recaps.note_sent(due, recap)
            elif due.is_out:
                await self._recaps.leave_as_it_is(due)
            else:
                self._warn_of_channel(due.server)

    async def _announce_titles(self) -> None:
        if not (waiting := await self._titles.unannounced()):
            return
        # A recap that has just failed, or has only just fallen due, still goes first.
        unsent = {due.server for due in await self._recaps.due() if not due.is_out}
        for title, where in waiting:
            if title.server not in unsent:
                await self.client.cog(TitlesCog).announce(title, where)

    def _warn_of_channel(self, server: int) -> None:
        if server not in self._warned:
            self._warned[server] = None
            log.warning(
                "Server %d gets no recap: its channel is gone, or Wordpar may not post there. "
                "An admin can mend that with /admin settings.",
                server,
            )


COGS = (RecapsCog,)
