"""Second guesses to learn: the best everyday word after each of an opener's commonest rows."""

from dataclasses import dataclass
from functools import lru_cache

from solver.errors import SolverError
from solver.everyday import everyday_words
from solver.pool import Pool, PoolLike, load_pool, masked
from solver.position import Position
from solver.search import best_lines, search
from solver.search.book import look_up

TOP = 12  # rows, which are few enough to keep on a phone
BUDGET = 100_000_000  # units of work for a row
# A row gets one budget for every so many candidates. A common row is the hardest to search, and
# a poor word for it costs the most.
CANDIDATES_PER_BUDGET = 200


@dataclass(frozen=True)
class SecondGuess:
    """What to play when the opener gets these colors."""

    colors: str
    chance: float  # of getting them
    guess: str


def second_guesses(
    opener: str, *, pool: PoolLike = "nyt", hard: bool = False, top: int = TOP
) -> tuple[SecondGuess, ...]:
    """An everyday word for each of the opener's `top` commonest rows, the commonest first.

    Every answer counts as equally likely, so the list stays the same from day to day.
    """
    if not isinstance(top, int) or top < 1:
        raise SolverError("`top` is how many rows to list. Give a whole number from 1 up.")
    pool = load_pool(pool)
    branches = Position.start(pool, hard=hard).branches(pool.index(opener), pool.answers)
    rows = [(position, answers.size) for position, answers in branches if not position.won]
    rows.sort(key=lambda row: -row[1])
    return tuple(
        SecondGuess(
            colors=position.history[0][1],
            chance=answers / pool.answers.size,
            guess=masked(pool.words[_reply(pool, hard, position.moves[0])]),
        )
        for position, answers in rows[:top]
    )


@lru_cache(maxsize=8192)
def _reply(pool: Pool, hard: bool, move: tuple[int, int]) -> int:
    """The best everyday guess after one row. If the rules allow none, the best of any."""
    position, everyday = Position.start(pool, hard=hard).after(*move), everyday_words(pool)
    budget = BUDGET * max(1, position.candidates.size // CANDIDATES_PER_BUDGET)
    stored = look_up(position, sure=False)
    lines = [line for line in stored.lines if everyday[line.guess]] if stored else []
    if not lines:  # of two candidates, either may be the everyday one
        keep = 2 if position.candidates.size == 2 else 1
        found = search(position, sure=False, budget=budget, keep=keep, among=everyday)
        lines = [line for line in found.lines if everyday[line.guess]]
    if lines:
        return lines[0].guess
    best = best_lines(position, sure=False, budget=budget).lines
    return min(best, key=lambda line: bool(pool.slurs[line.guess])).guess
