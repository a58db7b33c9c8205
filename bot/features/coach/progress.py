"""What a player's reviewed games say: the one thing to work on, and whether they are improving."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from statistics import fmean, variance
from typing import NamedTuple

from bot.features.coach.store import DailyGame, TurnCost
from solver.feedback import TURNS
from solver.habits import BadHabit

RECENT = 30  # games that advice goes by, so that a mended habit is soon dropped
EXAMPLES = 2
# The games among those that must show a habit, for it to be more than everyone's slips.
# Few games give a chance to try look-alikes, and many a chance to repeat a letter.
EVIDENCE = {
    BadHabit.RULED_OUT: 6,
    BadHabit.UNLIKELY_WORD: 6,
    BadHabit.LOOK_ALIKES: 4,
    BadHabit.REPEATED_LETTER: 7,
}

FEWEST_FOR_TREND, MOST_FOR_TREND = 20, 120  # games, of which one half is set against the other
BEYOND_CHANCE = 2.4  # standard errors, which chance passes each way about once in a hundred
SMALLEST_CHANGE = 0.01  # guesses a game; a smaller one would not show in the figures

# A focus is the number with which a button narrows the drills: a turn's own, or `focus_on` a habit.
ANY_TURN = 0
DRILLED_TURNS = range(2, TURNS)


class Mistake(NamedTuple):
    """A turn for which a review suggested a better word."""

    day: date
    words: tuple[str, ...]  # the game's guesses, up to and with this one
    cost: float
    better: str
    habit: BadHabit | None

    @property
    def turn(self) -> int:
        return len(self.words)


@dataclass(frozen=True)
class Weakness:
    """The one thing for a player to work on: a habit, or else their costliest turn."""

    habit: BadHabit | None
    turn: int | None  # from 1; None for a habit
    cost: float  # the guesses that it gave away, in all
    games: int  # in which it did
    examples: tuple[Mistake, ...]

    @property
    def focus(self) -> int:
        """Which drills practice it."""
        if self.habit:
            return focus_on(self.habit)
        return self.turn if self.turn and self.turn in DRILLED_TURNS else ANY_TURN


class Direction(Enum):
    """Which way a player's cost is going, once chance is allowed for."""

    FALLING = auto()
    RISING = auto()
    UNCLEAR = auto()


@dataclass(frozen=True)
class Trend:
    """The mean cost of a player's latest games, beside that of as many before them."""

    games: int  # on each side
    before: float
    after: float
    direction: Direction


@dataclass(frozen=True)
class Progress:
    """A player's reviewed daily games, oldest first."""

    games: list[DailyGame]
    waiting: int  # games that are still to be reviewed

    @property
    def unassisted(self) -> list[DailyGame]:
        """Only these show how the player plays: a hinted word costs nothing."""
        return [daily for daily in self.games if not daily.assisted]

    @property
    def recent(self) -> list[DailyGame]:
        """The games that advice goes by."""
        return [daily for daily in self.unassisted if daily.game.turn_costs][-RECENT:]

    @property
    def trend(self) -> Trend | None:
        return trend_of([daily.game.cost for daily in self.unassisted])


def focus_on(habit: BadHabit) -> int:
    """The focus for a habit's drills, which is past every turn's number."""
    return 10 + habit


def weakness_in(games: Sequence[DailyGame]) -> Weakness | None:
    """None if every guess was good."""
    mistakes = [
        Mistake(daily.day, daily.game.words[:number], turn.cost, turn.better, turn.habit)
        for daily in games
        for number, turn in enumerate(daily.game.turn_costs, 1)
        if turn.better
    ]
    if not mistakes:
        return None
    if habit := habit_in([daily.game.turn_costs for daily in games]):
        turn, shown = None, [each for each in mistakes if each.habit is habit]
    else:
        by_turn = {n: [each for each in mistakes if each.turn == n] for n in range(1, TURNS + 1)}
        turn, shown = max(by_turn.items(), key=lambda pair: _cost(pair[1]))
    return Weakness(habit, turn, _cost(shown), len({each.day for each in shown}), _examples(shown))


def habit_in(games: Sequence[Sequence[TurnCost]]) -> BadHabit | None:
    """The costliest of the habits that enough of these games show. Give it `RECENT` at most."""
    showing = Counter(habit for turns in games for habit in {turn.habit for turn in turns})
    costs = {
        habit: sum(turn.cost for turns in games for turn in turns if turn.habit is habit)
        for habit in BadHabit
        if showing[habit] >= EVIDENCE[habit]
    }
    return max(costs, key=costs.__getitem__, default=None)


def trend_of(costs: Sequence[float]) -> Trend | None:
    """Welch's test of the later half against the earlier. None if there are too few games."""
    if len(costs) < FEWEST_FOR_TREND:
        return None
    half = min(len(costs), MOST_FOR_TREND) // 2
    earlier, later = costs[-2 * half : -half], costs[-half:]
    before, after = fmean(earlier), fmean(later)
    error = ((variance(earlier) + variance(later)) / half) ** 0.5
    if abs(after - before) <= max(BEYOND_CHANCE * error, SMALLEST_CHANGE):
        return Trend(half, before, after, Direction.UNCLEAR)
    return Trend(half, before, after, Direction.FALLING if after < before else Direction.RISING)


def _cost(mistakes: Sequence[Mistake]) -> float:
    return sum(each.cost for each in mistakes)


def _examples(mistakes: Sequence[Mistake]) -> tuple[Mistake, ...]:
    """The costliest, and of equals the latest. No two share a day or a word."""
    examples: list[Mistake] = []
    for each in sorted(mistakes, key=lambda each: (each.cost, each.day), reverse=True):
        if all(each.day != other.day and each.words[-1] != other.words[-1] for other in examples):
            examples.append(each)
    return tuple(examples[:EXAMPLES])
