"""The rules of a practice game."""

from numpy.random import Generator

from solver.clues import History
from solver.pool import Pool

FAMILIAR_SIZE = 50  # the SCOWL size of a medium dictionary


def pick_secret(pool: Pool, rng: Generator) -> str:
    """A random answer that most people know, and never a slur."""
    polite = pool.answers[~pool.slurs[pool.answers]]
    familiar = polite[pool.sizes[polite] <= FAMILIAR_SIZE]
    return pool.words[int(rng.choice(familiar if familiar.size else polite))]


def letters_used(history: History) -> dict[str, str]:
    """Each letter played, in alphabetical order, with the best color that it has had."""
    best: dict[str, str] = {}
    for word, colors in history:
        for letter, color in zip(word, colors, strict=True):
            best[letter] = max(best.get(letter, "B"), color, key="BYG".index)
    return dict(sorted(best.items()))
