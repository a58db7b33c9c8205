"""The words of a game, from the two pastes that spell them out: `/status` and Scoredle."""

import re
from collections.abc import Iterator, Sequence

from bot.reading.shares.grids import INVISIBLE, colors_of, tidy
from solver.feedback import ALL_GREEN, LENGTH, score_guess

Row = tuple[str, str]  # a word, or "", and its colors

# The Wordle app's `/status` draws each letter as an emoji, such as :sgrey: or <:egreen:123>.
_LETTER_TILE = re.compile(
    r":([a-z])_?(?:green|orange|yellow|blue|black|white|gr[ae]y):", re.IGNORECASE | re.ASCII
)
_SCOREDLE = re.compile("scoredle", re.IGNORECASE)
_WORD = re.compile(rf"\b[A-Za-z]{{{LENGTH}}}\b")


def spelled_out(text: str, grid: Sequence[str]) -> tuple[str, ...]:
    """The word of each of a grid's rows, or "" where one is missing. Empty if there are none."""
    for rows in (list(_letter_tiles(text)), list(_scoredle_rows(text))):
        for start in range(len(rows) - len(grid) + 1):
            game = rows[start : start + len(grid)]
            if [colors for _, colors in game] == list(grid) and _words_fit(game):
                return tuple(word for word, _ in game)
    return ()


def _letter_tiles(text: str) -> Iterator[Row]:
    tiles = list(_LETTER_TILE.finditer(INVISIBLE.sub("", text).replace("\\_", "_")))
    for start in range(0, len(tiles), LENGTH):
        row = tiles[start : start + LENGTH]
        word = "".join(tile[1] for tile in row).lower()
        yield word, colors_of(tidy("".join(tile[0] for tile in row)))


def _scoredle_rows(text: str) -> Iterator[Row]:
    heading = _SCOREDLE.search(text)
    for line in tidy(text[heading.end() :]).split("\n") if heading else ():
        if len(colors := colors_of(line)) == LENGTH:
            word = _WORD.search(line)
            yield word[0].lower() if word else "", colors


def _words_fit(game: Sequence[Row]) -> bool:
    """Whether they give their colors. Without the winning word, that is left to the review."""
    answer, last_colors = game[-1]
    if not answer or last_colors != ALL_GREEN:
        return any(word for word, _ in game)
    return all(score_guess(word, answer) == colors for word, colors in game if word)
