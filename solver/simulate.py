"""Strategies playing whole games."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from statistics import fmean

import numpy as np
from numpy.random import Generator

from solver.feedback import FAILURE
from solver.forecasting import MOST_PUZZLES, Forecast, PastAnswers, learn_from
from solver.pool import Pool, PoolLike, load_pool, masked
from solver.position import Position
from solver.strategies import Strategy, StrategyLike, find_strategy
from solver.strategies.forecast import ForecastStrategy
from solver.strategies.optimal import Optimal

GAMES_OF_CHANCE = 100


@dataclass(frozen=True)
class Run:
    """What a strategy takes on one word."""

    guesses: float  # a failure is 7; a mean for strategies with chance in them
    words: tuple[str, ...]  # one game, played to the end, with slurs masked


def seeded(*names: str) -> Generator:
    """A generator that depends on nothing but `names`, so that results never change."""
    digest = hashlib.sha256(" ".join(names).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest[:8]))


def play(
    strategy: Strategy,
    start: Position,
    answer: int,
    rng: Generator,
    against: Callable[[Position, int, int], Position] = Position.against,
) -> list[int]:
    """The guesses of one game, played to the end even past the sixth."""
    position = start
    while not position.won:
        # A forecast is for one day, so its guesses are not worth the memory that would keep them.
        if strategy.about.has_chance or isinstance(strategy, ForecastStrategy):
            guess = strategy.choose(position, rng).guess
        else:
            guess = _fixed_guess(strategy, start.pool, start.hard, start.polite, position.moves)
        position = against(position, guess, answer)
    return [guess for guess, _ in position.moves]


def run_strategy(
    key: StrategyLike,
    word: str,
    *,
    pool: PoolLike = "nyt",
    hard: bool = False,
    games_of_chance: int = GAMES_OF_CHANCE,
) -> Run:
    """How one strategy does when the answer is `word`."""
    strategy, start = find_strategy(key), Position.start(load_pool(pool), hard=hard)
    answer = start.pool.index(word)
    rng = seeded(strategy.about.key, start.pool.words[answer])
    count = games_of_chance if strategy.about.has_chance else 1
    against = cache(Position.against)  # games on one word pass through the same positions
    games = [play(strategy, start, answer, rng, against) for _ in range(count)]
    mean = fmean(min(len(game), FAILURE) for game in games)
    return Run(mean, tuple(masked(start.pool.words[guess]) for guess in games[0]))


def run_forecast(
    word: str, past_answers: PastAnswers, *, hard: bool = False, before: int = MOST_PUZZLES
) -> Run:
    """How `forecast` does when the answer is `word`, and it knows the answers `before` a puzzle."""
    return run_strategy(forecast_player(learn_from(past_answers).before(before)), word, hard=hard)


def forecast_player(forecast: Forecast, *, exhaustive: bool = False) -> ForecastStrategy:
    """`forecast` as it plays whole games, where nobody sees its runners-up."""
    return ForecastStrategy(forecast, Optimal(exhaustive, terse=True))


@lru_cache(maxsize=8192)
def _fixed_guess(
    strategy: Strategy, pool: Pool, hard: bool, polite: bool, moves: tuple[tuple[int, int], ...]
) -> int:
    """Keyed by the moves, since a position would keep its arrays alive: up to 400 kB each."""
    position = Position.start(pool, hard=hard, polite=polite)
    for move in moves:
        position = position.after(*move)
    return strategy.choose(position, seeded()).guess
