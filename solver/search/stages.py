"""One position, searched ever more widely until there is a proof or the budget is spent."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from solver.feedback import TURNS
from solver.position import Position
from solver.search.kernels import GUESS, NEVER, PLACES
from solver.search.root import FEW, UNLIMITED, Root, lay_out, likings

WIDTHS = (2, 12, 50, PLACES)  # guesses tried at each node, stage by stage; the last is all of them
CHEAP = 1 / 32  # of the budget


@dataclass(frozen=True)
class Line:
    """A guess, and how play goes from it on. Both are sums over the candidates, by weight."""

    guess: int
    total: int  # further guesses, and one more for each lost game
    losses: int = 0


@dataclass(frozen=True)
class Ranking:
    lines: tuple[Line, ...]  # best first; none if a sure win was asked for and not found
    proven: bool  # no guess does better than the first; with no lines, there is no sure win
    work: int = field(default=0, compare=False)  # what it took of the budget
    # Of one guess that was valued: the best replies that were long in the finding, by pattern.
    replies: dict[int, "Ranking"] = field(default_factory=dict, compare=False)


def search(
    position: Position,
    *,
    sure: bool,
    budget: int = UNLIMITED,
    keep: int = 1,
    among: NDArray[np.bool_] | None = None,
) -> Ranking:
    """The `keep` best guesses: of those that win every game if `sure`, and else by mean score.

    Each search has a cache of its own, so the same question always gets the same answer. A game
    that is already lost is played on as if it had all its turns left.

    `among` says of each word whether it may be the first guess, unless there is only guessing left.
    """
    candidates, size = position.candidates, position.candidates.size
    turns = position.turns_left if position.turns_left > 0 else TURNS
    if size <= 2 or turns == 1:
        lines = _heaviest(position, keep, last=turns == 1)
        return Ranking(() if sure and lines[0].losses else lines, proven=True)
    plain = position.weights is None and not position.pool.slurs[candidates].any()
    if keep == 1 and size <= FEW and plain and among is None:
        # A guess that is no candidate takes two guesses for each at best, and loses a tie.
        root = lay_out(position, candidates[:0], turns, sure=sure)
        if found := root.run(PLACES, UNLIMITED, (2 * size * GUESS + 1) * PLACES, keep).keys:
            return Ranking((_line(root, found[0]),), proven=True)
    is_other = np.ones(position.legal.size, np.bool_)
    is_other[position.legal.searchsorted(candidates)] = False
    root = lay_out(position, position.legal[is_other], turns, sure=sure)
    if among is not None:
        root = replace(root, order=root.order[among[root.node.sheet.words[root.order]]])
    widths = WIDTHS[-1:] if budget == UNLIMITED and keep == 1 else WIDTHS
    return _widen(root, widths, budget, keep)


def _heaviest(position: Position, keep: int, *, last: bool) -> tuple[Line, ...]:
    """With two candidates or one turn, there is nothing to do but to try the likeliest."""
    words, weights = position.candidates, position.candidate_weights
    order = np.lexsort((likings(position.pool, words, words.size), -weights))[:keep]
    return tuple(
        Line(word, 2 * position.weight - own, position.weight - own if last else 0)
        for word, own in zip(words[order].tolist(), weights[order].tolist(), strict=True)
    )


def _widen(root: Root, widths: tuple[int, ...], budget: int, keep: int) -> Ranking:
    """Each stage only looks for what matches or beats the findings of those before it."""
    best: list[int] = []
    work = root.work
    for width in widths:
        # The narrowest stage always runs to its end, so that there is an answer at all.
        allowed = UNLIMITED if width == WIDTHS[0] else budget - work
        # The widest only has to prove the best guess, which is far less work than ranking more.
        # So does the stage before it, in a position whose proof may take most of the budget.
        best_only = width == WIDTHS[-1] or (width == WIDTHS[-2] and work > budget * CHEAP)
        places = 1 if best_only else keep
        ceiling = best[places - 1] + 1 if len(best) >= places else NEVER * PLACES
        stage = root.run(width, allowed, ceiling, places)
        lowest = {key % PLACES: key for key in sorted(best + stage.keys, reverse=True)}
        best, work = sorted(lowest.values())[:keep], work + stage.work
        if stage.complete or work >= budget:
            break
    return Ranking(tuple(_line(root, key) for key in best), stage.complete, work)


def _line(root: Root, key: int) -> Line:
    cost, liking = divmod(key, PLACES)
    return Line(root.word(liking), *divmod(cost, GUESS))
