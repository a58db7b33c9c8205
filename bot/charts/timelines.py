"""Strokes against par over time: one player's form, and the scales that a race shares."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from bot.charts import Chart
from bot.charts.axes import Axes, round_ticks
from bot.charts.card import LEFT, RIGHT, TOP, Card, empty_chart, games
from bot.charts.colors import INK, MUTED, ORANGE, SKY
from bot.charts.shapes import Floats
from bot.core.names import plain

Strokes = Sequence[tuple[date, float]]

PLOT_LEFT, PLOT_TOP = 0.54, TOP + 0.08


def form_chart(name: str, strokes: Strokes) -> Chart:
    """A dot for each game, and a line for the mean of the last few."""
    if not strokes:
        return empty_chart(name, "This player")
    days, values = by_day(strokes)
    window = 7 if len(values) <= 120 else 30
    rolling = rolling_mean(values, window)
    card = Card(3.1)
    summary = f"{signed(values.mean())} over {games(len(values))}"
    card.heading(
        card.name(name, "This player"), "Each game against a typical player. Up is better."
    )
    margin = 0.03 * np.ptp(days) or 1
    across = days[0] - margin, days[-1] + margin
    axes = par_axes(card, RIGHT, 2.5, across, np.append(values, (-1, 1)))
    label_dates(axes, days, most=4)
    width = np.sqrt(np.interp(len(days), (10, 400), (26, 5)))
    opacity = float(np.interp(len(days), (30, 600), (1, 0.5)))
    for color, chosen in ((SKY, values < 0), (ORANGE, values > 0), (MUTED, values == 0)):
        card.dots(axes.points(days[chosen], values[chosen]), color, width, opacity)
    # Until it has a few games behind it, the mean would only repeat the dots.
    settled = min(window // 2, len(days) // 3)
    axes.trend(days[settled:], rolling[settled:], INK)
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


def rolling_mean(values: Floats, window: int) -> Floats:
    totals = np.concatenate(([0.0], np.cumsum(values)))
    ends = np.arange(1, len(totals))
    starts = np.maximum(ends - window, 0)
    return np.asarray((totals[ends] - totals[starts]) / (ends - starts))


def par_axes(
    card: Card, right: float, bottom: float, across: tuple[float, float], values: Floats
) -> Axes:
    """Axes for strokes, with the best at the top and par always in view."""
    best, worst = min(values.min(), -0.1), max(values.max(), 0.1)
    room = 0.08 * (worst - best)
    axes = Axes(card, (PLOT_LEFT, PLOT_TOP, right, bottom), across, (best - room, worst + room))
    ticks = round_ticks(best, worst, most=6)
    axes.grid({tick: f"{tick:+g}".replace("-", "−") if tick else "par" for tick in ticks})
    return axes


def label_dates(axes: Axes, days: Floats, most: int) -> None:
    first, last = days.min(), days.max()
    if last - first < 3 * most:  # an inner date would be rounded far off its middle
        most = 2
    for day in np.unique(np.linspace(first, last, most).round()):
        label = _date_label(day, last - first)
        if first == last or first < day < last:
            axes.label_below(day, label, "center")
        else:
            axes.label_below(day, label, "left" if day == first else "right")


def _date_label(ordinal: float, span: float) -> str:
    day = date.fromordinal(int(ordinal))
    return f"{day:%b ’%y}" if span > 300 else f"{day:%b} {day.day}"


def span(days: Floats) -> str:
    first, last = date.fromordinal(int(days.min())), date.fromordinal(int(days.max()))
    return f"on {first}" if first == last else f"from {first} to {last}"


def signed(strokes: float) -> str:
    return f"{strokes:+.2f}".replace("-", "−") if round(strokes, 2) else "0.00"
