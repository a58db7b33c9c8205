"""The part of a card where values are plotted, with its scales."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bot.charts.card import Card
from bot.charts.colors import MUTED, PAPER, RULE
from bot.charts.lettering import Align
from bot.charts.shapes import Floats


@dataclass(frozen=True)
class Axes:
    """A box on a card, and the values at its edges."""

    card: Card
    box: tuple[float, float, float, float]  # left, top, right and bottom
    across: tuple[float, float]  # the values at the left and the right
    down: tuple[float, float]  # the values at the top and the bottom

    def points(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """Where values are on the card, as rows of (x, y)."""
        left, top, right, bottom = self.box
        (first, last), (upper, lower) = self.across, self.down
        x = left + (np.asarray(xs) - first) / (last - first) * (right - left)
        y = top + (np.asarray(ys) - upper) / (lower - upper) * (bottom - top)
        return np.column_stack(np.broadcast_arrays(x, y))

    def grid(self, labels: Mapping[float, str]) -> None:
        """A labeled rule at each of these values that is in view. Zero's stands out."""
        left, top, right, bottom = self.box
        for value, label in labels.items():
            [(_, y)] = self.points(0, value)
            if top <= y <= bottom:
                self.card.rule(left, right, y, *((RULE, 0.5) if value else (MUTED, 0.7)))
                self.card.text(left - 0.055, y, label, color=MUTED, align="right")

    def label_below(self, value: float, label: str, align: Align) -> None:
        [(x, _)] = self.points(value, 0)
        self.card.text(x, self.box[3] + 0.105, label, color=MUTED, align=align)

    def trend(self, xs: Floats, ys: Floats, color: str) -> None:
        """A line with a dark edge, which sets it off from the dots behind it."""
        if len(xs) > 1:
            self.card.line(self.points(xs, ys), PAPER, 3.4)
            self.card.line(self.points(xs, ys), color, 1.8)


def round_ticks(low: float, high: float, most: int) -> list[float]:
    """Round numbers that span `low` to `high`, in steps of at least a `most`th of that."""
    least = (high - low) / most
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= least * (1 - 1e-9))
    return [step * count for count in range(math.floor(low / step), math.ceil(high / step) + 1)]
