"""Fetching answers from the feed in the background: which to ask for next, and when."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.core.app import App
from bot.core.backoff import Backoff
from bot.core.errors import StoreError
from bot.core.puzzles import live_puzzles
from bot.features.answers import store

if TYPE_CHECKING:
    import aiohttp
log = logging.getLogger(__name__)

LONGEST_PAUSE = 600  # seconds, after failures
FAILING_AFTER = 2  # failures for one puzzle, after which nobody waits for it
DOWN_AFTER = 3  # different puzzles that fail in a row: fewer may be just bad days in the feed
LONGEST_DOUBT = 7200  # seconds: pauses double from one, and the asking ends after one this long
DOUBT_REFRESH = 60  # seconds: fresh evidence against a word never waits longer than this
SOON = 1.5  # seconds: a request that is due by then is worth waiting for

BETWEEN_REQUESTS = 0.21  # seconds: under five a second
ASK_AGAIN = 3600  # seconds, for a puzzle that the feed does not have


@dataclass
class Request:
    """A puzzle that is to be asked for."""

    urgent: bool  # someone may be waiting for it, unlike for the history
    backoff: Backoff  # of this puzzle alone
    due_at: float = 0
    doubt: Backoff | None = None  # set while the stored word is in doubt

    @property
    def is_failing(self) -> bool:
        return self.backoff.failures >= FAILING_AFTER


class RequestQueue:
    """Which puzzle to ask for next, and when. Urgent ones go first, the newest of them first.

    Every failure in a row doubles one pause, for the feed as a whole. Until several puzzles have
    newly failed, it holds back only those that keep failing, so a bad day holds up no other.
    """

    def __init__(self, seconds: Callable[[], float] = time.monotonic) -> None:
        self._seconds = seconds
        self._waiting: dict[int, Request] = {}
        self._backoff = Backoff(1, LONGEST_PAUSE, seconds)  # of the feed as a whole
        self._retry_after = float("-inf")  # the time before which the feed has asked for no request
        # Both since the feed last answered.
        self._newly_failed: set[int] = set()
        self._last_failed: deque[int] = deque(maxlen=DOWN_AFTER)

    def __contains__(self, puzzle: int) -> bool:
        return puzzle in self._waiting

    @property
    def down(self) -> bool:
        return self._paused_until() > self._seconds()

    @property
    def any_failing(self) -> bool:
        return any(request.backoff.failures for request in self._waiting.values())

    def is_coming(self, puzzle: int) -> bool:
        """Whether an answer may be expected without a long pause first."""
        request = self._waiting.get(puzzle)
        if request is None or self.down or request.is_failing:
            return False
        return request.due_at <= self._seconds() + SOON

    def add(self, puzzle: int, *, urgent: bool) -> Request:
        backoff = Backoff(1, LONGEST_PAUSE, self._seconds)
        request = self._waiting.setdefault(puzzle, Request(urgent, backoff))
        request.urgent |= urgent
        return request

    def doubt(self, puzzle: int) -> None:
        """Ask at once, and then ever less often, until the word changes."""
        request = self.add(puzzle, urgent=True)
        if request.doubt is None:
            request.doubt = Backoff(1, LONGEST_DOUBT, self._seconds)
        elif request.doubt.pause > DOUBT_REFRESH and not request.backoff.failures:
            last_asked = request.due_at - request.doubt.pause
            request.doubt = Backoff(DOUBT_REFRESH, LONGEST_DOUBT, self._seconds)
            request.due_at = last_asked + DOUBT_REFRESH

    def next(self) -> int | None:
        now = self._seconds()
        due = [puzzle for puzzle, request in self._waiting.items() if self._due_at(request) <= now]
        return min(due, key=self._place_in_line, default=None)

    def seconds_until_next(self) -> float | None:
        soonest = min(map(self._due_at, self._waiting.values()), default=None)
        return None if soonest is None else soonest - self._seconds()

    def answered(self, puzzle: int, *, same_as_stored: bool) -> None:
        request = self._waiting[puzzle]
        request.backoff.succeeded()
        self._backoff.succeeded()
        self._newly_failed.clear()
        self._last_failed.clear()
        if request.doubt and same_as_stored and request.doubt.pause < LONGEST_DOUBT:
            request.due_at = self._seconds() + request.doubt.failed()
        else:
            del self._waiting[puzzle]

    def failed(self, puzzle: int, retry_after: float = 0) -> None:
        request, now = self._waiting[puzzle], self._seconds()
        if not request.is_failing:  # a day that is known to be bad says nothing of the others
            self._newly_failed.add(puzzle)
        self._last_failed.append(puzzle)
        self._backoff.failed()
        self._retry_after = now + retry_after
        request.due_at = now + request.backoff.failed()

    def _paused_until(self) -> float:
        """The time before which nothing at all is asked for."""
        if len(self._newly_failed) < DOWN_AFTER:
            return self._retry_after
        return max(self._retry_after, self._backoff.retry_at)

    def _due_at(self, request: Request) -> float:
        due_at = max(request.due_at, self._paused_until())
        return max(due_at, self._backoff.retry_at) if request.is_failing else due_at

    def _place_in_line(self, puzzle: int) -> tuple[bool, bool, int, int, int]:
        """After a failure, a puzzle far from it: that tells a bad stretch from a dead feed."""
        request = self._waiting[puzzle]
        just_failed = puzzle in self._last_failed
        distance = min((abs(puzzle - failed) for failed in self._last_failed), default=0)
        return just_failed, not request.urgent, request.backoff.failures, -distance, -puzzle


class Fetcher:
    """Keeps the stored words the same as the feed's. `RequestQueue` says which to ask for next."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.cache, app.clock
        self.url = app.feed_url
        self.version = 0  # rises whenever a word is stored or replaced
        self.trouble: str | None = None  # why the feed last failed, until it works again
        self._requests = RequestQueue()
        self._absent_until: dict[int, float] = {}
        self._warned = False
        self._changed = asyncio.Event()
        app.tasks.spawn(self._run())

    @property
    def down(self) -> bool:
        return self._requests.down

    def pending(self, puzzles: Iterable[int]) -> int:
        """How many of these are still to be asked for, perhaps after failing."""
        return sum(puzzle in self._requests for puzzle in puzzles)

    def coming(self, puzzles: Iterable[int]) -> int:
        """How many of these are worth waiting for."""
        return sum(map(self._requests.is_coming, puzzles))

    async def want(self, puzzles: Iterable[int], *, urgent: bool = True) -> None:
        """Put in line those that are live or past, and are not stored.

        One that was stored while it was live is asked for once more when it has ended.
        """
        live = live_puzzles(self._clock())
        asked = {puzzle for puzzle in puzzles if 0 <= puzzle < live.stop}
        if not self.url or not asked:
            return
        stored = await store.settled(self._db.reader, range(min(asked), max(asked) + 1))
        for puzzle in asked:
            up_to_date = puzzle in stored and (stored[puzzle] or puzzle in live)
            if not up_to_date and self._absent_until.get(puzzle, 0) <= time.monotonic():
                self._requests.add(puzzle, urgent=urgent)
        self._signal()

    def doubt(self, puzzles: Iterable[int]) -> None:
        """Ask again for stored words that someone's game does not fit."""
        if self.url:
            for puzzle in puzzles:
                self._requests.doubt(puzzle)
            self._signal()

    async def wait(
        self,
        puzzles: Collection[int],
        patience: float | None,
        advance: Callable[[int], None] = lambda _: None,
    ) -> None:
        """Until none of these is coming, or `patience` seconds are up.

        `advance` is told how many more of them are done, for a progress bar.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while self.coming(puzzles):
                    before = self.pending(puzzles)
                    await self._changed.wait()
                    advance(before - self.pending(puzzles))

    async def _run(self) -> None:
        if not self.url:
            return
        import aiohttp  # slow to import, and of no use without a feed

        async with aiohttp.ClientSession() as session:
            while True:
                if (puzzle := self._requests.next()) is None:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(self._requests.seconds_until_next()):
                            await self._changed.wait()
                    continue
                await self._fetch(session, self.url, puzzle)
                self._signal()
                await asyncio.sleep(BETWEEN_REQUESTS)

    async def _fetch(self, session: "aiohttp.ClientSession", url: str, puzzle: int) -> None:
        from bot.features.answers.feed import (
            FeedError,
            fetch_answer,  # which needs aiohttp
        )

        ended = puzzle < live_puzzles(self._clock()).start
        try:
            word = await fetch_answer(session, url, puzzle)
            changed = await self._store(puzzle, word, ended) if word else False
        except (FeedError, StoreError) as error:
            self._requests.failed(puzzle, error.retry_after if isinstance(error, FeedError) else 0)
            self.trouble = str(error)
            if not self._warned and not self._requests.is_coming(puzzle):
                self._warned = True
                log.warning("No answers from WORDPAR_ANSWER_URL for now: %s.", error)
            return
        if not word:
            self._absent_until[puzzle] = time.monotonic() + ASK_AGAIN
        self._requests.answered(puzzle, same_as_stored=bool(word) and not changed)
        if self._warned and not self._requests.any_failing:
            log.info("The answer feed works again.")
            self._warned, self.trouble = False, None

    async def _store(self, puzzle: int, word: str, ended: bool) -> bool:
        """Whether the word is new, or differs from the stored one."""
        async with self._db.write() as sql:
            old = (await store.get(sql, store.FEED, range(puzzle, puzzle + 1))).get(puzzle)
            if word != old:
                await store.put(sql, store.FEED, {puzzle: word})
            if ended:
                await store.settle(sql, puzzle)
        if old and word != old:
            log.warning("The answer feed has changed the word of Wordle %d.", puzzle)
        if word != old:
            self.version += 1
        return word != old

    def _signal(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
