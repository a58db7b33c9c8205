"""A period's race: each player's strokes against par, added up day by day."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from bot.charts import Chart
from bot.charts.axes import Axes
from bot.charts.card import LEFT, RIGHT, Card, empty_chart
from bot.charts.colors import GREEN, INK, MUTED, ORANGE, PAPER, PINK, SKY, VIOLET, YELLOW
from bot.charts.shapes import Floats
from bot.charts.timelines import PLOT_TOP, Strokes, by_day, label_dates, par_axes, signed, span
from bot.core.names import plain

_COLORS = (YELLOW, SKY, ORANGE, GREEN, PINK, VIOLET, INK)
_LABELS_LEFT, _LABEL_HEIGHT = 2.5, 0.18
_PLOT_BOTTOM = 3.14
_DASHES = ((3, 1.5), (1, 1.2))


@dataclass(frozen=True)
class _Line:
    """One player's or strategy's line in a race."""

    days: Floats  # as ordinals, from the eve of the first game
    totals: Floats  # of the games up to that day, divided by the games of the whole period
    name: str  # in the alt text
    label: str = ""
    rank: str = ""  # written apart, to stay on the left of a name that runs from right to left
    color: str = MUTED
    is_caller: bool = False


def race_chart(
    title: str,
    players: Sequence[tuple[str, Strokes]],
    strategies: Mapping[str, Strokes],
    ranks: Sequence[int] = (),
    caller: int | None = None,
) -> Chart:
    """`players` are up to six leaders in order, and then perhaps the caller.

    `caller` is a place among them. `ranks` tells of ties, and has 0 for a player without one.
    """
    ranks = ranks or range(1, len(players) + 1)
    if not any(row for _, row in players):
        return empty_chart(title, "The race")
    card = Card(_PLOT_BOTTOM + 0.58)
    card.heading(card.name(title, "The race"), "Guesses against a typical player. Up is better.")
    named = [
        _Line(
            *_added_up(row),
            f"{ranks[place] or '-'}. {plain(name)[:40]}",
            *_label(card, place, ranks, name),
            _COLORS[place],
            place == caller,
        )
        for place, (name, row) in enumerate(players)
        if row
    ]
    dashed = [
        _Line(*_added_up(row), f"strategy {plain(key)}", card.name(key, "strategy"))
        for key, row in strategies.items()
        if row
    ]
    everyone = [*named, *dashed]
    days = np.concatenate([line.days for line in everyone])
    played = np.concatenate([line.days[1:] for line in everyone])
    totals = np.concatenate([line.totals for line in everyone])
    across = days.min(), days.max() + 0.03 * np.ptp(days)
    axes = par_axes(card, _LABELS_LEFT - 0.14, _PLOT_BOTTOM, across, totals)
    label_dates(axes, played, most=3)
    _draw_lines(axes, named, dashed, last_day=days.max())
    _label_ends(axes, everyone)
    footnote = "A line adds up its games, and ends on their average."
    card.text(LEFT, card.height - 0.18, footnote, color=MUTED, within=RIGHT - LEFT)
    ends = "; ".join(f"{line.name} {signed(line.totals[-1])}" for line in everyone)
    count = "1 player" if len(named) == 1 else f"{len(named)} players"
    return card.finish(
        f"{plain(title)}. Line chart of guesses against par, added up {span(played)}, for "
        f"{count}; negative is better. At the end, per game: {ends}."
    )


def _added_up(strokes: Strokes) -> tuple[Floats, Floats]:
    """A line starts from par, and runs level over the days that do not count.

    Divided by its games, it ends on the board's figure, so lines finish in the order of rank.
    """
    days, values = by_day(strokes)
    each_day = np.bincount((days - days[0]).astype(int) + 1, values)
    return days[0] - 1 + np.arange(len(each_day), dtype=float), np.cumsum(each_day) / len(values)


def _label(card: Card, place: int, ranks: Sequence[int], name: str) -> tuple[str, str]:
    """The name as it is shown, and the rank that goes before it."""
    rank = ranks[place]
    is_own = rank and ranks.count(rank) == 1  # a shared rank cannot stand for a name
    shown = card.name(name, f"#{rank}" if is_own else f"Player {place + 1}")
    return shown, f"#{rank} " if rank and shown != f"#{rank}" else ""


def _draw_lines(axes: Axes, named: list[_Line], dashed: list[_Line], last_day: float) -> None:
    card = axes.card
    for line, dashes in zip(dashed, itertools.cycle(_DASHES)):
        card.line(axes.points(line.days, line.totals), MUTED, 1.2, dashes)
    for line in reversed(named):
        card.line(axes.points(line.days, line.totals), line.color, 2.2 if line.is_caller else 1.4)
    for line in reversed(named + dashed):
        # A total stands while its player is away, so every line reaches the finish.
        away = axes.points([line.days[-1], last_day], line.totals[-1])
        if line.days[-1] < last_day:
            card.line(away, line.color, 0.6)
        card.dots(away[1:], PAPER, 5.1)
        card.dots(away[1:], line.color, 3.9)


def _label_ends(axes: Axes, lines: list[_Line]) -> None:
    """Name each line beside its end, moving labels no more than keeps them apart."""
    card, lines = axes.card, sorted(lines, key=lambda line: round(line.totals[-1], 9))
    last_day = max(line.days[-1] for line in lines)
    ends = axes.points(last_day, [line.totals[-1] for line in lines])
    stack = _LABEL_HEIGHT * np.arange(len(lines))
    tops = _nearest_rising(ends[:, 1] - stack)
    heights = np.clip(tops, PLOT_TOP, _PLOT_BOTTOM - 0.08 - stack[-1]) + stack
    for line, (x, end), y in zip(lines, ends, heights, strict=True):
        color, bold = line.color, line.is_caller
        card.line([(x, end), (_LABELS_LEFT - 0.16, end), (_LABELS_LEFT - 0.04, y)], color, 0.5)
        left = card.text(_LABELS_LEFT, y, line.rank, color=color, bold=bold)
        card.text(left, y, line.label, color=color, bold=bold, within=RIGHT - 0.43 - left)
        card.text(RIGHT, y, signed(line.totals[-1]), color=color, align="right")


def _nearest_rising(values: Floats) -> list[float]:
    """Isotonic regression. SciPy's would load all of its optimizers, for a dozen labels."""
    runs: list[list[float]] = []
    for value in values:
        runs.append([value])
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    return [fmean(run) for run in runs for _ in run]
