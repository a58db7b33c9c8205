"""A server's start: its hello, its settings, and the all-time board that ends its set-up."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from bot.core import notes
from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Missed, Server
from bot.features.history.rules import Imports
from bot.features.results.dating import redate
from bot.features.servers import store as servers_store
from bot.features.servers.rules import ServerSettings
from bot.features.setup import store
from bot.features.setup.store import FirstBoard, Welcome
from bot.reading.times import parse_time, parse_zone

HELLO_STALE = timedelta(days=7)  # after joining. By then a hello would come out of the blue.
MET_SERVERS = "met servers"  # a note, made once the servers that already had the bot are known

BOARD_STALE = timedelta(days=7)  # after which nobody is waiting for it any more


class Welcomes:
    """Keeps track of which servers are owed a hello."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._settings = app.service(ServerSettings)

    async def meet(self, joined: Mapping[int, datetime], seen_joining: Collection[int]) -> None:
        """Note when the bot joined each of these servers, and owe the new ones a hello.

        A server that it did not see itself join is new only if it was not there at an earlier
        start, so nothing is said to the servers of an old database, or of a lost one.
        """
        now = self._clock()
        async with self._db.write() as sql:
            new = set(seen_joining)
            if await notes.get(sql, MET_SERVERS):
                new |= {server for server, at in joined.items() if now - at < HELLO_STALE}
            await store.meet(sql, joined.keys() & new, now)
            await store.meet(sql, joined.keys() - new, None)
            await notes.put(sql, MET_SERVERS, "yes")

    async def due(self) -> list[Welcome]:
        owed = []
        for welcome in await store.due(self._db.reader):
            stale = self._clock() - welcome.due_at >= HELLO_STALE
            if stale or (await self._settings.of(welcome.server)).is_set_up:
                await self.end(welcome.server)
            else:
                owed.append(welcome)
        return owed

    async def end(self, server: int) -> None:
        async with self._db.write() as sql:
            await store.end(sql, server)


class SettingsChanges:
    """What the form of set-up and `/admin settings` do."""

    def __init__(self, app: App) -> None:
        self._settings = app.service(ServerSettings)

    async def change_settings(
        self,
        server: int,
        *,
        timezone: str | None = None,
        channel: int | None = None,
        recap_time: str | None = None,
        any_channel: bool = False,
        missed: Missed | None = None,
        champion_role: int | None = None,
        no_champion_role: bool = False,
    ) -> Server:
        """Change what is given, all or nothing, and return the settings as they then are."""
        if channel and any_channel:
            raise RequestError("Choose either one `channel` or `any_channel`, not both.")
        if champion_role and no_champion_role:
            raise RequestError("Choose either a `champion_role` or `no_champion_role`, not both.")
        async with self._settings.changing(server) as sql:
            old = await servers_store.get(sql, server)
            new = replace(
                old,
                zone=old.zone if timezone is None else parse_zone(timezone),
                channel=None if any_channel else channel or old.channel,
                recap_time=old.recap_time if recap_time is None else parse_time(recap_time),
                missed=missed or old.missed,
                champion_role=None if no_champion_role else champion_role or old.champion_role,
            )
            if new != old:
                await self._settings.save(sql, new)
                await redate(sql, server)
        return new


class FirstBoards:
    """Begins set-up's import, and keeps track of the boards that are to follow."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._imports = app.service(Imports)

    async def has_imported(self, server: int, channel: int) -> bool:
        """Whether set-up has been through this channel before, so that once more adds nothing."""
        return await store.imported_channel(self._db.reader, server) == channel

    async def begin(self, server: int, channel: int, report_channel: int) -> None:
        """Import a channel, unless that is under way already, and owe the server its board."""
        running = (await self._imports.unfinished_imports()).get(server)
        if not running or running.channel != channel:
            await self._imports.begin_import(server, channel, report_channel)
        async with self._db.write() as sql:
            await store.owe_board(sql, FirstBoard(server, channel, report_channel, self._clock()))

    async def due(self) -> list[FirstBoard]:
        return await store.boards_due(self._db.reader, since=self._clock() - BOARD_STALE)
