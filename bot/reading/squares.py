"""The many ways in which chat apps spell a colored square, brought down to one."""

import re

from solver.feedback import COLOR_OF

SQUARES = "🟩🟧🟨🟦⬛⬜"

# Variation selectors, zero-width characters and direction marks.
INVISIBLE = re.compile("[\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")

_SQUARE_NAMED = {
    "green": "🟩",
    "orange": "🟧",
    "yellow": "🟨",
    "blue": "🟦",
    "black": "⬛",
    "white": "⬜",
    "gray": "⬛",
    "grey": "⬛",
}
_COLOR = "|".join(_SQUARE_NAMED)
# Discord's :green_square:, Slack's :large_green_square:, and letter tiles such as <:agreen:123>.
_SHORTCODE = re.compile(
    rf"(?:<a?)?:(?:(?:large_)?({_COLOR})(?:_large|_medium|_small)?_square|[a-z]_?({_COLOR})):"
    r"(?:\d{1,20}>)?",
    re.IGNORECASE | re.ASCII,
)
_SMALL_GRAY = re.compile("[◼◻◾◽▪▫]")


def tidy(text: str) -> str:
    """`text` with standard squares, and without spoiler bars or invisible characters."""
    text = INVISIBLE.sub("", text).replace("||", "").replace("\\_", "_")
    text = _SHORTCODE.sub(lambda code: _SQUARE_NAMED[(code[1] or code[2]).lower()], text)
    return _SMALL_GRAY.sub("⬛", text)


def colors_of(text: str) -> str:
    """G, Y or B for each square in `text`."""
    return "".join(COLOR_OF[char] for char in text if char in SQUARES)
