"""Threads and a process for CPU work, in lanes, so that a long job never holds up a short one."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import ParamSpec, TypeVar

from bot.core.errors import LimitError

log = logging.getLogger(__name__)

BUSY = "Wordpar is very busy just now. Try again in a minute."
# How far work gives way when the CPU is short. The event loop, which Discord times, comes first.
# Work that is mostly Python does not, since the loop would wait for it to let go of the GIL.
AT_ONCE, SOON, LATER, LAST = 0, 5, 10, 15

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class Lane:
    """Some workers, and a bounded line of jobs waiting for them."""

    def __init__(self, start_executor: Callable[[], Executor], room: int) -> None:
        self._start_executor = start_executor
        self._executor: Executor | None = None
        self._room = room

    async def run(
        self, work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value:
        if not self._room:
            raise LimitError(BUSY)
        self._room -= 1
        try:
            return await self._submit(partial(work, *args, **kwargs))
        finally:
            self._room += 1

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
    """One at a time, for work that is better left out than late."""

    def __init__(self, room: int, patience: float) -> None:
        self._room, self._patience = room, patience
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        if not self._room:
            raise LimitError(BUSY)
        self._room -= 1
        try:
            async with asyncio.timeout(self._patience):
                await self._lock.acquire()
        except TimeoutError:
            raise LimitError(BUSY) from None
        finally:
            self._room += 1
        try:
            yield
        finally:
            self._lock.release()


class Workers:
    """Every lane. With `give_way`, work that is not urgent runs at a lower priority."""

    def __init__(self, *, give_way: bool = False) -> None:
        self._gives_way = give_way and sys.platform == "linux"  # elsewhere threads share a priority
        threads = self._threads
        self.quick = Lane(threads("quick", SOON, 2), room=200)  # hints, and runs on a few words
        self.slow = Lane(threads("slow", LATER), room=30)  # reviews
        self.bulk = Lane(threads("bulk", AT_ONCE), room=200)  # exports and long boards
        self.pictures = Lane(threads("pictures", SOON), room=20)  # screenshots and the app's cards
        self.files = Lane(threads("files", AT_ONCE), room=5)  # imported files
        # matplotlib holds the GIL, which in a thread it would take from the event loop.
        self.drawing = Lane(_process, room=10)
        self.drawing_turns = OneAtATime(room=4, patience=2)

    def close(self) -> None:
        for lane in (self.quick, self.slow, self.bulk, self.pictures, self.files, self.drawing):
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
