"""What a player's choices cost and what luck gave back, over their reviewed games."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from bot.charts import Chart
from bot.charts.card import (
    LEFT,
    MUTED,
    ORANGE,
    PAPER,
    RIGHT,
    RULE,
    SKY,
    TOP,
    Card,
    games,
    one_at_a_time,
    round_ticks,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Floats = NDArray[np.float64]

_PLOT_LEFT = 0.54
_PANEL = 1.5  # inches, with its title


@one_at_a_time
def coaching_chart(reviewed: Sequence[tuple[date, float, float]]) -> Chart:
    """A panel for cost and one for luck, from at least one game's day, cost and luck."""
    days, costs, lucks = np.array(sorted((day.toordinal(), *rest) for day, *rest in reviewed)).T
    window = 7 if days.size <= 120 else 30
    card = Card(TOP + 2 * _PANEL + 0.3)
    card.heading("Your choices and your luck", f"Up is better. The line averages {window} games.")
    panels = [
        ("Guesses given away", costs, ORANGE, (0, 1)),
        ("Guesses saved by luck", lucks, SKY, (-1, 1)),
    ]
    for number, (title, values, color, least_range) in enumerate(panels):
        top = TOP + number * _PANEL
        card.text(LEFT, top + 0.1, title, color=color, bold=True)
        mean = f"avg {values.mean():z.2f}".replace("-", "−")
        card.text(RIGHT, top + 0.1, mean, color=color, align="right")
        axes = card.axes(_PLOT_LEFT, top + 0.26, RIGHT, top + _PANEL - 0.06)
        _plot(axes, days, values, window, color)
        _scale(axes, days, np.append(values, least_range))
        if values is costs:
            axes.invert_yaxis()
    first, last = date.fromordinal(int(days[0])), date.fromordinal(int(days[-1]))
    card.text(_PLOT_LEFT, card.height - 0.22, _day(first), color=MUTED)
    if last != first:
        card.text(RIGHT, card.height - 0.22, _day(last), color=MUTED, align="right")
    return card.finish(
        f"Chart of {games(days.size)}, from {_day(first)} to {_day(last)}. On average, choices "
        f"gave away {costs.mean():.2f} guesses a game and luck saved {lucks.mean():z.2f}. Over "
        f"the last {games(min(window, days.size))}: {costs[-window:].mean():.2f} and "
        f"{lucks[-window:].mean():z.2f}."
    )


def _plot(axes: "Axes", days: Floats, values: Floats, window: int, color: str) -> None:
    size = np.interp(days.size, (10, 400), (24, 4))
    axes.scatter(days, values, s=size, color=color, alpha=0.55, linewidths=0, zorder=3)
    means = [values[max(0, end - window) : end].mean() for end in range(1, days.size + 1)]
    settled = min(window // 2, days.size // 3)  # before that, the line would only repeat the dots
    for ink, width in ((PAPER, 3.4), (color, 1.8)):  # a dark edge sets it off from the dots
        axes.plot(days[settled:], means[settled:], color=ink, lw=width, zorder=4)


def _scale(axes: "Axes", days: Floats, values: Floats) -> None:
    ticks = round_ticks(values.min(), values.max(), most=4)
    axes.set_yticks(ticks, [f"{tick:zg}".replace("-", "−") for tick in ticks])
    room = 0.07 * np.ptp(values)
    axes.set_ylim(values.min() - room, values.max() + room)
    axes.set_xticks([])
    span = max(np.ptp(days), 1)
    axes.set_xlim(days[0] - 0.03 * span, days[0] + 1.03 * span)
    axes.set_axisbelow(True)
    axes.grid(axis="y", color=RULE, lw=0.5)
    axes.axhline(0, color=MUTED, lw=0.7, zorder=1)


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
