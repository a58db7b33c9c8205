"""What a grid tells without its letters. docs/methods.md has the method."""

from solver.grids.answers import CONFIDENT, likely_answers, word_fits
from solver.grids.habits import Habit
from solver.grids.reviews import GridReview, likely_guesses, review_grid

__all__ = [
    "CONFIDENT",
    "GridReview",
    "Habit",
    "likely_answers",
    "likely_guesses",
    "review_grid",
    "word_fits",
]
