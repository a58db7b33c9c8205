"""Measuring and writing a line of text, which may need several fonts. Lengths are pixels."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.charts import fonts

Align = Literal["left", "center", "right"]
Direction = Literal["ltr", "rtl"]


class _Piece(NamedTuple):
    """Part of a line that Pillow can draw in one go."""

    text: str
    file: Path
    direction: Direction | None  # None leaves it to Pillow
    width: float


def width(text: str, size: float, bold: bool = False) -> float:
    return sum(piece.width for piece in _pieces(text, size, bold))


def write(
    picture: Image.Image,
    x: float,
    baseline: float,
    text: str,
    color: str,
    size: float,
    align: Align = "left",
    bold: bool = False,
) -> float:
    """Write `text`, and return where its right end is."""
    pieces, pen = _pieces(text, size, bold), ImageDraw.Draw(picture)
    x -= {"left": 0, "center": 0.5, "right": 1}[align] * sum(piece.width for piece in pieces)
    for piece in pieces:
        place = round(x), round(baseline)  # whole pixels keep the letters sharp
        font = _font(piece.file, size)
        pen.text(place, piece.text, color, font, "ls", direction=piece.direction)
        x += piece.width
    return x


@lru_cache(maxsize=512)
def _pieces(text: str, size: float, bold: bool) -> list[_Piece]:
    """`text` in pieces of one font each, from left to right."""
    if not fonts.CAN_SHAPE:  # Pillow would draw a joiner like any other character
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    files = fonts.fonts_for(text, bold)
    if len(set(files)) <= 1:
        return [_piece(text, file, size, None) for file in files[:1]]
    overall, directions = _directions(text)
    stretches = []
    for direction, places in groupby(range(len(text)), key=directions.__getitem__):
        told = direction if fonts.CAN_SHAPE else None
        pieces = [
            _piece("".join(text[place] for place in run), file, size, told)
            for file, run in groupby(places, key=files.__getitem__)
        ]
        stretches.append(pieces[::-1] if direction == "rtl" else pieces)
    if overall == "rtl":
        stretches.reverse()
    return [piece for pieces in stretches for piece in pieces]


def _piece(text: str, file: Path, size: float, direction: Direction | None) -> _Piece:
    return _Piece(text, file, direction, _font(file, size).getlength(text, direction=direction))


def _directions(text: str) -> tuple[Direction, list[Direction]]:
    """Which way the line runs, and which way each character does.

    This is the part of Unicode's bidirectional algorithm that a name without controls needs.
    Pillow applies all of it, but only within one font.
    """
    of_letters: dict[str, Direction] = {"L": "ltr", "R": "rtl", "AL": "rtl"}
    kinds = [unicodedata.bidirectional(char) for char in text]
    overall: Direction = next((of_letters[kind] for kind in kinds if kind in of_letters), "ltr")
    last_letter = overall
    firm: list[Direction | None] = []  # None for spaces and punctuation
    for kind in kinds:
        last_letter = of_letters.get(kind, last_letter)
        if kind in of_letters or kind == "EN":  # digits go with the letters before them
            firm.append(last_letter)
        elif kind in ("NSM", "BN", "ET") and firm:  # accents, joiners and the likes of %
            firm.append(firm[-1])
        else:
            firm.append("rtl" if kind == "AN" else None)

    directions: list[Direction] = []
    open_brackets: list[Direction] = []
    for place, char in enumerate(text):
        before = directions[-1] if directions else overall
        after = next((direction for direction in firm[place:] if direction), overall)
        if unicodedata.category(char) == "Pe" and open_brackets:
            directions.append(open_brackets.pop())
        else:
            directions.append(firm[place] or (before if before == after else overall))
        if unicodedata.category(char) == "Ps":
            open_brackets.append(directions[-1])
    return overall, directions


@lru_cache(maxsize=16)
def _font(file: Path, size: float) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.RAQM if fonts.CAN_SHAPE else ImageFont.Layout.BASIC
    return ImageFont.FreeTypeFont(file, size, layout_engine=layout)
