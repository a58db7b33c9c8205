"""Bounds on how often a person may ask, and on what may overlap."""

import asyncio
import math
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.core.errors import LimitError


@dataclass(frozen=True, eq=False)
class Limit:
    """How often one person may make a kind of request. Each instance is counted by itself."""

    per_minute: int


class RateLimiter:
    """A bucket for each person and limit, which holds a minute's worth."""

    def __init__(self, seconds: Callable[[], float] = time.monotonic) -> None:
        self._seconds = seconds
        self._full_at: LRUCache[tuple[int, Limit], float] = LRUCache(20_000)

    def allow(self, person: int, limit: Limit) -> bool:
        now = self._seconds()
        full_at = max(now, self._full_at.get((person, limit), now)) + 60 / limit.per_minute
        if allowed := full_at - now <= 60.001:
            self._full_at[person, limit] = full_at
        return allowed

    def spend(self, person: int, limit: Limit) -> None:
        if not self.allow(person, limit):
            wait = math.ceil(60 / limit.per_minute)
            raise LimitError(
                f"That is more than {limit.per_minute} of these in a minute. Try again in {wait} s."
            )


class Locks:
    """A first-come, first-served lock for each key, kept only while it is in use."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
