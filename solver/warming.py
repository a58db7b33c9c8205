"""Doing at start-up what would otherwise make somebody's first request slow."""

from solver.hints import best_guess
from solver.strategies import STRATEGIES

# The start, and a position that is not in the book and has enough candidates to need every kernel.
_HISTORIES = ((), (("stale", "BBYBY"),))


def warm_up() -> None:
    """Compile or load every kernel, and read the default pool and its books."""
    for key in STRATEGIES:
        for history in _HISTORIES:
            for hard in (False, True):
                best_guess(history, strategy=key, hard=hard)
