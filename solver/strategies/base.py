"""What every strategy is."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol

from numpy.random import Generator

from solver.position import Position

TIE = 1e-9  # floats this close to the best are tied
RUNNERS_UP = 3


@dataclass(frozen=True)
class Choice:
    """A strategy's next guess, explained in the strategy's own terms."""

    guess: int
    why: str = ""  # names no word but `guess`
    runners_up: tuple[tuple[int, str], ...] = ()  # each with its figure, such as "5.88 bits"
    proven: bool = False  # no legal guess does better
    total: int | None = None  # further guesses summed over the candidates, if every case is won
    expected: float | None = None  # mean further score, with a failure as 7
    win_chance: float | None = None


@dataclass(frozen=True)
class About:
    """What boards, menus and caches need to know of a strategy."""

    key: str
    summary: str
    credit: str = ""  # empty for a baseline
    on_boards: bool = True
    has_chance: bool = False  # whether it draws on `rng`
    revision: int = 1  # raise it when the strategy's games change, to outdate stored runs


class Strategy(Hashable, Protocol):
    """Stateless, blind to the answer, and ready for any position that a person can reach."""

    @property
    def about(self) -> About: ...

    def choose(self, position: Position, rng: Generator) -> Choice: ...
