"""Paths: the words that may have been played to make a grid, each path with a weight."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solver.feedback import TURNS
from solver.grids.habits import Habit
from solver.grids.kernels import BLOCK, NONE, Ints, Players, sample_paths
from solver.grids.rows import Grid
from solver.grids.vocabulary import USUAL_WORDS, load_vocabulary
from solver.strategies.base import Floats
from solver.table import Bytes

# The chance of each kind of guess, in the order of `kernels._sort_words`, for a player who
# follows the clues and for one who tests letters. They are round numbers, tuned between fits
# to the two groups in docs/benchmarks.md, so neither group is held out.
MIXES = np.array(
    [
        [  # the second guess
            [0.33, 0.53, 0.06, 0.04, 0.01, 0.01, 0.01, 0.01],
            [0.10, 0.22, 0.06, 0.04, 0.03, 0.20, 0.30, 0.05],
        ],
        [  # those after it
            [0.76, 0.08, 0.07, 0.05, 0.01, 0.01, 0.01, 0.01],
            [0.55, 0.10, 0.06, 0.05, 0.05, 0.09, 0.06, 0.04],
        ],
    ]
)
STYLES = (0.7, 0.3)
STYLES_IN_HARD_MODE = (1.0, 0.0)


@dataclass(frozen=True)
class Game:
    """A grid, and what else is known of how it was played."""

    grid: Grid
    habit: Habit
    hard: bool = False
    known: tuple[int, ...] = ()  # the rank of each row's word, or NONE


def players_of(games: Sequence[Game]) -> Players:
    return Players(
        grids=_padded([game.grid for game in games]),
        known=_padded([game.known for game in games]),
        openers=np.array([game.habit.forecast() for game in games]),
        styles=np.array([STYLES_IN_HARD_MODE if game.hard else STYLES for game in games]),
    )


def sample(
    players: Players, patterns: Bytes, paths: int, *, any_word: bool
) -> tuple[NDArray[np.int16], Floats]:
    """By answer (a row of `patterns`), grid and path: the ranks of its words, and its weight.

    The mean weight is the chance of the later rows, given the first. Without `any_word`, later
    guesses are among the usual words, which takes a third of the time.
    """
    sets = load_vocabulary().sets
    blocks = sets.weights.size if any_word else USUAL_WORDS // BLOCK
    return sample_paths(sets, patterns, players, MIXES, paths, blocks)


def _padded(rows: Sequence[tuple[int, ...]]) -> Ints:
    return np.array([row + (NONE,) * (TURNS - len(row)) for row in rows], np.intp)
