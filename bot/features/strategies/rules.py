"""What people are measured against on a word: par, and each board strategy's game."""

import hashlib
import logging
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from cachetools import LRUCache

from bot.core.app import App
from bot.core.errors import LimitError, StoreError
from bot.core.workers import Lane
from bot.features.answers import store as answers_store
from bot.features.answers.rules import ENOUGH, AnswerHistory, Answers, PastAnswers, playable
from bot.features.strategies import store
from bot.features.strategies.store import RunKey
from solver import Comparison, Run
from solver.compare import complete
from solver.feedback import FAILURE
from solver.par import PAR_REVISION, par
from solver.pool import load_pool
from solver.simulate import run_forecast, run_strategy
from solver.strategies import ABOUTS, FORECAST, STRATEGIES
from solver.strategies.forecast import LAG

log = logging.getLogger(__name__)

MOST_AWAITED = 31  # games that a board waits for. More are left to `play_backlog`.

RIVAL = "optimal"  # whom wins, draws and losses are against
UNKNOWN_PAR = 4.0
FEW = 7  # words: a week's worth is quick enough to share a lane with hints
PER_WRITE = 30  # words whose runs are stored together

_PAR = "par"  # it is stored as if it were a strategy
# The board's strategies that need only the word. `forecast` needs the past answers too.
_BY_WORD = tuple(key for key, strategy in STRATEGIES.items() if strategy.about.on_boards)
_NEEDED = (_PAR, *_BY_WORD)  # for a yardstick
_REVISIONS = {_PAR: PAR_REVISION} | {key: ABOUTS[key].revision for key in (*_BY_WORD, FORECAST)}

Runs = Mapping[str, Run]  # by strategy
Play = Callable[[RunKey, str], Run]  # plays one strategy


@dataclass(frozen=True)
class Yardstick:
    """What a game on one word is measured against: par, and each board strategy's game."""

    par: float
    runs: Runs


@dataclass(frozen=True)
class CachedRuns:
    """The runs that one key has so far."""

    runs: Runs

    @cached_property
    def yardstick(self) -> Yardstick:
        """Made once, since a long board asks for thousands on the event loop."""
        games = {key: _one_game(self.runs[key]) for key in _BY_WORD}
        return Yardstick(self.runs[_PAR].guesses, games)


class RunCache:
    """The games that the strategies have played, in memory and in the database."""

    def __init__(self, app: App) -> None:
        self._db = app.cache
        self._memory: LRUCache[RunKey, CachedRuns] = LRUCache(12_000)

    async def find(self, keys: Collection[RunKey]) -> dict[RunKey, CachedRuns]:
        """The runs that each key has so far. A key with none is left out."""
        found = {key: cached for key in keys if (cached := self._memory.get(key))}
        if missing := [key for key in keys if key not in found]:
            sql = self._db.reader if len(missing) <= FEW else self._db.scanner
            for key, runs in (await store.get(sql, missing, _REVISIONS)).items():
                found[key] = self._memory.setdefault(key, CachedRuns(runs))
        return found

    async def fully_played(self) -> set[str]:
        """The words whose yardsticks are stored. Unlike `find`, it takes none into memory."""
        revisions = {key: _REVISIONS[key] for key in _NEEDED}
        return await store.fully_played(self._db.scanner, load_pool().digest, revisions)

    async def fill(
        self, keys: Iterable[RunKey], strategies: Sequence[str], play: Play, lane: Lane
    ) -> dict[RunKey, CachedRuns]:
        """Each key's runs, after `play` has made those that it lacks. Call `find` first."""
        found, waiting = {}, iter(keys)
        while some := list(islice(waiting, PER_WRITE)):
            fresh: dict[RunKey, Runs] = {}
            for key in some:
                cached = self._memory.get(key, CachedRuns({}))  # another request may have played it
                if missing := [strategy for strategy in strategies if strategy not in cached.runs]:
                    try:
                        fresh[key] = await lane.run(_play_each, play, key, missing)
                    except LimitError:
                        await self._store(fresh)  # a retry finds these in memory, and skips them
                        raise
                    cached = self._memory[key] = CachedRuns({**cached.runs, **fresh[key]})
                found[key] = cached
            await self._store(fresh)
        return found

    async def _store(self, fresh: Mapping[RunKey, Runs]) -> None:
        if not fresh:
            return
        try:
            async with self._db.write() as sql:
                await store.put(sql, fresh, _REVISIONS)
        except StoreError as error:  # it is only a cache
            log.warning("%s", error)


