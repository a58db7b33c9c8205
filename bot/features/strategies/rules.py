"""What people are measured against on a word: par, and each board strategy's game."""

import hashlib
import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cachetools import LRUCache

from bot.core.app import App
from bot.core.errors import StoreError
from bot.core.workers import Lane
from bot.features.answers import store as answers_store
from bot.features.answers.rules import ENOUGH, AnswerHistory, Answers, PastAnswers, playable
from bot.features.strategies import store
from bot.features.strategies.store import RunKey
from solver import Comparison, Run
from solver.compare import complete
from solver.par import PAR_REVISION, par
from solver.pool import load_pool
from solver.simulate import run_forecast, run_strategy
from solver.strategies import ABOUTS, STRATEGIES
from solver.strategies.forecast import LAG

log = logging.getLogger(__name__)

FORECAST = "forecast"
MOST_AWAITED = 31  # games that a board waits for. More are left to `play_backlog`.

RIVAL = "optimal"  # whom wins, draws and losses are against
UNKNOWN_PAR = 4.0
FEW = 7  # words: a week's worth is quick enough to share a lane with hints
_PAR = "par"


class Forecasts:
    """Puzzle n is played with the answers up to n - LAG, which had all ended before it began."""

    def __init__(self, app: App) -> None:
        self._db, self._cache, self._workers = app.db, app.cache, app.workers
        self._past = app.service(PastAnswers)
        self._ready: LRUCache[RunKey, Run] = LRUCache(6000)
        self._backlog: LRUCache[RunKey, AnswerHistory] = LRUCache(6000)
        self._bases: tuple[AnswerHistory, dict[int, str]] | None = None

    async def on(
        self, server: int | None, words: Mapping[int, str], *, hard: bool, patient: bool = False
    ) -> dict[int, Run]:
        """By puzzle. One has no run while too few of the answers before it are known."""
        past = await self._history(server)
        bases = self._bases_of(past)
        keys = [RunKey(hard, p, word, bases[p]) for p, word in words.items() if p in bases]
        found = {key: self._ready[key] for key in keys if key in self._ready}
        if missing := [key for key in keys if key not in found]:
            found |= await store.get_forecasts(self._cache.reader, missing)
        unplayed = [key for key in missing if key not in found]
        if patient or len(unplayed) <= MOST_AWAITED:
            lane = self._workers.quick if len(unplayed) == 1 else self._workers.bulk
            for key in unplayed:
                found[key] = await self._play(key, past, lane)
        else:
            self._backlog.update(dict.fromkeys(unplayed, past))
        self._ready.update(found)
        return {key.puzzle: run for key, run in found.items()}

    async def play_backlog(self) -> None:
        while self._backlog:
            await self._play(*self._backlog.popitem(), self._workers.bulk)

    async def _history(self, server: int | None) -> AnswerHistory:
        """The feed's answers. A server's own, from an admin or a file, only fill the gaps."""
        past = await self._past.ended()
        if not server or not past.missing:
            return past
        own = await answers_store.get(self._db.reader, server, range(past.before))
        if own.keys() <= past.words.keys():
            return past
        return playable(AnswerHistory.of({**own, **past.words}, past.before))

    def _bases_of(self, past: AnswerHistory) -> dict[int, str]:
        if self._bases is None or self._bases[0] != past:
            self._bases = past, _bases(past)
        return self._bases[1]

    async def _play(self, key: RunKey, past: AnswerHistory, lane: Lane) -> Run:
        if key in self._ready:  # another request got there meanwhile
            return self._ready[key]
        known = {p: word for p, word in past.words.items() if p <= key.puzzle - LAG}
        run = self._ready[key] = await lane.run(run_forecast, key.word, known, hard=key.hard)
        try:
            async with self._cache.write() as sql:
                await store.put_forecast(sql, key, run)
        except StoreError as error:  # it is only a cache
            log.warning("%s", error)
        return run


@dataclass(frozen=True)
class Yardstick:
    par: float
    runs: Mapping[str, Run]


