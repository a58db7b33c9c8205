"""Working out a day's word from one server's grids, in the background."""

import asyncio
import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress

from cachetools import LRUCache

from bot.core.app import App
from bot.core.errors import LimitError, WordparError
from bot.core.puzzles import span_of
from bot.features.answers.rules import Answers
from bot.features.deduction import store
from bot.features.deduction.store import HABIT_DAYS, Likely
from bot.features.results.store import standings
from solver.grids import CONFIDENT, Habit, likely_answers, word_fits
from solver.grids.answers import MOST_GRIDS
from solver.pool import load_pool

log = logging.getLogger(__name__)

MOST_PLAYERS = 12  # whose grids are read on one day: more tell nothing new
REMEMBERED = 40  # players
LIKELIEST = 30  # words that are kept of a day
CERTAIN = 0.999
Grids = Mapping[int, Sequence[str]]  # by player

GridCheck = tuple[str, tuple[tuple[str, ...], ...]]  # a word, and the grids that are read

FEWEST_GRIDS = 2
AT_ONCE = 4  # servers


class ServerHabits:
    """How a server's regulars open, as learned from one day after another.

    Its methods take tens of milliseconds, so they run in a lane.
    """

    def __init__(self) -> None:
        self._habits: LRUCache[int, Habit] = LRUCache(REMEMBERED)

    def likely(self, grids: Grids) -> Likely:
        players = self._best_known(grids)
        habits = [self._habit(player) for player in players]
        return likely_answers([grids[player] for player in players], habits)[:LIKELIEST]

    def learn(self, grids: Grids, likely: Likely) -> None:
        word, chance = likely[0]
        for player in self._best_known(grids):
            habit, first_row = self._habit(player), grids[player][0]
            if chance >= CERTAIN:
                self._habits[player] = habit.after(word, first_row)
            else:
                self._habits[player] = habit.after_likely(likely, first_row)

    def _best_known(self, grids: Grids) -> list[int]:
        return sorted(grids, key=lambda player: (-self._habit(player).games, player))[:MOST_PLAYERS]

    def _habit(self, player: int) -> Habit:
        return self._habits.get(player) or Habit()


class MisfitChecker:
    """Checks a day's word against a server's grids, without holding up whoever asks."""

    def __init__(self, app: App) -> None:
        self._lane, self._tasks = app.workers.bulk, app.tasks
        self._fits: LRUCache[GridCheck, bool] = LRUCache(1000)
        self._checks: dict[GridCheck, asyncio.Task[None]] = {}

    async def is_misfit(self, word: str, grids: Grids, patience: float | None) -> bool:
        """Whether the grids speak against a word.

        False if there is no verdict within `patience` seconds. The check then goes on.
        """
        if len(grids) < FEWEST_GRIDS or word not in load_pool():
            return False
        day = word, tuple(map(tuple, grids.values()))[:MOST_GRIDS]
        if day not in self._fits:
            if day not in self._checks:
                self._checks[day] = self._tasks.spawn(self._check(day))
            await asyncio.wait([self._checks[day]], timeout=patience)
        return not self._fits.get(day, True)

    async def _check(self, day: GridCheck) -> None:
        try:
            self._fits[day] = await self._lane.run(word_fits, *day)
        except LimitError:  # a board is better without its warning than refused
            pass
        finally:
            del self._checks[day]


