"""Wordpar's solver: a synchronous library that knows nothing of Discord, SQL or asyncio."""

from solver.compare import Comparison, compare_strategies
from solver.errors import SolverError
from solver.feedback import score_guess
from solver.hints import Hint, best_guess
from solver.simulate import Run

__all__ = [
    "Comparison",
    "Hint",
    "Run",
    "SolverError",
    "best_guess",
    "compare_strategies",
    "score_guess",
]
