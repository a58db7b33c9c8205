"""Threads for CPU work, in lanes, so that a long job never holds up a short one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from bot.errors import LimitError

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class Lane:
    """Some threads, and a bounded line of jobs waiting for them."""

    def __init__(self, name: str, threads: int, room: int) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._room = room

    async def run(
        self, work: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Value:
        if not self._room:
            raise LimitError("Wordpar is very busy just now. Try again in a minute.")
        self._room -= 1
        try:
            return await asyncio.wrap_future(self._executor.submit(partial(work, *args, **kwargs)))
        finally:
            self._room += 1

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


class Workers:
    def __init__(self) -> None:
        self.quick = Lane("quick", threads=2, room=200)  # hints, and strategies on a few words
        self.slow = Lane("slow", threads=1, room=30)  # reviews and charts
        self.bulk = Lane("bulk", threads=1, room=200)  # imports and long boards

    def close(self) -> None:
        for lane in (self.quick, self.slow, self.bulk):
            lane.close()
