"""The opening book: proven rankings that `scripts/make_book.py` stored, a file per pool and mode.

The first line is the pool's digest. Each other line is a position and its best lines:

    sure salet/BBBBB = courd/603 drony/604
    mean house/YBBYG = these/31/1

`sure` wins every game, and `mean` has the best mean score. A line is a guess, its total and its
lost games, if any. A position with no sure win has nothing after the equals sign.

A second file, from `scripts/value_openers.py`, has openers with their total and lost games at the
best mean score: `crane = 11260 0`.

A third, from `scripts/solve_blanks.py`, has what is left after a first row with no color. That
depends only on the opener's letters, so `sure ilsw` serves both SWILL and WILLS.
"""

from functools import lru_cache
from pathlib import Path
from typing import TextIO

from solver.pool import POOLS, Pool, load_pool
from solver.position import Position
from solver.search.stages import Line, Ranking

# That no opener does better, in either mode, is Alex Selby's result. `wordpar openers --prove`
# checks it.
BEST_OPENERS = {"classic": "salet", "nyt": "tarse"}
# In hard mode, a game may be worth losing for a better mean score. A slow test proves these.
BOLDEST_OPENERS = {"classic": "salet", "nyt": "salet"}


def best_opener(pool: Pool, *, hard: bool = False, sure: bool = True) -> int | None:
    """The best first guess, if it is known. It is only for the bundled pools."""
    openers = BOLDEST_OPENERS if hard and not sure else BEST_OPENERS
    bundled = pool.name in POOLS and pool is load_pool(pool.name)
    return pool.index(openers[pool.name]) if bundled else None


def look_up(position: Position, *, sure: bool) -> Ranking | None:
    """The stored ranking of a position, if there is one."""
    pool = position.pool
    text = _entries(pool, book_path(pool, hard=position.hard)).get(_heading(_rows(position), sure))
    if text is None and (letters := blank_letters(position)):
        text = _entries(pool, blanks_path(pool, hard=position.hard)).get(_heading(letters, sure))
    if text is None:
        return None
    fields = (line.split("/") for line in text.split())
    return Ranking(tuple(Line(pool.index(word), *map(int, rest)) for word, *rest in fields), True)


def look_up_opener(start: Position, guess: int, *, sure: bool) -> Ranking | None:
    """The stored value of a first guess. Play that loses no game is the best sure win too."""
    text = _entries(start.pool, openers_path(start.pool, hard=start.hard)).get(
        start.pool.words[guess]
    )
    if text is None:
        return None
    line = Line(guess, *map(int, text.split()))
    return None if sure and line.losses else Ranking((line,), True)


def blank_letters(position: Position) -> str:
    """The letters that are ruled out, if the only row so far has no color."""
    if len(position.history) != 1:
        return ""
    ((word, colors),) = position.history
    return "".join(sorted(set(word))) if set(colors) == {"B"} else ""


def entry(position: Position, ranking: Ranking, *, sure: bool, name: str = "") -> str:
    """A position as a line of the book, under `name` or else its rows."""
    words = position.pool.words
    lines = (
        f"{words[line.guess]}/{line.total}" + (f"/{line.losses}" if line.losses else "")
        for line in ranking.lines
    )
    return " ".join([_heading(name or _rows(position), sure), "=", *lines])


@lru_cache(maxsize=16)
def book_path(pool: Pool, *, hard: bool) -> Path:
    return Path(__file__).parent / "books" / f"{pool.name}-{'hard' if hard else 'normal'}.txt"


@lru_cache(maxsize=16)
def openers_path(pool: Pool, *, hard: bool) -> Path:
    path = book_path(pool, hard=hard)
    return path.with_stem(f"{path.stem}-openers")


@lru_cache(maxsize=16)
def blanks_path(pool: Pool, *, hard: bool) -> Path:
    path = book_path(pool, hard=hard)
    return path.with_stem(f"{path.stem}-blanks")


def open_to_add(pool: Pool, path: Path) -> TextIO:
    """A book that is written a line at a time. One for other word lists is begun again."""
    if not path.is_file() or not path.read_text(encoding="ascii").startswith(pool.digest):
        path.write_text(f"{pool.digest}\n", encoding="ascii")
    return path.open("a", buffering=1, encoding="ascii")


def _rows(position: Position) -> str:
    return " ".join(map("/".join, position.history))


def _heading(name: str, sure: bool) -> str:
    return f"{'sure' if sure else 'mean'} {name}".rstrip()


@lru_cache(maxsize=16)
def _entries(pool: Pool, path: Path) -> dict[str, str]:
    """A book for other word lists would give wrong proofs, so it counts as empty."""
    if pool.name not in POOLS or not path.is_file():
        return {}
    digest, *lines = path.read_text(encoding="ascii").splitlines()
    return dict(line.split(" =") for line in lines) if digest == pool.digest else {}
