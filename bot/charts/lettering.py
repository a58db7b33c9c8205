"""Measuring and writing a line of text with HarfBuzz, in any script. Lengths are pixels."""

from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

import uharfbuzz
from PIL import Image

from bot.charts import bidi, fonts

Align = Literal["left", "center", "right"]

# A half-covered pixel looks less than half as bright, which would thin light text on a dark ground.
_BRIGHTENED = bytes(round(255 * (covered / 255) ** 0.7) for covered in range(256))


class _Run(NamedTuple):
    """Part of a line that has one font, direction and script."""

    start: int
    length: int
    file: Path
    level: int  # odd if it runs from right to left
    script: str | None


class _Glyph(NamedTuple):
    """A shape in a font, and its place in a line of size 1, rightward and upward."""

    file: Path
    number: int
    x: float
    y: float


class _Line(NamedTuple):
    glyphs: list[_Glyph]
    width: float  # at size 1


def width(text: str, size: float, bold: bool = False) -> float:
    return size * _line(text, bold).width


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
    line, pen = _line(text, bold), uharfbuzz.RasterDraw()
    x -= {"left": 0, "center": 0.5, "right": 1}[align] * size * line.width
    for glyph in line.glyphs:
        font = _font(glyph.file)
        scale = size / font.face.upem
        place = round(x) + size * glyph.x, round(baseline) - size * glyph.y
        pen.transform = (scale, 0, 0, -scale, *place)
        pen.draw_glyph(font, glyph.number)
    ink = pen.render()
    left, top, columns, rows, stride = ink.extents
    if columns and rows:
        pixels = ink.buffer.translate(_BRIGHTENED)
        mask = Image.frombuffer("L", (columns, rows), pixels, "raw", "L", stride, 1)
        picture.paste(color, (left, top), mask)
    return x + size * line.width


@lru_cache(maxsize=256)
def _line(text: str, bold: bool) -> _Line:
    glyphs, x = [], 0.0
    for run in _runs(text, bold):
        font, buffer = _font(run.file), uharfbuzz.Buffer()
        buffer.add_str(text, run.start, run.length)  # the rest tells it which letters join
        buffer.direction = "rtl" if run.level % 2 else "ltr"
        buffer.script = run.script or "Latn"
        uharfbuzz.shape(font, buffer)
        em = font.face.upem
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            offset = x + place.x_offset / em, place.y_offset / em
            glyphs.append(_Glyph(run.file, glyph.codepoint, *offset))
            x += place.x_advance / em
    return _Line(glyphs, x)


def _runs(text: str, bold: bool) -> list[_Run]:
    """The runs from left to right. There are none if some character has no font."""
    runs, start = [], 0
    kinds = zip(fonts.fonts_for(text, bold), bidi.levels(text), _scripts(text), strict=False)
    for kind, chars in groupby(kinds):
        runs.append(_Run(start, len(list(chars)), *kind))
        start += runs[-1].length
    return [runs[place] for place in bidi.left_to_right([run.level for run in runs])]


def _scripts(text: str) -> list[str | None]:
    """Each character's script. Spaces, digits and accents go with the letters before them."""
    scripts = [_first_script(text)]
    for char in text:
        scripts.append(_first_script(char) or scripts[-1])
    return scripts[1:]


def _first_script(text: str) -> str | None:
    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script


_font = lru_cache(maxsize=16)(fonts.load)  # never altered, so threads can share one
