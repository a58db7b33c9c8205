"""How many guesses games took: strategies against each other, or a player against them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.charts import Chart
from bot.charts.card import LEFT, RIGHT, SMALL, TOP, Card, empty_chart, games
from bot.charts.colors import DEEP_BLUE, GREEN, INK, MUTED, ORANGE, PANEL, RULE, SKY, mix
from bot.core.names import plain
from solver.feedback import FAILURE, TURNS

_FIRST_COLUMN, _LAST_COLUMN = 1.02, 3.48  # their outer edges
_MOST_COLUMNS = 9
_GAP = 0.03
_TILE_ROW, _BAR_ROW, _PLAYER_ROW = 0.25, 0.52, 1.3


@dataclass(frozen=True)
class _Spread:
    """One row of a chart: how a player's or a strategy's games divide by guesses."""

    name: str
    games: float
    mean: float
    shares: tuple[float, ...]  # of games, by guesses from 1; the last takes in all beyond it

    @property
    def solved(self) -> float:
        return sum(self.shares[:TURNS])


def histograms_chart(title: str, histograms: Mapping[str, Mapping[int, float]]) -> Chart:
    """A row of bars for each strategy, best first, from its number of games by guesses."""
    worst = max((n for row in histograms.values() for n in row if row[n]), default=0)
    if not worst:
        return empty_chart(title, "Strategies")
    labels = [str(guesses) for guesses in range(1, min(max(worst, TURNS), _MOST_COLUMNS) + 1)]
    labels[-1] += "+" if worst > _MOST_COLUMNS else ""
    spreads = _best_first(histograms, len(labels))
    card = Card(TOP + 0.36 + _BAR_ROW * len(spreads))
    card.heading(card.name(title, "Strategies"), "Percent of games won in each number of guesses")
    _column_heads(card, TOP + 0.1, labels)
    tallest = max(max(spread.shares) for spread in spreads)
    for place, spread in enumerate(spreads, start=1):
        floor = TOP + 0.2 + _BAR_ROW * place
        _bars(card, floor, spread, scale=(_BAR_ROW - 0.22) / tallest, color=SKY)
        # High enough for a long key to pass over the first bar, which is always low.
        _row_ends(card, floor - 0.27, card.name(spread.name, f"#{place}"), spread, room=1.25)
    rows = "; ".join(f"{plain(s.name)} {s.mean:.2f}, {s.solved:.1%}" for s in spreads)
    return card.finish(
        f"{plain(title)}. Bar charts of guesses per game. Each strategy's mean, and its games "
        f"won within six: {rows}."
    )


def distribution_chart(
    name: str,
    scores: Sequence[int],
    strategies: Mapping[str, Sequence[int]],
) -> Chart:
    """A player's scores as bars, above the strategies' on the same words. A score of 7 is X."""
    if not scores:
        return empty_chart(name, "This player")
    labels = [*map(str, range(1, FAILURE)), "X"]
    player = _spread(name, Counter(scores), FAILURE)
    others = _best_first({key: Counter(row) for key, row in strategies.items()}, FAILURE)
    floor = TOP + _PLAYER_ROW
    card = Card(floor + 0.42 + _TILE_ROW * len(others))
    shown = card.name(name, "This player")
    beside = ", beside the strategies" if others else ""
    card.heading(shown, f"Share of games by guesses{beside}")
    _bars(card, floor, player, scale=(_PLAYER_ROW - 0.2) / max(player.shares), color=GREEN)
    _row_ends(card, floor - 0.1, games(player.games), player, color=GREEN)
    _column_heads(card, floor + 0.15, labels)
    for place, spread in enumerate(others, start=1):
        top = floor + 0.3 + _TILE_ROW * (place - 1)
        _tiles(card, top, spread, brightest=max(max(other.shares) for other in others))
        _row_ends(card, top + (_TILE_ROW - _GAP) / 2, card.name(spread.name, f"#{place}"), spread)
    counts = ", ".join(f"{label}: {scores.count(n):,}" for n, label in enumerate(labels, start=1))
    means = ", ".join(f"{plain(other.name)} {other.mean:.2f}" for other in others)
    alt = f"Bar chart of {plain(name)}'s {games(player.games)} by guesses. {counts}."
    alt += f" Mean {player.mean:.2f}."
    return card.finish(f"{alt} Strategies' means on the same words: {means}." if others else alt)


def _spread(name: str, histogram: Mapping[int, float], columns: int) -> _Spread:
    total = sum(histogram.values())
    shares = [0.0] * columns
    for guesses, count in histogram.items():
        shares[min(guesses, columns) - 1] += count / total
    mean = sum(guesses * count for guesses, count in histogram.items()) / total
    return _Spread(name, total, mean, tuple(shares))


def _best_first(histograms: Mapping[str, Mapping[int, float]], columns: int) -> list[_Spread]:
    spreads = (_spread(key, row, columns) for key, row in histograms.items() if any(row.values()))
    return sorted(spreads, key=lambda spread: spread.mean)


def _column(index: int, columns: int) -> tuple[float, float]:
    """Its middle and its width."""
    step = (_LAST_COLUMN - _FIRST_COLUMN) / columns
    return _FIRST_COLUMN + step * (index + 0.5), step - _GAP


def _column_heads(card: Card, y: float, labels: Sequence[str]) -> None:
    card.text(LEFT, y, "guesses", color=MUTED)
    card.text(RIGHT, y, "avg", color=MUTED, align="right")
    for index, label in enumerate(labels):
        x, _ = _column(index, len(labels))
        card.text(x, y, label, color=INK if index < TURNS else ORANGE, align="center", bold=True)


def _row_ends(
    card: Card,
    y: float,
    label: str,
    spread: _Spread,
    color: str = INK,
    room: float = _FIRST_COLUMN - LEFT - _GAP,
) -> None:
    card.text(LEFT, y, label, color=color, size=9, within=room)
    card.text(RIGHT, y, f"{spread.mean:.2f}", color=color, size=9, align="right", bold=True)


def _bars(card: Card, floor: float, spread: _Spread, scale: float, color: str) -> None:
    card.rule(LEFT, RIGHT, floor + 0.004, RULE, 0.5)
    for index, share in enumerate(spread.shares):
        if share:
            x, width = _column(index, len(spread.shares))
            height = max(share * scale, 0.012)
            card.tile(
                x - width / 2, floor - height, width, height, color if index < TURNS else ORANGE
            )
            _percent(card, x, floor - height - 0.08, share, len(spread.shares))


def _tiles(card: Card, top: float, spread: _Spread, brightest: float) -> None:
    height = _TILE_ROW - _GAP
    for index, share in enumerate(spread.shares):
        x, width = _column(index, len(spread.shares))
        card.tile(x - width / 2, top, width, height, mix(PANEL, DEEP_BLUE, share / brightest))
        if share:
            _percent(card, x, top + height / 2, share, len(spread.shares))


def _percent(card: Card, x: float, y: float, share: float, columns: int) -> None:
    """With its sign, or it would read as a count. Many columns leave room for less."""
    figure = "<1%" if share < 0.01 else f"{share:.0%}"
    card.text(x, y, figure, align="center", size=SMALL if columns <= FAILURE else 7)
