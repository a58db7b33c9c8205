"""The `random` baseline."""

from numpy.random import Generator

from solver.position import Position
from solver.strategies.base import About, Choice, only_word


class RandomFit:
    about = About(
        "random", "Plays any word that still fits, at random.", on_boards=False, has_chance=True
    )

    def choose(self, position: Position, rng: Generator) -> Choice:
        words = position.candidates
        if words.size == 1:
            return only_word(position)
        why = f"It was drawn at random from the {words.size:,} words left."
        return Choice(int(words[rng.integers(words.size)]), why)