class Yardsticks:
    def __init__(self, app: App) -> None:
        self._db, self._workers = app.cache, app.workers
        self._answers, self._past = app.service(Answers), app.service(PastAnswers)
        self._forecasts = app.service(Forecasts)
        self._ready: LRUCache[tuple[str, bool], Yardstick] = LRUCache(6000)
        self._revisions = {_PAR: PAR_REVISION} | {
            key: strategy.about.revision
            for key, strategy in STRATEGIES.items()
            if strategy.about.on_boards
        }

    async def by_puzzle(
        self,
        words: Mapping[int, str],
        *,
        hard: bool = False,
        server: int | None = None,
        patient: bool = False,
    ) -> dict[int, Yardstick]:
        """For each puzzle whose word is in the lists. `forecast` is in all of them or in none.

        Unless the caller is `patient`, it is left out while many of its games are still to play.
        """
        by_word = await self.on(words.values(), hard=hard)
        listed = {puzzle: word for puzzle, word in words.items() if word in by_word}
        sticks = {puzzle: by_word[word] for puzzle, word in listed.items()}
        forecast = await self._forecasts.on(server, listed, hard=hard, patient=patient)
        if len(forecast) < len(sticks):
            return sticks
        return {
            puzzle: Yardstick(stick.par, {**stick.runs, FORECAST: forecast[puzzle]})
            for puzzle, stick in sticks.items()
        }

    async def on(self, words: Iterable[str], *, hard: bool = False) -> dict[str, Yardstick]:
        """By word. One that the lists lack has none."""
        pool = load_pool()
        wanted = [word for word in dict.fromkeys(words) if word in pool]
        found = {word: self._ready[word, hard] for word in wanted if (word, hard) in self._ready}
        if not (missing := [word for word in wanted if word not in found]):
            return found
        reader = self._db.reader if len(missing) <= FEW else self._db.scanner
        stored = await store.get(reader, pool.digest, hard, missing, self._revisions)
        unplayed = sum(len(stored.get(word, ())) < len(self._revisions) for word in missing)
        for word in missing:
            played = stored.get(word, {})
            if ready := self._ready.get((word, hard)):  # another request got there meanwhile
                found[word] = ready
                continue
            if len(played) < len(self._revisions):
                played = await self._play(word, hard, played, urgent=unplayed <= FEW)
            keys = [key for key in self._revisions if key != _PAR]
            found[word] = Yardstick(played[_PAR].guesses, {key: played[key] for key in keys})
            self._ready[word, hard] = found[word]
        return found

    async def compare(self, word: str, *, hard: bool) -> Comparison:
        pool, past = load_pool(), await self._past.ended()
        word = pool.words[pool.index(word)]
        stick = (await self.on([word], hard=hard))[word]
        begun = Comparison(word, stick.par, dict(stick.runs))
        return await self._workers.quick.run(
            complete, begun, hard=hard, past_answers=past.words or None
        )

    async def play_recent(self) -> None:
        """Play the strategies on each new word, before anyone waits for them."""
        await self.by_puzzle(await self._answers.fetch_recent())

    async def play_history(self) -> None:
        """Play the strategies on all the other stored words, which at first takes minutes."""
        await self._forecasts.play_backlog()
        await self.on(await self._answers.every_word())

    async def _play(
        self, word: str, hard: bool, played: Mapping[str, Run], *, urgent: bool
    ) -> dict[str, Run]:
        lane = self._workers.quick if urgent else self._workers.bulk
        fresh = await lane.run(_run_all, word, hard, self._revisions.keys() - played.keys())
        digest = load_pool().digest
        try:
            async with self._db.write() as sql:
                await store.put(sql, digest, hard, word, fresh, self._revisions)
        except StoreError as error:  # it is only a cache
            log.warning("%s", error)
        return {**played, **fresh}


def _bases(past: AnswerHistory) -> dict[int, str]:
    """For each puzzle with enough answers before it, a digest of what its game depends on."""
    digest = hashlib.sha256(f"{load_pool().digest} {ABOUTS[FORECAST].revision}".encode())
    # The first few puzzles have nothing to know, so they go by the history as a whole.
    bases = dict.fromkeys(range(LAG), digest.hexdigest()[:16]) if past.complete else {}
    known = 0
    for newest in range(past.before):
        if word := past.words.get(newest):
            known += 1
            digest.update(f" {newest} {word}".encode())
        if past.complete or known >= ENOUGH * (newest + 1):
            bases[newest + LAG] = digest.hexdigest()[:16]
    return bases


def _run_all(word: str, hard: bool, keys: Iterable[str]) -> dict[str, Run]:
    return {
        key: Run(par(word), ()) if key == _PAR else run_strategy(key, word, hard=hard)
        for key in keys
    }
