"""Charts yet to be drawn, each with the arguments of a function in `bot.render.charts`.

Each imports that function inside `draw`, so that only the process that draws loads matplotlib.
Fields hold plain values: unpickling a service's class would load the solver into that process.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from bot.charts.chart import Chart

Strokes = Sequence[tuple[date, float]]


class Drawing(ABC):
    @abstractmethod
    def draw(self) -> Chart:
        """This holds the GIL, so the bot calls it in the drawing process."""


@dataclass(frozen=True)
class RaceDrawing(Drawing):
    title: str
    players: Sequence[tuple[str, Strokes]]
    strategies: Mapping[str, Strokes]
    ranks: Sequence[int]
    caller: int | None = None

    def draw(self) -> Chart:
        from bot.charts.races import race_chart

        return race_chart(self.title, self.players, self.strategies, self.ranks, self.caller)


@dataclass(frozen=True)
class DistributionDrawing(Drawing):
    name: str
    scores: Sequence[int]
    strategies: Mapping[str, Sequence[int]]
    true_means: Mapping[str, float]

    def draw(self) -> Chart:
        from bot.charts.histograms import distribution_chart

        return distribution_chart(self.name, self.scores, self.strategies, self.true_means)


@dataclass(frozen=True)
class FormDrawing(Drawing):
    name: str
    strokes: Strokes

    def draw(self) -> Chart:
        from bot.charts.timelines import form_chart

        return form_chart(self.name, self.strokes)


@dataclass(frozen=True)
class CoachingDrawing(Drawing):
    games: Sequence[tuple[date, float, float]]  # each one's day, cost and luck

    def draw(self) -> Chart:
        from bot.charts.coaching import coaching_chart

        return coaching_chart(self.games)
