"""Par: what a simulated typical player takes on a word."""

from statistics import fmean

import numpy as np
from numpy.random import Generator

from solver.feedback import FAILURE
from solver.pool import load_pool
from solver.position import Position
from solver.simulate import play, seeded
from solver.strategies import About, Choice

PAR_REVISION = 1  # raise it when the model changes, to outdate stored pars
GAMES = 200
OPENERS = (
    "adieu audio stare crane slate raise arise house irate train "
    "great heart arose least dream later stain trace about ocean"
)


class TypicalPlayer:
    about = About("par", "Opens with a popular word, then tries familiar ones.", has_chance=True)

    def choose(self, position: Position, rng: Generator) -> Choice:
        pool, words = position.pool, position.candidates
        if not position.moves:
            return Choice(pool.index(rng.choice(OPENERS.split())))
        repeats = (np.diff(np.sort(pool.letters[words]), axis=1) == 0).any(axis=1)
        weights = np.exp(-0.04 * pool.sizes[words]) * np.where(repeats, 0.25, 1)
        return Choice(int(rng.choice(words, p=weights / weights.sum())))


def par(word: str, *, pool: str = "nyt") -> float:
    """The typical player's mean score when the answer is `word`. It plays legal hard mode."""
    start = Position.start(load_pool(pool))
    answer = start.pool.index(word)
    rng = seeded("par", start.pool.words[answer])
    return fmean(min(len(play(TypicalPlayer(), start, answer, rng)), FAILURE) for _ in range(GAMES))
