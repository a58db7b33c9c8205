"""Wordpar's solver: a synchronous library that knows nothing of Discord, SQL or asyncio."""

from solver.compare import Comparison, compare_strategies
from solver.errors import SolverError
from solver.feedback import score_guess
from solver.hints import Hint, best_guess
from solver.review import Review, Turn, review_game
from solver.simulate import Run
from solver.warming import warm_up

__all__ = [
    "Comparison",
    "Hint",
    "Review",
    "Run",
    "SolverError",
    "Turn",
    "best_guess",
    "compare_strategies",
    "review_game",
    "score_guess",
    "warm_up",
]
