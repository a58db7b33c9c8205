"""Doing at start-up what would otherwise make somebody's first request slow."""

from solver.grids import likely_answers, review_grid
from solver.hints import best_guess
from solver.par import par
from solver.strategies import ABOUTS

# A position that is not in the book, and has enough candidates to need every kernel.
_HISTORY = (("stale", "BYBBY"),)
_GRID = ("BBBBB", "YBYYB", "GGGGG")


def warm_up() -> None:
    """Compile or load the kernels of hints and reviews, and read the default pool and its books."""
    for hard in (False, True):
        best_guess(hard=hard)
        for key in ABOUTS:
            best_guess(_HISTORY, strategy=key, hard=hard)
    par("moist")
    review_grid(_GRID, "moist")
    likely_answers([_GRID])
