"""Strokes against par over time: one player's form, and the scales that a race shares."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from bot.charts import Chart
from bot.charts.card import (
    INK,
    LEFT,
    MUTED,
    ORANGE,
    PAPER,
    RIGHT,
    RULE,
    SKY,
    TOP,
    Card,
    empty_chart,
    games,
    one_at_a_time,
    round_ticks,
)
from bot.core.names import plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Strokes = Sequence[tuple[date, float]]
Floats = NDArray[np.float64]

PLOT_LEFT, PLOT_TOP = 0.54, TOP + 0.08


@one_at_a_time
def form_chart(name: str, strokes: Strokes) -> Chart:
    """A dot for each game, and a line for the mean of the last few."""
    if not strokes:
        return empty_chart(name, "This player")
    days, values = by_day(strokes)
    window = 7 if len(values) <= 120 else 30
    rolling = _rolling_mean(values, window)
    card = Card(3.1)
    summary = f"{signed(values.mean())} over {games(len(values))}"
    card.heading(
        card.name(name, "This player"), "Each game against a typical player. Up is better."
    )
    axes = card.axes(PLOT_LEFT, PLOT_TOP, RIGHT, 2.5)
    size, alpha = (
        np.interp(len(days), (10, 400), (26, 5)),
        np.interp(len(days), (30, 600), (1, 0.5)),
    )
    colors = [SKY if value < 0 else ORANGE if value > 0 else MUTED for value in values]
    axes.scatter(days, values, s=size, c=colors, alpha=alpha, linewidths=0, zorder=3)
    # Until it has a few games behind it, the mean would only repeat the dots.
    settled = min(window // 2, len(days) // 3)
    for color, width in ((PAPER, 3.4), (INK, 1.8)):  # a dark edge sets it off from the dots
        axes.plot(days[settled:], rolling[settled:], color=color, lw=width, zorder=4)
    frame(axes, days, np.append(values, (-1, 1)), most_dates=4)
    latest = f"of the last {games(min(window, len(values)))}, now {signed(rolling[-1])}"
    card.tile(LEFT, 2.9, 0.22, 0.026, INK)
    card.text(LEFT + 0.3, 2.91, f"Average {latest}", color=MUTED)
    return card.finish(
        f"Chart of {plain(name)}'s guesses against par, {span(days)}; negative is better. "
        f"Average {summary}. Average {latest}. "
        f"Best {signed(values.min())}, worst {signed(values.max())}."
    )


def by_day(strokes: Strokes) -> tuple[Floats, Floats]:
    days, values = np.array(sorted((day.toordinal(), value) for day, value in strokes), float).T
    return days, values


def _rolling_mean(values: Floats, window: int) -> Floats:
    totals = np.concatenate(([0.0], np.cumsum(values)))
    ends = np.arange(1, len(totals))
    starts = np.maximum(ends - window, 0)
    return np.asarray((totals[ends] - totals[starts]) / (ends - starts))


def frame(axes: "Axes", days: Floats, values: Floats, most_dates: int) -> None:
    """The scales: dates across, and strokes with the best at the top and par always in view."""
    best, worst = min(values.min(), -0.1), max(values.max(), 0.1)
    room = 0.08 * (worst - best)
    ticks = round_ticks(best, worst, most=6)
    axes.set_yticks(ticks, [f"{t:+g}".replace("-", "−") if abs(t) > 1e-9 else "par" for t in ticks])
    axes.set_ylim(worst + room, best - room)
    axes.set_axisbelow(True)
    axes.grid(axis="y", color=RULE, lw=0.5)
    axes.axhline(0, color=MUTED, lw=0.7, zorder=1)
    first, last = days.min(), days.max()
    if last - first < 3 * most_dates:  # an inner date would be rounded far off its middle
        most_dates = 2
    ticked = np.unique(np.linspace(first, last, most_dates).round())
    axes.set_xticks(ticked, [_date_label(day, last - first) for day in ticked])
    if len(ticked) > 1:
        axes.get_xticklabels()[0].set_horizontalalignment("left")
        axes.get_xticklabels()[-1].set_horizontalalignment("right")
    margin = 0.03 * (last - first) or 1
    axes.set_xlim(first - margin, last + margin)


def _date_label(ordinal: float, span: float) -> str:
    day = date.fromordinal(int(ordinal))
    return f"{day:%b ’%y}" if span > 300 else f"{day:%b} {day.day}"


def span(days: Floats) -> str:
    first, last = date.fromordinal(int(days.min())), date.fromordinal(int(days.max()))
    return f"on {first}" if first == last else f"from {first} to {last}"


def signed(strokes: float) -> str:
    return f"{strokes:+.2f}".replace("-", "−") if round(strokes, 2) else "0.00"