class Deducer:
    """Goes through each server's days in the background, and stores what their grids say."""

    def __init__(self, app: App) -> None:
        self._db, self._lane, self._tasks = app.db, app.workers.bulk, app.tasks
        self._known_words = app.service(Answers).stored
        self._waiting: dict[int, set[int]] = {}  # by server, the puzzles not yet looked at
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._changed = asyncio.Event()

    def pending(self, server: int, puzzles: Collection[int]) -> int:
        return len(self._waiting.get(server, set()).intersection(puzzles))

    async def words(
        self,
        server: int,
        puzzles: Collection[int],
        patience: float | None,
        advance: Callable[[int], None] = lambda _: None,
    ) -> dict[int, str]:
        """The words that the grids are sure of, after waiting up to `patience` seconds.

        `advance` is told how many more of the days are done, for a progress bar.
        """
        span = span_of(puzzles)
        found = await store.words(self._db.reader, server, span)
        if unseen := set(puzzles) - found.keys():
            self._begin(server, unseen)
            with suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    while before := self.pending(server, unseen):
                        await self._changed.wait()
                        advance(before - self.pending(server, unseen))
            found = await store.words(self._db.reader, server, span)
        return {puzzle: word for puzzle in puzzles if (word := found.get(puzzle))}

    def _begin(self, server: int, puzzles: set[int]) -> None:
        if server not in self._waiting:
            self._tasks.spawn(self._work(server))
        self._waiting.setdefault(server, set()).update(puzzles)

    async def _work(self, server: int) -> None:
        try:
            async with self._turns:
                while self._waiting[server]:
                    await self._add_earlier_days(server)
                    await self._deduce(server, await self._with_enough_grids(server))
        except WordparError as error:  # the next board asks again
            log.warning("Could not deduce a word from the grids: %s", error)
        finally:
            del self._waiting[server]
            self._signal()

    async def _add_earlier_days(self, server: int) -> None:
        """Also wait for the days that teach habits to the waiting ones, and for theirs in turn.

        Otherwise they would be stored as deduced with no habits of their own, and a day's word
        would hang on which board was asked for first.
        """
        sql, added = self._db.reader, set(self._waiting[server])
        while days := _with_habit_days(added) - self._waiting[server]:
            span = span_of(days)
            added = days.intersection(await standings.played(sql, server, span))
            added -= (await store.words(sql, server, span)).keys()
            added -= (await self._known_words(server, added)).keys()
            self._waiting[server] |= added

    async def _with_enough_grids(self, server: int) -> list[int]:
        """The waiting puzzles that are worth the work. The others are done with here."""
        worthwhile = []
        for puzzle in sorted(self._waiting[server]):
            grids = await standings.grids(self._db.reader, server, puzzle)
            if _are_enough(grids):
                worthwhile.append(puzzle)
            else:
                await self._store(server, puzzle, grids, [])
                self._done(server, puzzle)
        return worthwhile

    async def _deduce(self, server: int, puzzles: list[int]) -> None:
        """Go through the days in order, since each day teaches the habits that help the next."""
        days = sorted(_with_habit_days(puzzles))
        known, regulars, pool = await self._known_words(server, days), ServerHabits(), load_pool()
        for day in days:
            grids = await standings.grids(self._db.reader, server, day)
            if day in known:
                likely: Likely = [(known[day], 1.0)] if known[day] in pool else []
            else:
                likely = await self._likely(server, day, grids, regulars)
            self._done(server, day)
            if grids and likely and day != days[-1]:
                await self._lane.run(regulars.learn, grids, likely)

    async def _likely(
        self, server: int, puzzle: int, grids: Grids, regulars: ServerHabits
    ) -> Likely:
        if not _are_enough(grids):
            return []
        if (likely := await store.likely(self._db.reader, server, puzzle)) is None:
            likely = await self._lane.run(regulars.likely, grids)
            await self._store(server, puzzle, grids, likely)
        return likely

    async def _store(self, server: int, puzzle: int, grids: Grids, likely: Likely) -> None:
        word = likely[0][0] if likely and likely[0][1] >= CONFIDENT else None
        async with self._db.write() as sql:
            if await standings.grids(sql, server, puzzle) == grids:  # or else it is stale already
                await store.put(sql, server, puzzle, word, likely)

    def _done(self, server: int, puzzle: int) -> None:
        self._waiting[server].discard(puzzle)
        self._signal()

    def _signal(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def _with_habit_days(puzzles: Collection[int]) -> set[int]:
    return {day for puzzle in puzzles for day in range(max(0, puzzle - HABIT_DAYS), puzzle + 1)}


def _are_enough(grids: Grids) -> bool:
    """Copies of one grid tell no more than it does."""
    return len(set(grids.values())) >= FEWEST_GRIDS
