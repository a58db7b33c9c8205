"""What all services share, and the one instance of each service."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from contextvars import copy_context
from typing import Any, TypeVar, cast

from bot.core.database import Database
from bot.core.limits import RateLimiter
from bot.core.puzzles import Clock
from bot.core.workers import Workers, work_for

Service = TypeVar("Service")


class Tasks:
    """Work that runs beside everything else, until it ends or its owner stops."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        context = copy_context()
        context.run(work_for, None)  # it must not hold the turn of whoever set it off
        self._running.add(task := asyncio.create_task(work, context=context))
        task.add_done_callback(self._running.discard)
        return task

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


class App:
    """Wordpar without its front end. A service is any class that is made from one of these.

    `db` holds what people did, and `cache` the feed's answers and the strategies' runs. They are
    one file, except under `wordpar league`.
    """

    def __init__(
        self, db: Database, cache: Database, feed_url: str | None, clock: Clock, workers: Workers
    ) -> None:
        self.db, self.cache, self.feed_url = db, cache, feed_url
        self.clock, self.workers = clock, workers
        self.rates = RateLimiter()
        self.tasks = Tasks()
        self._services: dict[object, object] = {}

    def service(self, kind: Callable[["App"], Service]) -> Service:
        """The one instance of a service, which is made when it is first asked for."""
        if kind not in self._services:
            self._services[kind] = kind(self)
        return cast(Service, self._services[kind])


@asynccontextmanager
async def open_app(
    db: Database,
    feed_url: str | None,
    clock: Clock,
    *,
    cache: Database | None = None,
    as_bot: bool = False,
) -> AsyncIterator[App]:
    """In the bot, CPU work gives way to the event loop, since Discord times its answers."""
    app = App(db, cache or db, feed_url, clock, Workers(give_way=as_bot))
    try:
        yield app
    finally:
        await app.tasks.cancel()
        app.workers.close()
