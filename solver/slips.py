"""Which row was most likely mistyped, when no word fits them all."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from solver.feedback import LENGTH, WIN
from solver.pool import Pool

WRONG_TILE = 0.02  # the odds that a tile is typed in one particular wrong color
TIER_ODDS = np.array([1, 0.02, 0.001])  # that a word of each tier is the answer


def likely_slip(pool: Pool, moves: Sequence[tuple[int, int]]) -> int:
    """The place of the likeliest wrong row among `moves`, each a guess and its pattern.

    Every word might be the answer, and the fewer tiles it needs changed, the likelier it is.
    """
    wrong_tiles = np.array([_wrong_tiles(pool, *move) for move in moves])
    odds = TIER_ODDS[pool.tiers] * WRONG_TILE ** wrong_tiles.sum(axis=0)
    return int(((wrong_tiles > 0) * odds).sum(axis=1).argmax())


def _wrong_tiles(pool: Pool, guess: int, typed: int) -> NDArray[np.int64]:
    """By word: how many tiles of a row are wrong if that word is the answer.

    A winning row's count twice, since nobody mistakes a win, though they may misspell its word.
    """
    places = 3 ** np.arange(LENGTH)
    tiles = pool.patterns(guess, pool.everything)[:, None] // places % 3
    counts: NDArray[np.int64] = (tiles != typed // places % 3).sum(axis=1)
    return 2 * counts if typed == WIN else counts
