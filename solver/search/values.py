"""What positions and guesses are worth: from the book, from memory or from a search."""

from functools import lru_cache

from solver.pool import Pool
from solver.position import Position
from solver.search import book
from solver.search.kernels import GUESS
from solver.search.root import UNLIMITED, leaves_large_group, price_opener
from solver.search.stages import Line, Ranking, search

WORTH_KEEPING = 50_000_000  # units of work; a reply that took less is soon found again


def best_lines(position: Position, *, sure: bool, budget: int, keep: int = 1) -> Ranking:
    """The best guesses, as `search` ranks them, and more if those are all slurs.

    With an `UNLIMITED` budget, or with weights, the book stays shut.
    """
    return _best_lines(position, sure, budget, keep, remember=True)


def _best_lines(position: Position, sure: bool, budget: int, keep: int, remember: bool) -> Ranking:
    even = position.weights is None
    if even and budget != UNLIMITED and (stored := book.look_up(position, sure=sure)):
        return stored
    if remember and even and len(position.moves) <= 1:
        ranking = _early_lines(position.pool, position.hard, position.moves, sure, budget, keep)
    else:
        ranking = search(position, sure=sure, budget=budget, keep=keep)
    if sum(position.pool.slurs[line.guess] for line in ranking.lines) == keep:
        return _best_lines(position, sure, budget, 4 * keep, remember)
    return ranking


def line_from(position: Position, guess: int, *, sure: bool, budget: int, keep: int = 1) -> Ranking:
    """The one line that starts with `guess`; proven if no play after that guess does better.

    The positions that it leads to share the budget: from the smallest up, each may use half of
    what is left, and the last all of it. Most need next to nothing, so the few hard ones get
    nearly all.
    """
    in_book = not position.moves and position.weights is None and budget != UNLIMITED
    if in_book and (stored := book.look_up_opener(position, guess, sure=sure)):
        return stored
    if not position.moves and budget == UNLIMITED and not leaves_large_group(position, guess):
        cost = price_opener(position, guess, sure=sure)
        return Ranking(() if cost is None else (Line(guess, *divmod(cost, GUESS)),), proven=True)
    total, losses, proven, replies = position.weight, 0, True, {}
    branches = sorted(position.branches(guess, position.candidates), key=lambda b: b[1].size)
    for following, _ in branches:
        if following.won:
            continue
        if following.over:
            lost = Line(guess, following.weight, following.weight)
            reply = Ranking(() if sure else (lost,), True)
        elif budget == UNLIMITED:
            reply = best_lines(following, sure=sure, budget=budget, keep=keep)
        else:
            share = budget if following is branches[-1][0] else budget // 2
            reply = _best_lines(following, sure, share, keep, remember=False)  # no share recurs
            budget -= reply.work
        if not reply.lines:
            return reply
        total, losses = total + reply.lines[0].total, losses + reply.lines[0].losses
        proven &= reply.proven
        if reply.work >= WORTH_KEEPING:
            replies[following.moves[-1][1]] = reply
    return Ranking((Line(guess, total, losses),), proven, replies=replies)


@lru_cache(maxsize=4096)
def _early_lines(
    pool: Pool, hard: bool, moves: tuple[tuple[int, int], ...], sure: bool, budget: int, keep: int
) -> Ranking:
    """The first two guesses take the longest and are asked for most, so they are remembered."""
    position = Position.start(pool, hard=hard)
    if moves:
        position = position.after(*moves[0])
    elif (opener := book.best_opener(pool, hard=hard, sure=sure)) is not None:
        return line_from(position, opener, sure=sure, budget=budget, keep=keep)
    return search(position, sure=sure, budget=budget, keep=keep)
