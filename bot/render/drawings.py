"""Charts yet to be drawn. Only the process that draws one has to load matplotlib."""

from dataclasses import dataclass
from importlib import import_module
from typing import Literal


@dataclass(frozen=True)
class Chart:
    png: bytes
    alt: str
    key: tuple[tuple[str, str], ...] = ()  # (stand-in, real name) where no font has the name


@dataclass(frozen=True)
class Drawing:
    """A function of `bot.render.charts`, and its arguments."""

    function: Literal["race_chart", "distribution_chart", "form_chart"]
    arguments: tuple[object, ...]

    def draw(self) -> Chart:
        chart: Chart = getattr(import_module("bot.render.charts"), self.function)(*self.arguments)
        return chart
