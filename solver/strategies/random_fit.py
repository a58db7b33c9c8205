"""The `random` baseline."""

from numpy.random import Generator

from solver.position import Position
from solver.strategies.base import About, Choice


class RandomFit:
    about = About(
        "random", "Plays any word that still fits, at random.", on_boards=False, has_chance=True
    )

    def choose(self, position: Position, rng: Generator) -> Choice:
        words = position.candidates
        return Choice(int(words[rng.integers(words.size)]), "Drawn from the words that fit.")
