"""Charts as PNG with alt text, sized for a phone.

The bot names a chart with `partial(race_chart, ...)`, and a worker thread calls it. A chart is put
together on a `Card`, with `Axes` if it has scales. Those draw through `shapes` (Pillow) and
`lettering` (HarfBuzz). Threads may draw at the same time, and each step holds the GIL only briefly.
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
