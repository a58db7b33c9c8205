"""The `minimax` baseline."""

from numpy.random import Generator

from solver.position import Position
from solver.strategies.base import About, Choice
from solver.strategies.splits import best_split, largest_groups


class Minimax:
    about = About(
        "minimax", "Plays the guess whose worst case leaves the fewest words.", on_boards=False
    )

    def choose(self, position: Position, rng: Generator) -> Choice:
        return best_split(
            position,
            lambda table: -largest_groups(table),
            lambda score: f"at most {-score:.0f} left",
            "It has the mildest worst case: {}.",
        )
