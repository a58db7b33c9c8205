"""Each server's settings, and whether the stored results are in step with its messages."""

import itertools
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from contextlib import asynccontextmanager
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from bot.core.app import App
from bot.core.errors import StoreError
from bot.core.models import Server
from bot.core.sql import Sql
from bot.features.servers import store

UNSAVED = 1000  # edits and deletes kept for each server while the database cannot be written
Retry = Callable[[], Awaitable[object]]


class ServerSettings:
    """Each server's settings, kept at hand because every message and board needs them."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._known: TTLCache[int, Server] = TTLCache(10_000, 3600)

    async def of(self, server: int, sql: Sql | None = None) -> Server:
        """Inside a write, give its `sql`, to get the settings as of its place in the queue."""
        if known := self._known.get(server):
            return known
        stored = await store.get(sql or self._db.reader, server)
        return self._known.setdefault(server, stored)  # a change made meanwhile is newer

    @asynccontextmanager
    async def changing(self, server: int) -> AsyncIterator[Sql]:
        """The write in which to call `save`. If it fails, the old settings hold again."""
        try:
            async with self._db.write() as sql:
                yield sql
        except BaseException:
            self._known.pop(server, None)
            raise

    async def save(self, sql: Sql, settings: Server) -> None:
        await store.save(sql, settings, self._clock())
        self._known[settings.id] = settings

    async def present_in(self, here: Collection[int], *, and_no_others: bool) -> None:
        """Note which servers the bot is in, which starts the clock for those that it has left."""
        async with self._db.write() as sql:
            await store.arrive(sql, here, self._clock())
            if and_no_others:
                await store.leave_all_but(sql, here, self._clock())


class FailedChange(NamedTuple):
    """An edit or a delete that could not be written."""

    ticket: int
    messages: Collection[int]
    retry: Retry


class SyncState:
    """Live events and pages of history both change results. This keeps the newer one on top.

    A ticket is a number from one rising counter, by which two things can be put in order. A
    server is in step while none of its messages has been missed.
    """

    def __init__(self, app: App) -> None:
        self._db = app.db
        self.connected: set[int] = set()  # the servers whose events are reaching the bot
        self._in_step: set[int] = set()
        self._fell_behind: dict[int, int] = {}  # by server, the ticket of when it last did
        self._tickets = itertools.count()
        self._changed: LRUCache[int, int] = LRUCache(20_000)  # by message, its last live event
        self._failed: dict[int, deque[FailedChange]] = defaultdict(lambda: deque(maxlen=UNSAVED))

    def ticket(self) -> int:
        return next(self._tickets)

    def changed_since(self, ticket: int, message: int) -> bool:
        return self._changed.get(message, -1) > ticket

    @asynccontextmanager
    async def live_change(
        self, server: int, messages: Collection[int], retry: Retry | None = None
    ) -> AsyncIterator[Sql]:
        """The write for an event about some messages. A page of history will not undo it.

        If it fails, the server is no longer in step, and `retry` is kept for later.
        """
        self._changed.update(dict.fromkeys(messages, ticket := self.ticket()))
        try:
            async with self._db.write() as sql:
                yield sql
        except StoreError:
            self.fall_behind(server)
            if retry:
                self._failed[server].append(FailedChange(ticket, messages, retry))
            raise

    async def retry_failed(self, server: int) -> None:
        """Make the edits and deletes that failed. Catching up finds only those of recent days."""
        while failed := self._failed.get(server):
            ticket, messages, retry = failed.popleft()
            if not all(self.changed_since(ticket, message) for message in messages):
                await retry()
        self._failed.pop(server, None)

    def in_step(self, servers: Iterable[int]) -> set[int]:
        return self._in_step.intersection(servers)

    def behind(self, servers: Iterable[int]) -> set[int]:
        return set(servers) - self._in_step

    def fall_behind(self, server: int) -> None:
        self._in_step.discard(server)
        self._fell_behind[server] = self.ticket()

    def caught_up(self, server: int, ticket: int) -> None:
        """All that was said before `ticket` has been read. Anything missed since still counts."""
        if self._fell_behind.get(server, -1) < ticket:
            self._fell_behind.pop(server, None)
            self._in_step.add(server)
