"""The best guess that a person might think of, where the best of all is a word like TRILD."""

import numpy as np
from numpy.typing import NDArray

from solver.pool import ANSWER, Pool
from solver.position import Position
from solver.search import Line, best_lines, search
from solver.search.book import best_opener, look_up

NEARLY_BEST = 0.1  # guesses; a word that is this close to the best is a good one
CHOICE_BUDGET = 40_000_000  # units of work for each search in `everyday_choice`
RARE = 50  # a SCOWL size. TUBER has it, and UNHIP is past it.
# By pool and hard mode: the best three of the 25 everyday words with the most patterns. In `nyt`'s
# hard mode, SLATE and TRACE are quicker but can lose, so it has the best three that cannot.
EVERYDAY_OPENERS = {
    ("nyt", False): ("trace", "slate", "crate"),
    ("nyt", True): ("least", "leapt", "plate"),
    ("classic", False): ("trace", "crate", "slate"),
    ("classic", True): ("trace", "least", "slate"),
}


def everyday_words(pool: Pool) -> NDArray[np.bool_]:
    """By word. The middling sizes hold forms like HALER, so there a word must be an answer too."""
    common = (pool.sizes <= 20) | (pool.sizes <= 40) & (pool.tiers == ANSWER)
    words: NDArray[np.bool_] = common & ~pool.slurs
    return words


def everyday_opener(pool: Pool, *, hard: bool) -> int | None:
    """The best one, for a bundled pool, where a search would take too long for a review."""
    return None if best_opener(pool) is None else pool.index(EVERYDAY_OPENERS[pool.name, hard][0])


def best_everyday(position: Position, budget: int) -> tuple[int, int] | None:
    """The best everyday guess and its total, with any word allowed after it."""
    among = everyday_words(position.pool)
    if position.candidates.size <= 2 or position.turns_left == 1:
        return None  # only a candidate will do, and the best guess is the most familiar of them
    lines = search(position, sure=False, budget=budget, among=among).lines
    return (lines[0].guess, lines[0].total) if lines else None


def everyday_choice(position: Position, best: Line) -> Line:
    """The best everyday guess, if it is nearly as good as `best` and as safe; or else `best`.

    Both are valued by the position's weights, if it has any.
    """
    everyday = everyday_words(position.pool)
    if everyday[best.guess] or position.candidates.size == 1:
        return best
    sure = not best.losses
    stored = None if position.weights else look_up(position, sure=sure)
    lines = [line for line in stored.lines if everyday[line.guess]] if stored else []
    if not lines:
        keep = 2 if position.candidates.size == 2 else 1  # of two, either may be the everyday one
        found = search(position, sure=sure, budget=CHOICE_BUDGET, keep=keep, among=everyday)
        lines = [line for line in found.lines if everyday[line.guess]]
    if not lines or lines[0].losses > best.losses:
        return best
    margin = NEARLY_BEST * position.weight
    if lines[0].total - best.total > margin:
        return best
    # A review goes by the mean score, which a gamble can lower once the turns may run out.
    if sure and lines[0].total > best.total and (position.hard or len(position.moves) > 1):
        boldest = best_lines(position, sure=False, budget=CHOICE_BUDGET).lines[0]
        if lines[0].total - boldest.total > margin:
            return best
    return lines[0]
