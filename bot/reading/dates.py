"""A column of dates, however a spreadsheet has spelled them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from bot.puzzles import FIRST_DAY
from bot.reading.tables import Row, whole_number
from solver.feedback import excerpt

_DAY_FIRST, _MONTH_FIRST = _ORDERS = ("day first", "month first")
_SERIAL_ZERO = date(1899, 12, 30)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(r"[T\s]\d{1,2}:\d\d.*", re.DOTALL)
_COMPACT = re.compile(r"(20\d\d)(\d\d)(\d\d)")


def read_dates(rows: Sequence[Row]) -> list[date]:
    """Each row's date. One date such as 13/01/2024 settles the order for the whole column."""
    readings = [readings_of(row["date"]) for row in rows]
    orders = set(_ORDERS)
    for row, reading in zip(rows, readings, strict=True):
        if not reading:
            raise row.wrong("date", f"a date from {FIRST_DAY} on, written like that")
        orders &= reading.keys()
        if not orders:
            raise row.error("some dates put the day first, and some the month. Use YYYY-MM-DD.")
    for row, reading in zip(rows, readings, strict=True):
        if len({reading[order] for order in orders}) > 1:
            raise row.error(
                f"{excerpt(row['date'])} could be {reading[_DAY_FIRST]} or "
                f"{reading[_MONTH_FIRST]}. Write dates as YYYY-MM-DD, or add a puzzle column."
            )
    return [reading[min(orders)] for reading in readings]


def readings_of(cell: str) -> dict[str, date]:
    """The puzzle day that `cell` means under each order of day and month that gives one."""
    readings = {}
    for order in _ORDERS:
        with suppress(ValueError):
            day = _date(_TIME.sub("", cell[:60]).lower().lstrip("'"), order)
            if day >= FIRST_DAY:
                readings[order] = day
    return readings


def _date(text: str, order: str) -> date:
    if (serial := whole_number(text)) is not None and serial < 100_000:
        return _SERIAL_ZERO + timedelta(days=serial)
    compact = _COMPACT.fullmatch(text)
    numbers = list(map(int, compact.groups() if compact else re.findall(r"\d{1,4}", text)))
    named = [
        _MONTHS.index(word[:3]) + 1 for word in re.findall("[a-z]+", text) if word[:3] in _MONTHS
    ]
    if named:
        numbers.insert(1, named[0])
    first, second, third = numbers
    if first > 31:
        return date(first, second, third)
    # No country puts the month first in a date with dots.
    day_first = order == _DAY_FIRST or named or "." in text
    day, month = (first, second) if day_first else (second, first)
    return date(third + 2000 if third < 100 else third, month, day)
