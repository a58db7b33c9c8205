"""The `forecast` strategy: exact search, with each candidate weighed by its chance."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from solver.forecasting import Forecast
from solver.pool import Pool
from solver.position import Position
from solver.search.book import best_opener
from solver.search.kernels import GUESS
from solver.strategies.base import About, Choice, percent
from solver.strategies.optimal import Optimal

BEATS_OPTIMAL = (
    "Optimal treats every word as equally likely, and forecast beats it by knowing that past "
    "answers seldom return."
)
OPENING = (
    "No opener is better when every word is equally likely. Later hints allow for past answers, "
    "which seldom return."
)
LAG = 3  # on a board it plays puzzle n with the answers up to n - LAG, which have ended everywhere
HEAVIEST = 255  # the weight of the likeliest candidate
FEW_ANSWERS = 1000  # with fewer, most of the used words pass for fresh ones


@dataclass(frozen=True)
class ForecastStrategy:
    forecast: Forecast
    search: Optimal

    about = About(
        "forecast",
        "Learns from past answers which words are likely now, and searches for the fewest "
        "guesses on average with those chances.",
        revision=2,
    )

    def choose(self, position: Position, rng: Generator) -> Choice:
        if not position.moves and (opener := best_opener(position.pool)) is not None:
            choice = Choice(opener, OPENING)
        elif len(position.moves) == 1 and not self.search.terse:
            choice = _second(self, position.pool, position.hard, position.polite, *position.moves)
        else:
            choice = self.think(position)
        return replace(choice, why=f"{choice.why} {self.caveat()}".strip())

    def think(self, position: Position) -> Choice:
        words, choice = position.candidates, self.search.best(self.weigh(position))
        if words.size > 1 and choice.guess in words:
            chances = self.forecast.chances_in(position.pool, words)
            chance = percent(chances[words.searchsorted(choice.guess)] / chances.sum())
            return replace(choice, why=f"Its chance to be the word is {chance}. {choice.why}")
        return choice

    def weigh(self, position: Position) -> Position:
        """The same position, with the chances as whole weights. No candidate gets less than 1."""
        words = position.candidates
        chances = self.forecast.chances_in(position.pool, words)
        scale = min(HEAVIEST / chances.max(), (GUESS - 1 - words.size) / chances.sum())
        return position.weighted(words, np.maximum(np.rint(chances * scale), 1).astype(np.int64))

    def caveat(self, subject: str = "It") -> str:
        """A sentence if it has little to go by, and else nothing."""
        known = self.forecast.answers.size
        if known >= FEW_ANSWERS:
            return ""
        if not known:
            return f"{subject} has no past answers to go by, so it only favors familiar words."
        return f"{subject} has only {known} of the past answers to go by, so its chances are rough."


@lru_cache(maxsize=1024)
def _second(
    strategy: ForecastStrategy, pool: Pool, hard: bool, polite: bool, move: tuple[int, int]
) -> Choice:
    """A hint on the second guess takes the longest and is asked for most, so it is remembered."""
    return strategy.think(Position.start(pool, hard=hard, polite=polite).after(*move))
