"""A Wordle grid that was pasted without its puzzle's number, told from other games and from art."""

import re

from bot.reading.shares.grids import SQUARES, colors_of, may_be_heading, tidy
from bot.reading.shares.quotes import without_quotes
from solver.feedback import ALL_GREEN, LENGTH, TURNS

_ROW = re.compile(rf"[{SQUARES}]{{{LENGTH}}}")
_PALETTES = ("🟩🟨⬛", "🟩🟨⬜", "🟧🟦⬛", "🟧🟦⬜")  # dark and light, then in high contrast
_WORDLE = re.compile(r"^\W{0,8}wordle\b", re.IGNORECASE | re.MULTILINE)
_SCORE = re.compile(r"^\W{0,8}([1-6x])/6\b", re.IGNORECASE | re.MULTILINE)
# A number, a link, a hashtag or a name such as Nerdle or Anti-Wordle.
_SIGN_OF_ANOTHER_GAME = re.compile(r"[\d#/]|\w\.\w|dle\b", re.IGNORECASE)


def is_unnumbered_grid(text: str) -> bool:
    """Whether a message is one finished game's grid, with at most a score and some talk."""
    lines = [line.strip() for line in without_quotes(tidy(text)).split("\n")]
    squares = [line for line in lines if _ROW.fullmatch(line)]
    if not 1 < len(squares) <= TURNS or "\n".join(squares) not in "\n".join(lines):
        return False
    if not any(set("".join(squares)) <= set(palette) for palette in _PALETTES):
        return False
    talk, names = _WORDLE.subn("", "\n".join(line for line in lines if line not in squares))
    talk, scores = _SCORE.subn("", talk)
    if colors_of(talk) or _SIGN_OF_ANOTHER_GAME.search(talk) or may_be_heading(talk):
        return False
    rows = list(map(colors_of, squares))
    if ALL_GREEN in rows[:-1] or any(sorted(row) == list("GGGGY") for row in rows):
        return False
    if names or scores:
        return rows[-1] == ALL_GREEN or len(rows) == TURNS
    # With nothing to say that it is a game, it has to be won, and not look like a drawing.
    return rows[-1] == ALL_GREEN and not _looks_drawn(rows[:-1])


def _looks_drawn(rows: list[str]) -> bool:
    """Whether some rows are symmetrical, and not merely all gray."""
    return all(row == row[::-1] for row in rows) and set("".join(rows)) != {"B"}
