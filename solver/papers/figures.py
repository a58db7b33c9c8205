"""What a reproduction reports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from solver.pool import Pool

Value = float | str


@dataclass(frozen=True)
class Figure:
    name: str
    published: Value | None  # None for a figure that only we give
    measured: Value | None  # None if it cannot be measured without more data
    tolerance: float | None = None  # for numbers
    reproduces: bool | None = None  # None unless there are both values
    digits: int = 0  # the decimals that a measured number is rounded to


@dataclass(frozen=True)
class Section:
    title: str
    figures: tuple[Figure, ...]
    note: str = ""
    inferred: bool = False  # whether it rests on a reading that the source does not spell out
    rival: bool = False  # whether it tries readings that we reject, and so tests no claim


@dataclass(frozen=True)
class Paper:
    strategy: str
    credit: str
    sections: tuple[Section, ...]


def number(
    name: str, published: float, measured: float, tolerance: float = 0, digits: int = 3
) -> Figure:
    """A number that reproduces if it is within `tolerance`, once rounded to `digits`."""
    shown = round(measured, digits)
    close = round(abs(shown - published), 9) <= tolerance
    return Figure(name, published, shown, tolerance, close, _decimals(measured, digits))


def text(name: str, published: str, measured: str) -> Figure:
    """Text that reproduces if it is the same."""
    return Figure(name, published, measured, None, published == measured)


def one_of(name: str, published: str, tied: Sequence[str]) -> Figure:
    """A word that reproduces if it is among those that tie for the best."""
    return Figure(name, published.upper(), " = ".join(tied).upper(), None, published in tied)


def ours(name: str, measured: float, digits: int = 3) -> Figure:
    """A number with no published counterpart."""
    return Figure(name, None, round(measured, digits), digits=_decimals(measured, digits))


def spelled(pool: Pool, words: Iterable[int]) -> list[str]:
    return [pool.words[word] for word in words]


def _decimals(measured: float, digits: int) -> int:
    return 0 if isinstance(measured, int) else digits
