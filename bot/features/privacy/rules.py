"""A person's own data, and the end of a server's."""

import asyncio
import json
import logging
from datetime import timedelta

from bot.core import notes, opt_outs
from bot.core.app import App
from bot.core.errors import StoreError
from bot.core.models import Person
from bot.core.puzzles import live_puzzles
from bot.features.privacy import copies, store
from bot.features.results.rules import Recorder
from bot.features.results.store import erasures, hashed_removals, standings
from bot.features.titles import store as titles_store
from bot.features.titles.store import Holder

log = logging.getLogger(__name__)

KEPT = timedelta(days=30)  # a server's data once the bot is removed; assists; reviews; copies
SCRUBBED_AT_ONCE = 32 * 2**20  # bytes. Rewriting a larger file holds up writes, so it is batched.


class Privacy:
    """Exports and erases people's data, and deletes what has been kept long enough."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._recorder = app.service(Recorder)
        self._tidying = asyncio.Lock()  # one job at a time works on the files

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
                await store.ask_for_scrub(sql, opt_outs.digest_of(player))
        await self._follow_erasure()
        return roles

    async def erase(self, server: int, person: Person, request: int) -> list[Holder]:
        """Erase a person from one server, up to the Discord id of an admin's request.

        Returns their champion roles there, to be taken back.
        """
        erasure = erasures.Erasure(request, live_puzzles(self._clock())[-1])
        async with self._db.write() as sql:
            holders = await titles_store.holders(sql)
            names = await store.erase_from_server(sql, server, person.id, person.names)
            await erasures.add(sql, server, [person.id, *names], erasure)
            await store.ask_for_scrub(sql, opt_outs.digest_of(server, person.id))
        await self._follow_erasure()
        return [each for each in holders if (each.server, each.player) == (server, person.id)]

    async def tidy_files(self) -> None:
        """Delete old copies of the database and abandoned drafts, and finish any erasure."""
        try:
            async with self._tidying:
                await asyncio.to_thread(copies.delete_expired, self._db.path, self._clock() - KEPT)
        finally:
            await self.scrub_if_small()

    async def scrub_if_small(self) -> None:
        if (await asyncio.to_thread(self._db.path.stat)).st_size <= SCRUBBED_AT_ONCE:
            await self.scrub()

    async def rejoin(self, player: int) -> bool:
        """Let a person's results be recorded again. False if they had not opted out.

        The last month's puzzles are late for them, or they could bring back only their good days.
        """
        first_live = live_puzzles(self._clock()).start
        async with self._db.write() as sql:
            await hashed_removals.reapply_to_player(sql, player)
            if had_left := await opt_outs.rejoin(sql, player):
                ended = range(first_live - KEPT.days, first_live)
                await standings.note_rejoin(sql, player, ended, self._clock())
        return had_left

    async def delete_expired(self) -> None:
        """Delete what has been kept for long enough."""
        cutoff = self._clock() - KEPT
        for server in await store.left_before(self._db.reader, cutoff):
            async with self._db.write() as sql:
                await store.erase_server(sql, server)
                await store.ask_for_scrub(sql, opt_outs.digest_of("server", server))
            log.info("Deleted the data of server %d, which removed the bot 30 days ago.", server)
        async with self._db.write() as sql:
            await store.delete_expired(sql, cutoff)
        await self.scrub()

    async def scrub(self) -> None:
        """Rewrite the file and its copies, if deleted data may still be in them."""
        async with self._tidying:
            if (asked := await store.scrub_notes(self._db.reader)) and await self._db.scrub():
                requests = {key.removeprefix(store.SCRUB) for key in asked} - {""}
                await copies.erase_in_copies(self._db.path, self._db.scanner, requests)
                async with self._db.write() as sql:
                    for key, value in asked.items():
                        await notes.clear(sql, key, value)

    async def _follow_erasure(self) -> None:
        self._recorder.forget_names()
        try:
            await self.scrub_if_small()
        except StoreError as error:  # the rows are gone, and this is tried again each minute
            log.warning("%s", error)
