"""Wordpar's solver: a synchronous library that knows nothing of Discord, SQL or asyncio."""

from typing import TYPE_CHECKING, Any

from solver.bench import Bench, benchmark
from solver.chances import Chance, candidate_chances
from solver.compare import Comparison, compare_strategies
from solver.errors import SolverError
from solver.feedback import score_guess
from solver.forecasting import forecast
from solver.grading import Grade, grade_guess
from solver.hints import Hint, best_guess, words_left
from solver.openers import Opener, OpenerRanking, rank_openers
from solver.pool import Pool
from solver.replies import SecondGuess, second_guesses
from solver.review import Review, Turn, review_game
from solver.simulate import Run
from solver.strategies import Strategy
from solver.trees import Tree, decision_tree
from solver.warming import warm_up

if TYPE_CHECKING:
    from solver.grids import GridReview, Habit, likely_answers, review_grid

__all__ = [
    "Bench",
    "Chance",
    "Comparison",
    "Grade",
    "GridReview",
    "Habit",
    "Hint",
    "Opener",
    "OpenerRanking",
    "Pool",
    "Review",
    "Run",
    "SecondGuess",
    "SolverError",
    "Strategy",
    "Tree",
    "Turn",
    "benchmark",
    "best_guess",
    "candidate_chances",
    "compare_strategies",
    "decision_tree",
    "forecast",
    "grade_guess",
    "likely_answers",
    "rank_openers",
    "review_game",
    "review_grid",
    "score_guess",
    "second_guesses",
    "warm_up",
    "words_left",
]


def __getattr__(name: str) -> Any:
    """The names from `solver.grids` are imported on first use, since few commands need them."""
    if name not in __all__:
        raise AttributeError(f"module 'solver' has no attribute {name!r}")
    from solver import grids

    return getattr(grids, name)