class Forecasts:
    """The games of the `forecast` strategy, which depend on the day as well as the word.

    Puzzle n is played with the answers up to n - LAG, which had all ended before it began.
    """

    def __init__(self, app: App) -> None:
        self._db, self._workers = app.db, app.workers
        self._past, self._cache = app.service(PastAnswers), app.service(RunCache)
        self._backlog: LRUCache[RunKey, tuple[int, AnswerHistory]] = LRUCache(6000)
        self._bases: tuple[AnswerHistory, dict[int, str]] | None = None

    async def on(
        self,
        server: int | None,
        words: Mapping[int, str],
        *,
        hard: bool,
        patient: bool = False,
        lane: Lane | None = None,
    ) -> dict[int, Run]:
        """By puzzle. One has no run while too few of the answers before it are known."""
        past = await self._history(server)
        bases = self._bases_of(past)
        keys = {p: RunKey(bases[p], hard, word) for p, word in words.items() if p in bases}
        found = await self._cache.find(keys.values())
        unplayed = {key: puzzle for puzzle, key in keys.items() if key not in found}
        if patient or len(unplayed) <= MOST_AWAITED:
            lane = lane or (self._workers.quick if len(unplayed) == 1 else self._workers.bulk)
            found |= await self._play(unplayed, past, lane)
        else:
            self._backlog.update({key: (puzzle, past) for key, puzzle in unplayed.items()})
        return {p: found[key].runs[FORECAST] for p, key in keys.items() if key in found}

    async def play_backlog(self) -> None:
        while self._backlog:
            key, (puzzle, past) = self._backlog.popitem()
            await self._play({key: puzzle}, past, self._workers.bulk)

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

    async def _play(
        self, puzzles: Mapping[RunKey, int], past: AnswerHistory, lane: Lane
    ) -> dict[RunKey, CachedRuns]:
        def play(key: RunKey, _: str) -> Run:
            before = puzzles[key] - LAG + 1
            return run_forecast(key.word, past.words, hard=key.hard, before=before)

        return await self._cache.fill(puzzles, [FORECAST], play, lane)


class Yardsticks:
    """Gives the `Yardstick` of a word or a puzzle, and plays the games that it still lacks."""

    def __init__(self, app: App) -> None:
        self._workers, self._cache = app.workers, app.service(RunCache)
        self._answers, self._past = app.service(Answers), app.service(PastAnswers)
        self._forecasts = app.service(Forecasts)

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
        yardsticks = {puzzle: by_word[word] for puzzle, word in listed.items()}
        forecast = await self._forecasts.on(server, listed, hard=hard, patient=patient)
        if len(forecast) < len(yardsticks):
            return yardsticks
        return {
            puzzle: Yardstick(yardstick.par, {**yardstick.runs, FORECAST: forecast[puzzle]})
            for puzzle, yardstick in yardsticks.items()
        }

    async def on(
        self, words: Iterable[str], *, hard: bool = False, lane: Lane | None = None
    ) -> dict[str, Yardstick]:
        """The yardstick of each word that is in the lists. Few words take the quick lane."""
        pool = load_pool()
        keys = [RunKey(pool.digest, hard, word) for word in dict.fromkeys(words) if word in pool]
        found = await self._cache.find(keys)
        unplayed = [key for key in keys if key not in found or len(found[key].runs) < len(_NEEDED)]
        lane = lane or (self._workers.quick if len(unplayed) <= FEW else self._workers.bulk)
        found |= await self._cache.fill(unplayed, _NEEDED, _run, lane)
        return {key.word: found[key].yardstick for key in keys}

    async def compare(self, word: str, *, hard: bool) -> Comparison:
        pool, past = load_pool(), await self._past.ended()
        word = pool.words[pool.index(word)]
        yardstick = (await self.on([word], hard=hard))[word]
        begun = Comparison(word, yardstick.par, dict(yardstick.runs))
        return await self._workers.quick.run(
            complete, begun, hard=hard, past_answers=past.words or None
        )

    async def play_recent(self) -> None:
        """Play the strategies on each new word, before anyone waits for them."""
        await self.by_puzzle(await self._answers.fetch_recent())

    async def play_history(self) -> None:
        """Play the strategies on all the other stored words, which at first takes half a minute."""
        await self._forecasts.play_backlog()
        played = await self._cache.fully_played()
        await self.on(word for word in await self._answers.every_word() if word not in played)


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


def _play_each(play: Play, key: RunKey, strategies: Sequence[str]) -> Runs:
    return {strategy: play(key, strategy) for strategy in strategies}


def _run(key: RunKey, strategy: str) -> Run:
    if strategy == _PAR:
        return Run(par(key.word), ())
    return run_strategy(strategy, key.word, hard=key.hard, games_of_chance=1)


def _one_game(run: Run) -> Run:
    """A strategy scores what its one shown game took. A stored run may hold a mean of many."""
    return Run(min(len(run.words), FAILURE), run.words)
