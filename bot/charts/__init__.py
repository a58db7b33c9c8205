"""Charts as PNG with alt text, sized for a phone.

The bot names a chart with `partial(race_chart, ...)`, and the drawing process calls it. So:

- matplotlib is imported only once a chart is being drawn, to keep it out of the bot's process;
- a chart's arguments are plain values, since unpickling a feature's class would load the solver
  into the drawing process.
"""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Chart:
    """A finished picture, with the words that stand in for it."""

    png: bytes
    alt: str
    key: tuple[tuple[str, str], ...] = ()  # (fallback, real name) where no font has the name


Drawing = Callable[[], Chart]  # a chart's function, with its arguments
