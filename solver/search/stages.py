"""One position, searched ever more widely until there is a proof or the budget is spent."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from solver.feedback import TURNS
from solver.pool import Pool, Words
from solver.position import Position
from solver.search import kernels
from solver.search.features import features_of, rule_bits
from solver.search.kernels import COLUMNS, GUESS, NEVER, TRUNCATED, WORK_LEFT, Ints, Search
from solver.table import score_by_answer

UNLIMITED = 1 << 62
WIDTHS = (2, 12, COLUMNS)  # guesses tried at each node, stage by stage; the last is all of them
MAX_CACHE_BITS = 20  # 16 MB


@dataclass(frozen=True)
class Line:
    """A guess, and how play goes from it on. Both figures are sums over the candidates."""

    guess: int
    total: int  # further guesses, and one more for each lost game
    losses: int = 0


@dataclass(frozen=True)
class Ranking:
    lines: tuple[Line, ...]  # best first; none if a sure win was asked for and not found
    proven: bool  # nothing does better than the first line, or there is no sure win


def search(position: Position, *, sure: bool, budget: int = UNLIMITED, keep: int = 1) -> Ranking:
    """The `keep` best guesses: of those that win every game if `sure`, and else by mean score.

    Each search has a cache of its own, so the same question always gets the same answer. The first
    stage is not held to the budget, so that there is an answer at all. A game that is already lost
    is played on as if it had all its turns left.
    """
    size = position.candidates.size
    turns = position.turns_left if position.turns_left > 0 else TURNS
    if size <= 2 or turns == 1:
        losses = size - 1 if turns == 1 else 0
        words = _best_liked_first(position, position.candidates)[: 0 if sure and losses else keep]
        return Ranking(tuple(Line(int(word), 2 * size - 1, losses) for word in words), True)
    root = _Root(position, turns, sure)
    costs: dict[int, int] = {}  # by liking
    best: list[int] = []
    for width in WIDTHS:
        ceiling = best[-1] + 1 if len(best) == keep else NEVER * COLUMNS
        first = width == WIDTHS[0]
        found, work, proven = root.rank(width, UNLIMITED if first else budget, ceiling, keep)
        for key in found:
            cost, liking = divmod(key, COLUMNS)
            costs[liking] = min(cost, costs.get(liking, NEVER))
        best = sorted(cost * COLUMNS + liking for liking, cost in costs.items())[:keep]
        budget -= work
        if proven or budget <= 0:
            break
    return Ranking(tuple(root.line(key) for key in best), proven)


class _Root:
    """The position that was asked about, with a column for every legal guess."""

    def __init__(self, position: Position, turns: int, sure: bool) -> None:
        pool, size = position.pool, position.candidates.size
        loss = NEVER if sure else GUESS + 1
        cache, meter = np.zeros(0, kernels.ENTRY), np.zeros(2, np.int64)
        self.search = Search(*_constants(pool), position.hard, loss, 0, cache, meter)
        others = np.setdiff1d(position.legal, position.candidates, assume_unique=True)
        words = np.concatenate([position.candidates, others])
        stand_ins = kernels.find_stand_ins(self.search, words, size)
        # Deeper nodes use only the guesses that have no stand-in, so those go first.
        spare = stand_ins != np.arange(words.size)
        moved = np.argsort(spare, kind="stable")
        words, self.stand_ins = words[moved], _inverse(moved)[stand_ins[moved]]
        needed = words.size - int(spare.sum())
        self.node = kernels.new_node(self.search, words, size, needed, turns)
        score_by_answer(pool.columns(words), self.node.table)
        keys, self.floors, _ = kernels.survey(self.search, self.node, self.node.legal, NEVER)
        self.floors[needed : words.size] = 0
        self.order = np.concatenate([np.sort(keys) % COLUMNS, np.arange(needed, words.size)])
        self.liked = _best_liked_first(position, pool.everything)
        self.likings = _inverse(self.liked)[words]

    def rank(self, width: int, budget: int, ceiling: int, keep: int) -> tuple[list[int], int, bool]:
        """One stage: the best keys under `ceiling`, the work done, and whether nothing was cut."""
        bits = min(
            2 * self.node.rows.size.bit_length() + (4 if width == COLUMNS else 0), MAX_CACHE_BITS
        )
        meter = np.array([budget, 0], np.int64)
        cache = np.zeros(1 << bits, kernels.ENTRY)
        stage = self.search._replace(width=width, cache=cache, meter=meter)
        best = np.full(keep, ceiling, np.int64)
        floors = self.floors.copy()
        kernels.rank(stage, self.node, self.order, floors, self.stand_ins, self.likings, best)
        return best[best < ceiling].tolist(), budget - int(meter[WORK_LEFT]), not meter[TRUNCATED]

    def line(self, key: int) -> Line:
        cost, liking = divmod(key, COLUMNS)
        return Line(int(self.liked[liking]), *divmod(cost, GUESS))


def _best_liked_first(position: Position, words: Words) -> Words:
    """The order among equals: candidates, then familiar words, and slurs last of all."""
    pool = position.pool
    dislike = pool.sizes[words] + np.uint16(128) * ~np.isin(
        words, position.candidates, kind="table"
    )
    dislike += np.uint16(256) * pool.slurs[words]
    return words[np.argsort(dislike, kind="stable")]


def _inverse(permutation: Words) -> Words:
    inverse = np.empty_like(permutation)
    inverse[permutation] = np.arange(permutation.size)
    return inverse


@lru_cache(maxsize=4)
def _constants(pool: Pool) -> tuple[NDArray[np.uint16], Ints, Ints]:
    salts = np.random.default_rng(0).integers(-(2**63), 2**63, len(pool.words), np.int64)
    return features_of(pool.letters), salts, rule_bits()
