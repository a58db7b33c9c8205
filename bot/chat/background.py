"""Work that nobody is waiting for, and that no error may end."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any, TypeVar

import discord

from bot.chat.responding import UNREACHABLE
from bot.core.backoff import Backoff
from bot.core.errors import WordparError
from bot.core.opt_outs import begin_work
from bot.core.puzzles import Clock

log = logging.getLogger(__name__)

Item = TypeVar("Item")

ROOM = 500  # of each kind
SENDERS = 6  # channels served at once; one that Discord is slowing down takes only one of them
Send = Callable[[], Awaitable[object]]
Spawn = Callable[[Coroutine[Any, Any, None]], None]


@contextmanager
def logged(doing: str) -> Iterator[None]:
    """Log a failure and go on: one line if it is the world's, a traceback if it is ours."""
    try:
        yield
    except (WordparError, *UNREACHABLE) as error:
        log.warning("Could not %s: %s", doing, error)
    except Exception:
        log.exception("A bug stopped the bot from trying to %s. Please report it.", doing)


async def each(items: Iterable[Item], job: Callable[[Item], Awaitable[object]]) -> None:
    """Do a job for every item, a few at a time."""
    queue = iter(items)

    async def work() -> None:
        for item in queue:
            await job(item)

    await asyncio.gather(*(work() for _ in range(4)))


class Ticker:
    """Runs a job whenever `interval` has passed on the clock. A failed run is tried again."""

    def __init__(
        self, job: Callable[[], Awaitable[None]], interval: timedelta, clock: Clock, tick: float
    ) -> None:
        self._job, self._interval, self._clock, self._tick = job, interval, clock, tick
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self, ready: Callable[[], Awaitable[None]]) -> None:
        await ready()
        last: datetime | None = None
        backoff = Backoff(self._tick)
        while True:
            now = self._clock()
            if self._woken.is_set() or last is None or abs(now - last) >= self._interval:
                self._woken.clear()
                last = None
                begin_work()
                with logged(self._job.__name__.strip("_").replace("_", " ")):
                    await self._job()
                    last = now
                if last:
                    backoff.succeeded()
                else:
                    backoff.failed()
            with suppress(TimeoutError):
                async with asyncio.timeout(backoff.pause or self._tick):
                    await self._woken.wait()


class ChannelQueue:
    """Requests in order within each channel, with the channels taking turns."""

    def __init__(self, spawn: Spawn) -> None:
        self._spawn = spawn
        self._waiting: dict[int, deque[Send]] = {}
        self._next_channels: deque[int] = deque()
        self._size = self._senders = 0

    def __len__(self) -> int:
        return self._size

    def offer(self, channel: int, send: Send) -> None:
        if self._size >= ROOM:
            return
        self._size += 1
        if channel not in self._waiting:
            self._next_channels.append(channel)
        self._waiting.setdefault(channel, deque()).append(send)
        if self._senders < SENDERS:
            self._senders += 1
            self._spawn(self._drain())

    async def _drain(self) -> None:
        while self._next_channels:
            queue = self._waiting[channel := self._next_channels.popleft()]
            with logged("react or reply to a result"), suppress(discord.NotFound):
                await queue.popleft()()
            self._size -= 1
            if queue:
                self._next_channels.append(channel)
            else:
                del self._waiting[channel]
        self._senders -= 1
