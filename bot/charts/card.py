"""What every chart is drawn on: an opaque card, which looks the same in Discord's two themes."""

import unicodedata

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from bot.charts import Chart, lettering, shapes
from bot.charts.colors import INK, MUTED, PAPER, to_png
from bot.charts.fonts import drawable
from bot.charts.shapes import Floats
from bot.core.names import plain

# Places are inches from the top left corner. On a phone, an inch is 90 pixels.
# Sizes of text, lines and dots are points, of which an inch has 72.
WIDTH = 4.0
LEFT, RIGHT = 0.16, WIDTH - 0.16
TOP = 0.74  # under the heading
DPI = 270
SMALL = 8.5  # the least that a phone shows clearly
MAX_ALT = 1024

_POINT = DPI / 72  # in pixels


class Card:
    """A picture in the making, with the text and shapes that charts are built from."""

    def __init__(self, height: float) -> None:
        self.height = height
        self._picture = Image.new("RGB", (int(WIDTH * DPI), int(height * DPI)), PAPER)
        self._key: list[tuple[str, str]] = []

    def name(self, name: str, fallback: str) -> str:
        """`name` if it can be drawn. Otherwise the fallback, which the chart's key explains."""
        shown = drawable(name)
        if shown is None:
            self._key.append((fallback, name))
        return shown or fallback

    def heading(self, title: str, subtitle: str) -> None:
        self.text(LEFT, 0.27, title, size=13, bold=True, within=RIGHT - LEFT)
        self.text(LEFT, 0.52, subtitle, color=MUTED, within=RIGHT - LEFT)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        *,
        color: str = INK,
        size: float = SMALL,
        align: lettering.Align = "left",
        bold: bool = False,
        within: float | None = None,
    ) -> float:
        """Write `words` centered on the height `y`, shortened to fit `within`. Return their end."""
        size *= _POINT
        if within:
            words = _shortened(words, size, bold, within * DPI)
        baseline = y * DPI + 0.36 * size
        end = lettering.write(self._picture, x * DPI, baseline, words, color, size, align, bold)
        return end / DPI

    def tile(self, x: float, y: float, width: float, height: float, color: str) -> None:
        box = [round(edge * DPI) for edge in (x, y, x + width, y + height)]
        shapes.tile(self._picture, box, min(0.03, height / 2) * DPI, color)

    def rule(self, left: float, right: float, y: float, color: str, width: float) -> None:
        """A level line, on whole pixels so that it is sharp."""
        thickness = round(width * _POINT)
        top = round(y * DPI - thickness / 2)
        self._picture.paste(color, (round(left * DPI), top, round(right * DPI), top + thickness))

    def line(
        self, points: ArrayLike, color: str, width: float, dashes: tuple[float, float] | None = None
    ) -> None:
        shapes.line(self._picture, _pixels(points), width * _POINT, color, dashes)

    def dots(self, points: ArrayLike, color: str, width: float, opacity: float = 1) -> None:
        shapes.dots(self._picture, _pixels(points), width * _POINT, color, opacity)

    def finish(self, alt: str) -> Chart:
        alt = alt if len(alt) <= MAX_ALT else alt[: MAX_ALT - 1] + "…"
        return Chart(to_png(self._picture), alt, tuple(self._key))


def _pixels(points: ArrayLike) -> Floats:
    return DPI * np.asarray(points, np.float64)


def _shortened(words: str, size: float, bold: bool, room: float) -> str:
    shown = words
    while words and (width := lettering.width(shown, size, bold)) > room:
        words = words[: min(len(words) - 1, int(len(words) * room / width))].rstrip()
        # U+200F keeps the ellipsis at the cut end of a name that runs from right to left.
        is_reversed = words and unicodedata.bidirectional(words[-1]) in ("R", "AL", "AN")
        shown = f"{words}…\u200f" if is_reversed else f"{words}…"
    return shown


def empty_chart(title: str, fallback: str) -> Chart:
    card = Card(TOP)
    card.heading(card.name(title, fallback), "No games yet")
    return card.finish(f"{plain(title)}: no games yet.")


def games(count: float) -> str:
    return f"{count:,.0f} game{'' if round(count) == 1 else 's'}"
