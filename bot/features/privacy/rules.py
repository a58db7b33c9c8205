"""A person's own data, and the end of a server's."""

import asyncio
import json
import logging
import uuid
from datetime import timedelta

from bot.core import notes, opt_outs
from bot.core.app import App
from bot.core.errors import StoreError
from bot.core.sql import Sql
from bot.features.privacy import store
from bot.features.results.rules import Recorder
from bot.features.titles import store as titles_store
from bot.features.titles.store import Holder

log = logging.getLogger(__name__)

KEPT = timedelta(days=30)  # a server's data once the bot is removed; assists; practice reviews
SCRUB = "scrub"  # a note, set while deleted data may still be in the file
SCRUBBED_AT_ONCE = 32 * 2**20  # bytes. Rewriting a larger file holds up writes, so it is batched.


class Privacy:
    """Exports and erases people's data, and deletes what has been kept long enough."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._recorder = app.service(Recorder)

    async def export(self, player: int) -> bytes:
        """All that is stored about a person, as JSON."""
        data = {"user_id": player} | await store.everything(self._db.scanner, player)
        return json.dumps(data, indent=1, ensure_ascii=False).encode(errors="replace")

    async def forget(self, player: int) -> list[Holder]:
        """Erase a person and keep them out. Returns their champion roles, to be taken back."""
        with opt_outs.stopping_work_for(player):
            async with self._db.write() as sql:
                roles = [each for each in await titles_store.holders(sql) if each.player == player]
                await store.forget(sql, player)
                await _ask_for_scrub(sql)
        self._recorder.forget_names()
        try:
            await self.scrub_if_small()
        except StoreError as error:  # the rows are gone, and this is tried again each minute
            log.warning("%s", error)
        return roles

    async def scrub_if_small(self) -> None:
        if (await asyncio.to_thread(self._db.path.stat)).st_size <= SCRUBBED_AT_ONCE:
            await self.scrub()

    async def rejoin(self, player: int) -> bool:
        """Let a person's results be recorded again. False if they had not opted out."""
        async with self._db.write() as sql:
            return await opt_outs.rejoin(sql, player)

    async def delete_expired(self) -> None:
        """Delete what has been kept for long enough."""
        cutoff = self._clock() - KEPT
        for server in await store.left_before(self._db.reader, cutoff):
            async with self._db.write() as sql:
                await store.erase_server(sql, server)
                await _ask_for_scrub(sql)
            log.info("Deleted the data of server %d, which removed the bot 30 days ago.", server)
        async with self._db.write() as sql:
            await store.delete_expired(sql, cutoff)
        await self.scrub()

    async def scrub(self) -> None:
        """Rewrite the file if deleted data may still be in it."""
        if (asked := await notes.get(self._db.reader, SCRUB)) and await self._db.scrub():
            async with self._db.write() as sql:
                await notes.clear(sql, SCRUB, asked)


async def _ask_for_scrub(sql: Sql) -> None:
    await notes.put(sql, SCRUB, uuid.uuid4().hex)
