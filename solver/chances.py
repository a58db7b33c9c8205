"""The forecast, for a person: each candidate's chance."""

from dataclasses import dataclass

from solver.clues import History
from solver.forecasting import PastAnswers, learn_from
from solver.pool import PoolLike, load_pool
from solver.position import Position
from solver.strategies.base import percent

__all__ = ["Chance", "candidate_chances", "percent"]


@dataclass(frozen=True)
class Chance:
    word: str
    chance: float  # of being the answer, among the candidates
    puzzle: int | None  # the last one that it was the answer to


def candidate_chances(
    history: History, past_answers: PastAnswers, *, pool: PoolLike = "nyt"
) -> tuple[Chance, ...]:
    """The candidates after `history`, the likeliest first."""
    forecast, position = learn_from(past_answers), Position.of(load_pool(pool), history)
    chances = forecast.chances_in(position.pool, position.candidates)
    order = (-chances).argsort(kind="stable")
    words = (position.pool.words[word] for word in position.candidates[order])
    shares = (chances[order] / chances.sum()).tolist()
    return tuple(
        Chance(word, share, forecast.last_used.get(word))
        for word, share in zip(words, shares, strict=True)
    )
