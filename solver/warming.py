"""Doing at start-up what would otherwise make somebody's first request slow."""

from solver.hints import best_guess
from solver.strategies import STRATEGIES

_UNBOOKED = (("vivid", "BYBYB"),)


def warm_up() -> None:
    """Compile or load every kernel, and read the default pool and its books."""
    for key in STRATEGIES:
        for hard in (False, True):
            best_guess(_UNBOOKED, strategy=key, hard=hard)
