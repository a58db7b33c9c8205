"""Par: what a simulated typical player takes on a word."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from solver.feedback import FAILURE, TURNS
from solver.pool import ANSWER, Pool, load_pool
from solver.position import Position
from solver.simulate import seeded
from solver.strategies.base import Floats
from solver.strategies.vectors import ALPHABET, counts

PAR_REVISION = 3  # raise it when the model changes, to outdate stored pars
GAMES_PER_OPENER = 50
OPENERS = (
    *("adieu", "audio", "stare", "crane", "slate", "raise", "arise", "house", "irate", "train"),
    *("great", "heart", "arose", "least", "dream", "later", "stain", "trace", "about", "ocean"),
)


@dataclass(frozen=True)
class Player:
    """Opens with a popular word, then draws fitting words as readily as they come to mind.

    Each field is how much one trait of a word takes off the logarithm of its weight. The
    defaults are from scripts/fit_par.py.
    """

    rarity: float = 0.6  # for each 25 of its SCOWL size
    repeat: float = 1.0  # for a repeated letter
    unlisted: float = 0.6  # for being off the list of answers, as plurals are
    spelling: float = 2.6  # for each nat of surprise in its average pair of letters


TYPICAL = Player()
# People test several letters at once when many words fit, and this player never does, so its scores
# swing more from word to word than theirs. A line from the same script draws them in.
SLOPE, INTERCEPT = 0.622, 1.60


def par(word: str, *, pool: str = "nyt") -> float:
    """What a typical player takes on average when the answer is `word`, in either mode."""
    words = load_pool(pool)
    return round(INTERCEPT + SLOPE * mean_score(TYPICAL, words, words.index(word)), 4)


def mean_score(player: Player, pool: Pool, answer: int) -> float:
    """The mean of seeded games, the same number from each opener, with a failure as 7."""
    weights, rng = _weights(player, pool), seeded("par", pool.words[answer])
    total = sum(_total(pool, pool.index(opener), answer, weights, rng) for opener in OPENERS)
    return total / (GAMES_PER_OPENER * len(OPENERS))


def _total(pool: Pool, opener: int, answer: int, weights: Floats, rng: Generator) -> int:
    """The summed scores of one opener's games, played side by side.

    `fits` has a row for each game still going, and a column for each of `words`.
    """
    if opener == answer:
        return GAMES_PER_OPENER
    words = Position.start(pool).against(opener, answer).fitting
    fits, total = np.ones((GAMES_PER_OPENER, words.size), np.bool_), 0
    for turn in range(2, TURNS + 1):
        running = (fits * weights[words]).cumsum(axis=1)
        drawn = (running > rng.random((len(fits), 1)) * running[:, -1:]).argmax(axis=1)
        missed = words[drawn] != answer
        total += turn * int((~missed).sum())
        if not missed.any():
            return total
        patterns = pool.table(words[drawn[missed]], words)
        fits = fits[missed] & (patterns == patterns[:, words == answer])
        needed = fits.any(axis=0)
        words, fits = words[needed], fits[:, needed]
    return total + FAILURE * len(fits)


@lru_cache(maxsize=4)
def _weights(player: Player, pool: Pool) -> Floats:
    penalty = (
        player.rarity * (pool.sizes / 25)
        + player.repeat * (counts(pool.letters).max(axis=1) > 1)
        + player.unlisted * (pool.tiers != ANSWER)
        + player.spelling * _surprise(pool)
    )
    weights: Floats = np.exp(-penalty)
    return weights


def _surprise(pool: Pool) -> Floats:
    """How odd each word looks: the mean of -log(frequency among answers) over its letter pairs.

    The word's edge is a 27th letter, so that its first and last letters count as well.
    """
    slots = np.pad(pool.letters, ((0, 0), (1, 1)), constant_values=ALPHABET).T.astype(np.intp)
    pairs = np.array([left * (ALPHABET + 1) + right for left, right in pairwise(slots)])
    seen = np.bincount(pairs[:, pool.answers].ravel(), minlength=(ALPHABET + 1) ** 2) + 0.5
    surprise: Floats = -np.log(seen / seen.sum())[pairs].mean(axis=0)
    return surprise
