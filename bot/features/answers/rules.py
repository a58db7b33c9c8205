"""The confirmed answers: each puzzle's, and the history from which the forecast learns."""

import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from cachetools import TTLCache

from bot.core.app import App
from bot.core.models import Result
from bot.core.puzzles import live_puzzles, recent_puzzles, span_of
from bot.features.answers import store
from bot.features.answers.fetcher import Fetcher
from solver.clues import History
from solver.fitting import could_give, gives
from solver.pool import load_pool

PATIENCE = 1.5  # seconds that a person waits for the feed, or for the grids to be read

ENOUGH = 0.95  # of the past answers, for the forecast to be the default and to join the boards
KEPT = 60  # seconds in memory, since `wordpar answers --fetch` may be storing words too


class WhyUnknown(Enum):
    """Why a puzzle's word is not known."""

    FEED_OFF = auto()
    FEED_DOWN = auto()
    FETCHING = auto()
    NOT_IN_FEED = auto()
    DEDUCING = auto()  # from the grids, which takes a while after a long import


class Answers:
    """The words that can be trusted: an admin's for their server, or else the feed's."""

    def __init__(self, app: App) -> None:
        self._db, self._cache, self._clock = app.db, app.cache, app.clock
        self._fetcher = app.service(Fetcher)
        self._feeds_words: TTLCache[tuple[int, int], str] = TTLCache(100, KEPT)

    async def confirmed(
        self, server: int | None, puzzles: Collection[int], patience: float | None = PATIENCE
    ) -> dict[int, str]:
        """The word of each puzzle that has one, after waiting a little for the feed."""
        found = await self.stored(server, puzzles)
        if unknown := set(puzzles) - found.keys():
            await self._fetcher.want(unknown)
            await self._fetcher.wait(unknown, patience)
            found = await self.stored(server, puzzles)
        return found

    async def matching(
        self, server: int | None, puzzles: Collection[int], rows: History
    ) -> dict[int, bool]:
        """For each puzzle with a confirmed word, whether that word gives a game's colors.

        If none does, the feed may be wrong, so it is asked again before the game is blamed.
        """
        words = await self.confirmed(server, puzzles)
        if words and not any(gives(word, rows) for word in words.values()):
            await self.ask_again(words)
            await self._fetcher.wait(words, PATIENCE)
            words = await self.stored(server, puzzles)
        return {puzzle: gives(word, rows) for puzzle, word in words.items()}

    async def check_grids(self, results: Collection[Result]) -> None:
        """Have the feed asked again for any word that could not have given one of these grids."""
        for result in results if self._fetcher.url else ():
            word = await self._feeds_word(result.puzzle) if result.grid else None
            if word and not (word in load_pool() and could_give(word, result.grid)):
                self._fetcher.doubt([result.puzzle])

    async def fetch_all(self, puzzles: Collection[int], advance: Callable[[int], None]) -> None:
        """Wait for the feed's word on each of these, however long it takes, unless it is down."""
        await self._fetcher.want(puzzles)
        advance(len(puzzles) - self._fetcher.pending(puzzles))
        await self._fetcher.wait(puzzles, None, advance)

    async def fetch_recent(self) -> dict[int, str]:
        """The feed's words for the puzzles on which a paste still counts."""
        return await self.confirmed(None, recent_puzzles(self._clock()))

    async def fetch_played(self) -> None:
        """Ask the feed, in the background, for every puzzle that anyone has a result for."""
        await self._fetcher.want(await store.every_played_puzzle(self._db.scanner))

    async def every_word(self) -> list[str]:
        return await store.every_word(self._db.scanner)

    async def set(self, server: int, words: Mapping[int, str]) -> None:
        async with self._db.write() as sql:
            await store.put(sql, server, words)

    def why_unknown(self, puzzles: Collection[int]) -> WhyUnknown:
        if not self._fetcher.url:
            return WhyUnknown.FEED_OFF
        if not self._fetcher.pending(puzzles):
            return WhyUnknown.NOT_IN_FEED
        return WhyUnknown.FETCHING if self._fetcher.coming(puzzles) else WhyUnknown.FEED_DOWN

    async def _feeds_word(self, puzzle: int) -> str | None:
        """Kept at hand, since every paste asks for it."""
        key = puzzle, self._fetcher.version
        word = self._feeds_words.get(key) or (await self.stored(None, [puzzle])).get(puzzle)
        return self._feeds_words.setdefault(key, word) if word else None

    async def ask_again(self, words: Mapping[int, str]) -> None:
        """Doubt those of these words that came from the feed."""
        from_feed = await self.stored(None, words)
        self._fetcher.doubt(p for p, word in from_feed.items() if word == words[p])

    async def stored(self, server: int | None, puzzles: Collection[int]) -> dict[int, str]:
        """The words that are known now, without asking the feed."""
        words = await store.get(self._cache.reader, store.FEED, span_of(puzzles))
        if server:
            words |= await store.get(self._db.reader, server, span_of(puzzles))
        return {puzzle: words[puzzle] for puzzle in puzzles if puzzle in words}


@dataclass(frozen=True)
class AnswerHistory:
    """The answers to the puzzles before one."""

    words: Mapping[int, str]  # by puzzle, oldest first. It may have gaps.
    before: int

    @classmethod
    def of(cls, words: Mapping[int, str], before: int) -> "AnswerHistory":
        return cls({p: words[p] for p in sorted(words) if 0 <= p < before}, before)

    @property
    def missing(self) -> int:
        return self.before - len(self.words)

    @property
    def complete(self) -> bool:
        """Whether it is full enough for the forecast to be trusted unasked."""
        return bool(self.words) and len(self.words) >= ENOUGH * self.before


def playable(past: AnswerHistory) -> AnswerHistory:
    """Without any word that the lists lack, which the solver would refuse."""
    pool = load_pool()
    return AnswerHistory({p: word for p, word in past.words.items() if word in pool}, past.before)


class PastAnswers:
    """The feed's words alone. An admin's could be anything, and hints belong to no server."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.cache, app.clock
        self._fetcher = app.service(Fetcher)
        self._kept: tuple[object, AnswerHistory] | None = None

    async def ended(self) -> AnswerHistory:
        """The answers to the puzzles that have ended everywhere."""
        before = live_puzzles(self._clock()).start
        state = (before, self._fetcher.version, time.monotonic() // KEPT)
        if self._kept is None or self._kept[0] != state:
            stored = await store.get(self._db.reader, store.FEED, range(before))
            self._kept = state, playable(AnswerHistory.of(stored, before))
        return self._kept[1]

    async def fill(self) -> None:
        """Ask the feed for the gaps, behind the words that people are waiting for."""
        await self._fetcher.want(range(live_puzzles(self._clock()).start), urgent=False)
