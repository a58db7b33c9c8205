"""What every chart is drawn on: an opaque card, which looks the same in Discord's two themes."""

import io
import threading
import unicodedata
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Literal, ParamSpec

from bot.charts import Chart
from bot.charts.fonts import BASE, drawable, fonts_for
from bot.core.names import plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Lengths are inches from the top left corner. On a phone, an inch is 90 pixels.
WIDTH = 4.0
LEFT, RIGHT = 0.16, WIDTH - 0.16
TOP = 0.74  # under the heading
DPI = 270
SMALL = 8.5  # points; the least that a phone shows clearly
MAX_ALT = 1024

PAPER, PANEL, RULE = "#1b1d23", "#272a32", "#3d414c"
INK, MUTED = "#f4f5f7", "#aab0bd"
# From Okabe and Ito's palette for color-blind readers, lightened to suit a dark ground.
YELLOW, SKY, ORANGE, GREEN, PINK = "#f0e442", "#56b4e9", "#f08a3c", "#2fc9a0", "#e79bc7"
VIOLET = "#9d8cff"

_P = ParamSpec("_P")
_drawing = threading.Lock()


def one_at_a_time(draw: Callable[_P, Chart]) -> Callable[_P, Chart]:
    """matplotlib shares its font and text caches between figures, without locks."""

    @wraps(draw)
    def locked(*args: _P.args, **kwargs: _P.kwargs) -> Chart:
        with _drawing:
            return draw(*args, **kwargs)

    return locked


class Card:
    """A picture in the making, with the text, tiles and axes that charts are built from."""

    def __init__(self, height: float) -> None:
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        self.height = height
        self._figure = Figure((WIDTH, height), dpi=DPI, facecolor=PAPER)
        self._figure.set_layout_engine("none")
        self._canvas = FigureCanvasAgg(self._figure)
        self._key: list[tuple[str, str]] = []
        self.page = self._figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0), zorder=1)
        self.page.set_axis_off()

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
        align: Literal["left", "center", "right"] = "left",
        bold: bool = False,
        within: float | None = None,
    ) -> None:
        """Write `words` centered on the height `y`, and shortened to fit `within`."""
        families = fonts_for(words)
        baseline = y + 0.36 * size / 72
        text = self.page.text(x, baseline, words, color=color, size=size, ha=align, va="baseline")
        # Other fonts may have no bold.
        weight = "bold" if bold and families == (BASE,) else "normal"
        text.set(family=list(families), weight=weight, parse_math=False, usetex=False)
        while within and words and (width := text.get_window_extent().width / DPI) > within:
            words = words[: min(len(words) - 1, int(len(words) * within / width))].rstrip()
            # U+200F keeps the ellipsis at the cut end of a name that runs from right to left.
            is_reversed = words and unicodedata.bidirectional(words[-1]) in ("R", "AL")
            text.set_text(f"{words}…\u200f" if is_reversed else f"{words}…")

    def tile(self, x: float, y: float, width: float, height: float, color: str) -> None:
        from matplotlib.patches import FancyBboxPatch

        corners = f"round,pad=0,rounding_size={min(0.03, height / 2)}"
        self.page.add_artist(FancyBboxPatch((x, y), width, height, corners, fc=color, lw=0))

    def axes(self, left: float, top: float, right: float, bottom: float) -> "Axes":
        x, y = left / WIDTH, 1 - bottom / self.height
        axes = self._figure.add_axes((x, y, (right - left) / WIDTH, (bottom - top) / self.height))
        axes.set_facecolor("none")
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, pad=4, labelsize=SMALL, labelcolor=MUTED, labelfontfamily=BASE)
        return axes

    def finish(self, alt: str) -> Chart:
        png = io.BytesIO()
        self._canvas.print_png(png, metadata={"Software": None})  # type: ignore[no-untyped-call]
        alt = alt if len(alt) <= MAX_ALT else alt[: MAX_ALT - 1] + "…"
        return Chart(png.getvalue(), alt, tuple(self._key))


def empty_chart(title: str, fallback: str) -> Chart:
    card = Card(TOP)
    card.heading(card.name(title, fallback), "No games yet")
    return card.finish(f"{plain(title)}: no games yet.")


def round_ticks(low: float, high: float, most: int) -> list[float]:
    """Round numbers for a scale, which cut it into at most `most` parts."""
    from matplotlib.ticker import MaxNLocator

    return list(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high))


def games(count: float) -> str:
    return f"{count:,.0f} game{'' if round(count) == 1 else 's'}"
