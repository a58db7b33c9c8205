"""Write the opening books in solver/search/books, by search alone. It takes about six minutes.

After a change to the word lists, run this, then solve_blanks.py, and then value_openers.py.

Usage: python scripts/make_book.py [POOL]...
"""

import sys
from collections.abc import Iterator

from solver.par import OPENERS
from solver.pool import POOLS, load_pool
from solver.position import Position
from solver.search import UNLIMITED, best_lines, book
from solver.search.stages import search
from solver.strategies.base import RUNNERS_UP

POPULAR = sorted({*OPENERS, *book.BEST_OPENERS.values(), "crate", "soare"})
KEEP = 1 + RUNNERS_UP
QUICK = 10_000_000  # a reply that is proven with this little work is not worth storing
PATIENCE = 30_000_000_000  # and one that takes more than this is left out


def open_positions(position: Position, guess: int) -> Iterator[Position]:
    """The positions after `guess` in which there is something to decide."""
    return (after for after, left in position.branches(guess, position.candidates) if left.size > 2)


def tree(position: Position) -> Iterator[str]:
    """Every position of optimal play from here on."""
    ranking = best_lines(position, sure=True, budget=UNLIMITED, keep=KEEP)
    yield book.entry(position, ranking, sure=True)
    for following in open_positions(position, ranking.lines[0].guess):
        yield from tree(following)


def replies(start: Position, opener: str) -> Iterator[str]:
    """The second guesses after `opener` that take a while to prove."""
    for position in open_positions(start, start.pool.index(opener)):
        for sure in (True, False):
            if not search(position, sure=sure, budget=QUICK).proven:
                ranking = search(position, sure=sure, budget=PATIENCE, keep=KEEP)
                if ranking.proven:
                    yield book.entry(position, ranking, sure=sure)


def write_book(start: Position) -> None:
    baseline = best_lines(start, sure=False, budget=UNLIMITED)
    entries = {book.entry(start, baseline, sure=False), *tree(start)}
    for opener in (word for word in POPULAR if word in start.pool):
        print(start.pool.name, "hard" if start.hard else "normal", opener, flush=True)
        entries.update(replies(start, opener))
    path = book.book_path(start.pool, hard=start.hard)
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join([start.pool.digest, *sorted(entries), ""]), encoding="ascii")


if __name__ == "__main__":
    for name in sys.argv[1:] or POOLS:
        for hard in (False, True):
            write_book(Position.start(load_pool(name), hard=hard))
