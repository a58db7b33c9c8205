"""Threads for CPU work, in lanes, so that a long job never holds up a short one.

People take turns in each lane, so that nobody can keep it from the others.
"""

import asyncio
import os
import sys
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext, suppress
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

from bot.core.errors import LimitError
from bot.core.limits import Locks

BUSY = "Wordpar is very busy just now. Try again in a minute."
STILL_WORKING = "Wordpar is still working on your other requests. Try again once it has answered."
SHARE = 3  # places in one line that one person may hold
# How far work gives way when the CPU is short. The event loop, which Discord times, comes first.
# Work that is mostly Python does not, since the loop would wait for it to let go of the GIL.
AT_ONCE, SOON, LATER = 0, 5, 10

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


_asker: ContextVar[int | None] = ContextVar("asker", default=None)


def work_for(person: int | None) -> None:
    """Say whose work this task does, with any that it starts. None is for the bot's own work."""
    _asker.set(person)


class Line:
    """A bounded line, in which people take turns.

    A person's next job goes in only when their last one is out, and so behind everyone who is
    waiting by then. The bot's own jobs go straight in.
    """

    def __init__(self, room: int, busy: str = BUSY) -> None:
        self._room, self._busy = room, busy
        self._places: Counter[int | None] = Counter()  # by person
        self._one_each = Locks()

    @property
    def empty(self) -> bool:
        return not self._places

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        person = _asker.get()
        if person is not None and self._places[person] >= SHARE:
            raise LimitError(STILL_WORKING)
        if self._places.total() >= self._room:
            raise LimitError(self._busy)
        self._places[person] += 1
        try:
            async with nullcontext() if person is None else self._one_each(person):
                yield
        finally:
            self._places -= Counter([person])


class Lane:
    """Some threads, and a `Line` of jobs waiting for them."""

    def __init__(self, threads: Executor, room: int) -> None:
        self._threads, self._line = threads, Line(room)

    @property
    def idle(self) -> bool:
        return self._line.empty

    async def run(
        self, work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value:
        async with self._line.turn():
            return await asyncio.wrap_future(self._threads.submit(work, *args, **kwargs))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


class Workers:
    """Every lane. With `give_way`, work that is not urgent runs at a lower priority."""

    def __init__(self, *, give_way: bool = False) -> None:
        self._gives_way = give_way and sys.platform == "linux"  # elsewhere threads share a priority
        threads = self._threads
        # The strategies' runs under a finished game. With a thread for each place, none waits.
        self.endings = Lane(threads("endings", SOON, 4), room=4)
        # With two threads, one person's search leaves one free for everyone else.
        self.quick = Lane(threads("quick", SOON, 2), room=200)  # hints, and runs on a few words
        self.slow = Lane(threads("slow", LATER, 2), room=30)  # reviews
        self.bulk = Lane(threads("bulk", AT_ONCE), room=200)  # exports and long boards
        self.pictures = Lane(threads("pictures", SOON), room=20)  # screenshots and the app's cards
        self.files = Lane(threads("files", AT_ONCE), room=5)  # imported files
        self.drawing = Lane(threads("drawing", AT_ONCE), room=20)  # charts

    @property
    def idle(self) -> bool:
        """Whether no search, picture or chart is under way or waited for."""
        lanes = (self.endings, self.quick, self.slow, self.bulk, self.pictures, self.drawing)
        return all(lane.idle for lane in lanes)

    def close(self) -> None:
        searches = (self.endings, self.quick, self.slow)
        for lane in (*searches, self.bulk, self.pictures, self.files, self.drawing):
            lane.close()

    def _threads(self, name: str, niceness: int, count: int = 1) -> Executor:
        def start() -> None:
            if self._gives_way:
                _be_nice(niceness)

        return ThreadPoolExecutor(count, name, start)


def _be_nice(niceness: int) -> None:
    if sys.platform != "win32":
        with suppress(PermissionError):  # a sandbox may forbid it
            os.nice(niceness)
