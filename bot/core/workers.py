"""Threads and a process for CPU work, in lanes, so that a long job never holds up a short one.

People take turns in each lane, so that nobody can keep it from the others.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from typing import ParamSpec, TypeVar

from bot.core.errors import LimitError
from bot.core.limits import Locks

log = logging.getLogger(__name__)

BUSY = "Wordpar is very busy just now. Try again in a minute."
STILL_WORKING = "Wordpar is still working on your other requests. Try again once it has answered."
SHARE = 3  # places in one line that one person may hold
# How far work gives way when the CPU is short. The event loop, which Discord times, comes first.
# Work that is mostly Python does not, since the loop would wait for it to let go of the GIL.
AT_ONCE, SOON, LATER, LAST = 0, 5, 10, 15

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
    """Some workers, and a `Line` of jobs waiting for them."""

    def __init__(self, start_executor: Callable[[], Executor], room: int) -> None:
        self._start_executor = start_executor
        self._executor: Executor | None = None
        self._line = Line(room)

    @property
    def idle(self) -> bool:
        return self._line.empty

    async def run(
        self, work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value:
        async with self._line.turn():
            return await self._submit(partial(work, *args, **kwargs))

    async def _submit(self, job: Callable[[], Value]) -> Value:
        for _ in range(2):  # a process that was killed is replaced
            executor = self._executor
            try:
                executor = self._executor = executor or self._start_executor()
                return await asyncio.wrap_future(executor.submit(job))
            except (BrokenExecutor, OSError) as error:
                log.warning("Could not use a worker: %s", error)
                if self._executor is executor:
                    self._executor = None
        raise LimitError("That was interrupted. Try again.")

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)


class OneAtATime:
    """One at a time, for work that is better left out than late. A person waits only once."""

    def __init__(self, room: int, patience: float) -> None:
        self._room, self._patience = room, patience
        self._lock = asyncio.Lock()
        self._waiting: list[int | None] = []

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        person = _asker.get()
        if len(self._waiting) >= self._room or (person is not None and person in self._waiting):
            raise LimitError(BUSY)
        self._waiting.append(person)
        try:
            async with asyncio.timeout(self._patience):
                await self._lock.acquire()
        except TimeoutError:
            raise LimitError(BUSY) from None
        finally:
            self._waiting.remove(person)
        try:
            yield
        finally:
            self._lock.release()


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
        # matplotlib holds the GIL, which in a thread it would take from the event loop.
        self.drawing = Lane(_process, room=10)
        self.drawing_turns = OneAtATime(room=4, patience=2)

    @property
    def idle(self) -> bool:
        """Whether no search, picture or chart is under way or waited for."""
        lanes = (self.endings, self.quick, self.slow, self.bulk, self.pictures, self.drawing)
        return all(lane.idle for lane in lanes)

    def close(self) -> None:
        searches = (self.endings, self.quick, self.slow)
        for lane in (*searches, self.bulk, self.pictures, self.files, self.drawing):
            lane.close()

    def _threads(self, name: str, niceness: int, count: int = 1) -> Callable[[], Executor]:
        def start() -> None:
            if self._gives_way:
                _be_nice(niceness)

        return partial(ThreadPoolExecutor, count, name, start)


def _be_nice(niceness: int) -> None:
    if sys.platform != "win32":
        with suppress(PermissionError):  # a sandbox may forbid it
            os.nice(niceness)


def _process() -> Executor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _follow_parent)


def _follow_parent() -> None:
    """Leave Ctrl-C to the bot, and end with it even if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _be_nice(LAST)
    threading.Thread(target=watch, daemon=True).start()
