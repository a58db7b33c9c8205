"""What a player's choices cost and what luck gave back, over their reviewed games."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from bot.charts import Chart
from bot.charts.axes import Axes, round_ticks
from bot.charts.card import LEFT, RIGHT, TOP, Card, games
from bot.charts.colors import MUTED, ORANGE, SKY
from bot.charts.shapes import Floats
from bot.charts.timelines import PLOT_LEFT, rolling_mean

_PANEL = 1.5  # inches, with its title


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
        axes = _axes(card, top, days, np.append(values, least_range), is_low_better=values is costs)
        _plot(axes, days, values, window, color)
    first, last = date.fromordinal(int(days[0])), date.fromordinal(int(days[-1]))
    card.text(PLOT_LEFT, card.height - 0.22, _day(first), color=MUTED)
    if last != first:
        card.text(RIGHT, card.height - 0.22, _day(last), color=MUTED, align="right")
    return card.finish(
        f"Chart of {games(days.size)}, from {_day(first)} to {_day(last)}. On average, choices "
        f"gave away {costs.mean():.2f} guesses a game and luck saved {lucks.mean():z.2f}. Over "
        f"the last {games(min(window, days.size))}: {costs[-window:].mean():.2f} and "
        f"{lucks[-window:].mean():z.2f}."
    )


def _axes(card: Card, top: float, days: Floats, values: Floats, is_low_better: bool) -> Axes:
    room, span = 0.07 * np.ptp(values), max(np.ptp(days), 1)
    low, high = values.min() - room, values.max() + room
    axes = Axes(
        card,
        box=(PLOT_LEFT, top + 0.26, RIGHT, top + _PANEL - 0.06),
        across=(days[0] - 0.03 * span, days[0] + 1.03 * span),
        down=(low, high) if is_low_better else (high, low),
    )
    ticks = round_ticks(values.min(), values.max(), most=4)
    axes.grid({tick: f"{tick:zg}".replace("-", "−") for tick in ticks})
    return axes


def _plot(axes: Axes, days: Floats, values: Floats, window: int, color: str) -> None:
    width = np.sqrt(np.interp(days.size, (10, 400), (24, 4)))
    axes.card.dots(axes.points(days, values), color, width, opacity=0.55)
    settled = min(window // 2, days.size // 3)  # before that, the line would only repeat the dots
    axes.trend(days[settled:], rolling_mean(values, window)[settled:], color)


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
