"""A column of dates, however a spreadsheet has spelled them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from itertools import pairwise

from bot.core.puzzles import FIRST_DAY, day_of, utc_now
from bot.reading.files.tables import MAX_PUZZLE, Row, whole_number
from solver.feedback import excerpt

MAX_DATES = 100_000  # that differ, in one file

_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST = _ORDERS = ("day first", "month first", "year first")
_SERIAL_ZERO = date(1899, 12, 30)
_SERIAL = re.compile(r"(\d{5})[.,]\d+")  # with a time of day
_UNIX_TIME = re.compile(r"(\d{10})(?:\d{3}|\.\d+)?")  # in seconds, or in milliseconds
_TIME = re.compile(r"[T\s]\d{1,2}:\d\d.*?(?=(?: 20\d\d)?\Z)", re.DOTALL)  # a year may follow it
_YEARLESS = re.compile(r"\D*\d\d?([./-]\d\d?)?\D*")
_COMPACT = re.compile(r"(20\d\d)(\d\d)(\d\d)")
_WORD = re.compile(r"[^\W\d_]{3,}")
_LANGUAGES = (
    *("en", "en_GB", "es", "fr", "de", "de_AT", "it", "pt", "nl", "ca", "sv", "da", "nb", "fi"),
    *("pl", "cs", "hu", "ro", "tr", "el", "ru", "uk", "id"),
)
_STEPS = 2  # from one day to the next: so many are no accident. Of two dates, one will do.


def read_dates(rows: Sequence[Row]) -> list[date]:
    """Each row's date, in the one order of day, month and year that the whole column bears out."""
    candidates = [possible_dates(row["date"]) for row in rows]
    orders = set(_ORDERS)
    for row, by_order in zip(rows, candidates, strict=True):
        if not by_order and lacks_year(row["date"]):
            raise row.error(
                f"the date {excerpt(row['date'])} has no year. Give that column a format that "
                "shows the year, or add a puzzle column."
            )
        if not by_order:
            raise row.wrong("date", f"a date from {FIRST_DAY} on, written like that")
        orders &= by_order.keys()
        if not orders:
            raise row.error("some dates put the day first, and some the month. Use YYYY-MM-DD.")
    first, *others = _likeliest([[by_order[order] for by_order in candidates] for order in orders])
    for other in others:
        for row, day, other_day in zip(rows, first, other, strict=True):
            if day != other_day:
                raise row.error(
                    f"{excerpt(row['date'])} is ambiguous: it could be {max(day, other_day)} or "
                    f"{min(day, other_day)}. Write dates as YYYY-MM-DD, or add a puzzle column."
                )
    return first


def _likeliest(columns: list[list[date]]) -> list[list[date]]:
    """Wordle is daily: days that follow one another are likelier than the 4th of each month."""
    steps = [
        sum((later - day).days == 1 for day, later in pairwise(sorted(set(days))))
        for days in columns
    ]
    if max(steps) >= (_STEPS if len(set(columns[0])) > _STEPS else 1):
        columns = [days for days, n in zip(columns, steps, strict=True) if 2 * n > max(steps)]
    # Dates that are spelled beyond doubt may cover all the months that one order needs.
    sure = {day.replace(day=1) for day, *others in zip(*columns, strict=True) if {*others} <= {day}}
    columns = [days for days in columns if {day.replace(day=1) for day in days} <= sure] or columns
    horizon = utc_now().date() + timedelta(days=366)
    return sorted([days for days in columns if max(days, default=horizon) <= horizon] or columns)


def without_time(cell: str) -> str:
    return _TIME.sub("", cell[:60])


def lacks_year(cell: str) -> bool:
    """As in 9/1 or 1-Sep, which is how a spreadsheet shows a date that was typed so."""
    text = without_time(cell).lower()
    if not (numbers := _YEARLESS.fullmatch(text)):
        return False
    return bool(numbers[1]) or any(word in _calendar_words()[0] for word in _WORD.findall(text))


def possible_dates(cell: str) -> Mapping[str, date]:
    """The puzzle day that `cell` means under each order that gives one."""
    return _dates_by_order(without_time(cell).lower().lstrip("'"))


@lru_cache(4096)
def _dates_by_order(text: str) -> Mapping[str, date]:
    dates = {}
    for order in _ORDERS:
        with suppress(ValueError):
            day = _date(text, order)
            if FIRST_DAY <= day <= day_of(MAX_PUZZLE):
                dates[order] = day
    return dates


def _date(text: str, order: str) -> date:
    if unix := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1]), UTC).date()
    timed = _SERIAL.fullmatch(text)
    if (serial := whole_number(timed[1] if timed else text)) is not None and serial < 100_000:
        return _SERIAL_ZERO + timedelta(days=serial)
    compact = _COMPACT.fullmatch(text)
    numbers = list(map(int, compact.groups() if compact else re.findall(r"\d{1,4}", text)))
    if len(numbers) == 2:
        numbers.insert(1, _month_in(text))
        order = _DAY_FIRST
    first, second, third = numbers
    if first > 31 or (order == _YEAR_FIRST and third <= 31):
        year, month, day = numbers
    elif order == _YEAR_FIRST:
        raise ValueError("the year is last")
    else:
        year = third
        day, month = (first, second) if order == _DAY_FIRST else (second, first)
    return date(year + 2000 if year < 100 else year, month, day)


def _month_in(text: str) -> int:
    """Raises ValueError unless the text names one month. In "mar. 6 juin", the first is a day."""
    months, weekdays = _calendar_words()
    words = [word for word in _WORD.findall(text) if word in months]
    words = [word for word in words if word not in weekdays] or words[-1:]
    [month] = {number for word in words for number in months[word]}
    return month


@cache
def _calendar_words() -> tuple[dict[str, set[int]], set[str]]:
    """The months that each word can mean, and the words for days of the week."""
    from babel import Locale  # few files spell out their months

    months, weekdays = defaultdict(set), set()
    for locale in map(Locale.parse, _LANGUAGES):
        for width in ("wide", "abbreviated"):
            weekdays |= {name.lower().rstrip(".") for name in locale.days["format"][width].values()}
            for context in ("format", "stand-alone"):
                for number, name in locale.months[context][width].items():
                    for word in _WORD.findall(name.lower()):
                        months[word].add(number)
    return {**months, "mrz": {3}}, weekdays  # as Excel has it in German
