"""Choosing a player's next drill, grading their guess, and deciding when a turn comes back."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from bot.core.app import App
from bot.core.errors import RequestError
from bot.features.coach.hints import Openers
from bot.features.coach.progress import ANY_TURN, focus_on
from bot.features.coach.reviews import Reviews
from bot.features.coach.store import TurnCost
from bot.features.training import DRILLED_FOR, store
from bot.features.training.store import Retry, StoredReview
from solver.drills import (
    Drill,
    Kind,
    Verdict,
    is_fair,
    judge,
    make_drill,
    next_kind,
    solution,
    turns_to_retry,
)
from solver.habits import BadHabit
from solver.pool import ANSWER, load_pool

PASSES_TO_RETIRE = 2
AFTER_A_SKIP, AFTER_A_MISS, AFTER_A_PASS = (timedelta(days=days) for days in (1, 3, 7))

# The made drill that is nearest to each focus.
_NEAREST = {
    2: Kind.SECOND_GUESS,
    3: Kind.TRAP,
    4: Kind.FIND,
    5: Kind.FIND,
    focus_on(BadHabit.RULED_OUT): Kind.FIND,
    focus_on(BadHabit.UNLIKELY_WORD): Kind.SECOND_GUESS,
    focus_on(BadHabit.LOOK_ALIKES): Kind.TRAP,
    focus_on(BadHabit.REPEATED_LETTER): Kind.SECOND_GUESS,
}

GONE = "That game's review is no longer kept. `/train` has another drill."


@dataclass(frozen=True)
class OwnTurn:
    """A turn from one of a player's reviewed games."""

    review: StoredReview
    turn: int  # from 1

    @property
    def drill(self) -> Drill:
        game, better = self.review.game, self.charged.better
        if better and better not in load_pool():  # a slur, which is masked
            better = None
        return Drill(Kind.OWN_TURN, tuple(game.rows[: self.turn - 1]), game.hard, better)

    @property
    def played(self) -> str:
        return self.review.game.words[self.turn - 1]

    @property
    def charged(self) -> TurnCost:
        return self.review.turn_costs[self.turn - 1]

    def is_in_focus(self, focus: int) -> bool:
        habit = self.charged.habit
        return focus in (ANY_TURN, self.turn) or (habit is not None and focus == focus_on(habit))


class Exercise(NamedTuple):
    """A drill as it is set for one player."""

    player: int
    drill: Drill
    focus: int = ANY_TURN  # which the drills after it keep to
    own: OwnTurn | None = None  # None for a made drill, of which nothing is stored


class Attempt(NamedTuple):
    """A guess in a drill, or its solution, and what that did to the turn's schedule."""

    verdict: Verdict
    back_in: timedelta | None = None  # if this attempt set when the turn comes back
    retired: bool = False


class Training:
    """Sets drills and grades them. It never looks at a live word, nor touches a game in play."""

    def __init__(self, app: App) -> None:
        self._db, self._workers, self._clock = app.db, app.workers, app.clock
        self._reviews = app.service(Reviews)
        self._openers = app.service(Openers)
        self.rng = np.random.default_rng()

    async def draw(
        self, server: int | None, player: int, focus: int = ANY_TURN, last: Kind | None = None
    ) -> Exercise:
        """One of their own turns if any is due, or else a made drill, of the kind after `last`."""
        if own := await self._due_turn(player, focus):
            return Exercise(player, own.drill, focus, own)
        [rng] = self.rng.spawn(1)  # a generator is not for sharing between threads
        if last is None:
            last = Kind(int(rng.integers(Kind.SECOND_GUESS, Kind.FIND + 1)))
        kind = _NEAREST.get(focus) or next_kind(last)
        opener = await self._openers.usual(server, player)
        # Only a trap drills look-alikes, and hard mode has none.
        needs_a_trap = focus == focus_on(BadHabit.LOOK_ALIKES)
        hard = not needs_a_trap and await self._openers.plays_hard(server, player)
        drill = await self._workers.quick.run(make_drill, kind, rng, opener, hard=hard)
        return Exercise(player, drill, focus)

    async def own_turn(
        self, player: int, review: int, turn: int, focus: int = ANY_TURN
    ) -> Exercise:
        stored = await store.review(self._db.reader, player, review)
        if not stored or not 1 < turn <= len(stored.turn_costs):
            raise RequestError(GONE)
        own = OwnTurn(stored, turn)
        return Exercise(player, own.drill, focus, own)

    async def guess(self, exercise: Exercise, word: str) -> Attempt:
        past = await self._answers_before(exercise)
        verdict = await self._workers.quick.run(judge, exercise.drill, word, past)
        return await self._score(exercise, verdict, passed=verdict.passed)

    async def reveal(self, exercise: Exercise) -> Attempt:
        """The solution. Asking for it counts as a miss."""
        past = await self._answers_before(exercise)
        verdict = await self._workers.quick.run(solution, exercise.drill, past)
        return await self._score(exercise, verdict, passed=False)

    async def skip(self, exercise: Exercise) -> None:
        """Put off a turn that they have not tried."""
        await self._reschedule(exercise, AFTER_A_SKIP, passed=False)

    async def _answers_before(self, exercise: Exercise) -> dict[int, str] | None:
        """Those that the turn's review went by. A made drill goes by equal chances."""
        own = exercise.own
        return await self._reviews.answers_before(own.review.game) if own else None

    async def _score(self, exercise: Exercise, verdict: Verdict, *, passed: bool) -> Attempt:
        wait = AFTER_A_PASS if passed else AFTER_A_MISS
        if not (retry := await self._reschedule(exercise, wait, passed=passed)):
            return Attempt(verdict)
        retired = retry.passes >= PASSES_TO_RETIRE
        return Attempt(verdict, None if retired else wait, retired)

    async def _reschedule(
        self, exercise: Exercise, wait: timedelta, *, passed: bool
    ) -> Retry | None:
        """None unless it is their own turn and was due, so only the first attempt counts."""
        if not exercise.own:
            return None
        player, drill, now = exercise.player, exercise.drill, self._clock()
        async with self._db.write(player=player) as sql:
            earlier = (await store.retries(sql, player)).get(store.key_of(drill))
            if not _is_due(earlier, now):
                return None
            retry = Retry((earlier.passes if earlier else 0) + passed, now + wait)
            await store.put(sql, player, drill, retry, now)
        return retry

    async def _due_turn(self, player: int, focus: int) -> OwnTurn | None:
        """A turn that has come back goes before a new one, and then the newest game's."""
        now, pool = self._clock(), load_pool()
        retries = await store.retries(self._db.reader, player)
        returning: list[OwnTurn] = []
        new: list[OwnTurn] = []
        for stored in await store.reviews_since(self._db.reader, player, now - DRILLED_FOR):
            # The cost of finding an unlisted answer is the list's fault.
            if pool.tiers[pool.index(stored.game.answer)] != ANSWER:
                continue
            for turn in turns_to_retry([each.cost for each in stored.turn_costs]):
                own = OwnTurn(stored, turn)
                retry = retries.get(store.key_of(own.drill))
                if own.is_in_focus(focus) and _is_due(retry, now):
                    (returning if retry else new).append(own)
        return next((own for own in returning + new if is_fair(own.drill)), None)


def _is_due(retry: Retry | None, now: datetime) -> bool:
    return retry is None or (retry.passes < PASSES_TO_RETIRE and retry.due_at <= now)
