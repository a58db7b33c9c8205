"""The `entropy` baseline."""

import numpy as np
from numpy.random import Generator

from solver.position import Position
from solver.strategies.base import About, Choice
from solver.strategies.splits import best_split, sum_over_groups


class Entropy:
    about = About("entropy", "Plays the guess whose colors carry the most information.")

    def choose(self, position: Position, rng: Generator) -> Choice:
        shares = np.arange(1, position.candidates.size + 1) / position.candidates.size
        bits = np.concatenate([[0.0], -shares * np.log2(shares)])
        return best_split(
            position,
            lambda table: sum_over_groups(table, bits),
            lambda score: f"{score:.2f} bits",
            "Its colors tell the most on average: {}.",
        )
