"""A period's race: each player's strokes against par, added up day by day."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from bot.charts import Chart
from bot.charts.card import (
    GREEN,
    INK,
    LEFT,
    MUTED,
    ORANGE,
    PAPER,
    PINK,
    RIGHT,
    SKY,
    VIOLET,
    YELLOW,
    Card,
    empty_chart,
    one_at_a_time,
)
from bot.charts.timelines import PLOT_LEFT, PLOT_TOP, Floats, Strokes, by_day, frame, signed, span
from bot.core.names import plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LEADER_COLORS = (YELLOW, SKY, ORANGE, GREEN, PINK, VIOLET)
_LABELS_LEFT, _LABEL_HEIGHT = 2.5, 0.18
_PLOT_BOTTOM = 3.14
_DASHES = ((0, (3, 1.5)), (0, (1, 1.2)))


@dataclass(frozen=True)
class _Line:
    """One player's or strategy's line in a race."""

    days: Floats  # as ordinals, from the eve of the first game
    totals: Floats  # of the games up to that day, divided by the games of the whole period
    name: str  # in the alt text
    label: str = ""
    color: str = MUTED
    is_caller: bool = False


@one_at_a_time
def race_chart(
    title: str,
    players: Sequence[tuple[str, Strokes]],
    strategies: Mapping[str, Strokes],
    ranks: Sequence[int] = (),
    caller: int | None = None,
) -> Chart:
    """`players` come in order. Six are named, and the one at the place `caller`; others are gray.

    `ranks` tells of ties, and has 0 for a player without one.
    """
    racers = [
        (place, rank, name, row)
        for place, (rank, (name, row)) in enumerate(
            zip(ranks or itertools.count(1), players, strict=False)
        )
        if row
    ]
    if not racers:
        return empty_chart(title, "The race")
    card = Card(_PLOT_BOTTOM + 0.58)
    card.heading(card.name(title, "The race"), "Guesses against a typical player. Up is better.")
    colors, named, field = iter(_LEADER_COLORS), [], []
    for place, rank, name, row in racers:
        color = next(colors, INK if place == caller else None)
        line = (*_added_up(row), f"{rank or '-'}. {plain(name)[:40]}")
        if color:
            named.append(_Line(*line, _label(card, place, rank, name), color, place == caller))
        else:
            field.append(_Line(*line))
    dashed = [
        _Line(*_added_up(row), f"strategy {plain(key)}", card.name(key, "strategy"))
        for key, row in strategies.items()
        if row
    ]
    everyone = [*named, *field, *dashed]
    days = np.concatenate([line.days for line in everyone])
    axes = card.axes(PLOT_LEFT, PLOT_TOP, _LABELS_LEFT - 0.14, _PLOT_BOTTOM)
    _draw_lines(axes, named, field, dashed, last_day=days.max())
    played = np.concatenate([line.days[1:] for line in everyone])
    frame(axes, played, np.concatenate([line.totals for line in everyone]), most_dates=3)
    axes.set_xlim(days.min(), days.max() + 0.03 * np.ptp(days))
    _label_ends(card, axes, [*named, *dashed])
    footnote = "A line adds up its games, and ends on their average."
    card.text(LEFT, card.height - 0.18, footnote, color=MUTED, within=RIGHT - LEFT)
    ends = "; ".join(f"{line.name} {signed(line.totals[-1])}" for line in (*named, *dashed))
    count = "1 player" if len(racers) == 1 else f"{len(racers):,} players"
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


def _label(card: Card, place: int, rank: int, name: str) -> str:
    fallback = f"#{rank}" if rank else f"Player {place + 1}"
    shown = card.name(name, fallback)
    # U+200E keeps the rank on the left of a name that runs from right to left.
    return f"\u200e#{rank} {shown}" if rank and shown != fallback else shown


def _draw_lines(
    axes: "Axes",
    named: list[_Line],
    field: list[_Line],
    dashed: list[_Line],
    last_day: float,
) -> None:
    faint = np.interp(len(field), (3, 30, 200), (0.45, 0.2, 0.1))
    for line in field:
        axes.plot(line.days, line.totals, color=MUTED, lw=0.6, alpha=faint)
    for index, line in enumerate(dashed):
        axes.plot(line.days, line.totals, color=MUTED, lw=1.2, ls=_DASHES[index % len(_DASHES)])
    for line in reversed(named):
        axes.plot(line.days, line.totals, color=line.color, lw=2.2 if line.is_caller else 1.4)
    for line in reversed(named + dashed):
        # A total stands while its player is away, so every line reaches the finish.
        axes.plot([line.days[-1], last_day], [line.totals[-1]] * 2, color=line.color, lw=0.6)
        axes.plot(last_day, line.totals[-1], "o", color=line.color, ms=4.5, mec=PAPER, mew=0.6)


def _label_ends(card: Card, axes: "Axes", lines: list[_Line]) -> None:
    """Name each line beside its end, moving labels no more than keeps them apart."""
    lines = sorted(lines, key=lambda line: round(line.totals[-1], 9))
    to_page = axes.transData + card.page.transData.inverted()
    last_day = max(line.days[-1] for line in lines)
    ends = to_page.transform([(last_day, line.totals[-1]) for line in lines])
    stack = _LABEL_HEIGHT * np.arange(len(lines))
    tops = _nearest_rising(ends[:, 1] - stack)
    heights = np.clip(tops, PLOT_TOP, _PLOT_BOTTOM - 0.08 - stack[-1]) + stack
    for line, (x, end), y in zip(lines, ends, heights, strict=True):
        across = (x, _LABELS_LEFT - 0.16, _LABELS_LEFT - 0.04)
        card.page.plot(across, (end, end, y), color=line.color, lw=0.5, scalex=False, scaley=False)
        room = RIGHT - _LABELS_LEFT - 0.43
        card.text(_LABELS_LEFT, y, line.label, color=line.color, bold=line.is_caller, within=room)
        card.text(RIGHT, y, signed(line.totals[-1]), color=line.color, align="right")


def _nearest_rising(values: NDArray[np.float64]) -> list[float]:
    """Isotonic regression. SciPy's would cost the drawing process 40 MB, for a dozen labels."""
    runs: list[list[float]] = []
    for value in values:
        runs.append([value])
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    return [fmean(run) for run in runs for _ in run]
