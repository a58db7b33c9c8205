"""Stretches of puzzles: a day, a week from Monday, a month, a year, or all time."""

import calendar
import re
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from bot.core.errors import RequestError
from bot.core.puzzles import EVERY_PUZZLE, FIRST_DAY, day_of, puzzle_on
from solver.feedback import excerpt

NAMES = ("today", "yesterday", "week", "last-week", "month", "last-month", "year", "all")
LAST_YEAR = day_of(EVERY_PUZZLE[-1]).year
_MONTHS = [name.lower() for name in calendar.month_name]


class Length(StrEnum):
    """How long a period is."""

    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"
    ALL = "all"


@dataclass(frozen=True)
class Period:
    """The puzzles of one day, week, month or year, or all of them."""

    length: Length
    puzzles: range

    @classmethod
    def around(cls, puzzle: int, length: Length) -> "Period":
        """The day, week, month or year that holds a puzzle."""
        day = day_of(puzzle)
        match length:
            case Length.DAY:
                first, days = puzzle, 1
            case Length.WEEK:
                first, days = puzzle - day.weekday(), 7
            case Length.MONTH:
                first, days = puzzle - day.day + 1, calendar.monthrange(day.year, day.month)[1]
            case Length.YEAR:
                first, days = puzzle_on(date(day.year, 1, 1)), 365 + calendar.isleap(day.year)
            case Length.ALL:
                first, days = 0, len(EVERY_PUZZLE)
        return cls(length, range(first, first + days))

    @classmethod
    def named(cls, name: str, today: int) -> "Period":
        """One of `NAMES`, or a season."""
        match "-".join(name.lower().split()):
            case "today":
                return cls.around(today, Length.DAY)
            case "yesterday":
                return cls.around(today - 1, Length.DAY)
            case "week" | "month" | "year" | "all" as length:
                return cls.around(today, Length(length))
            case "last-week" | "last-month" | "last-year" as last:
                return cls.around(today, Length(last.removeprefix("last-"))).previous()
        if season := _season(name, day_of(today)):
            return season
        raise RequestError(
            f"There is no period {excerpt(name)}. Use a month such as 2026-08, a year such as "
            f"2026, or one of: {', '.join(NAMES)}."
        )

    @classmethod
    def ended_by(cls, puzzle: int, length: Length) -> "Period":
        """The last week or month that is over once a puzzle is."""
        return cls.around(puzzle + 1, length).previous()

    def previous(self) -> "Period":
        return self.around(self.puzzles.start - 1, self.length)


def _season(text: str, today: date) -> Period | None:
    """A year, or a month as people write it: 2026-08, 8/2026, Aug 2026, or just August."""
    words = re.findall(r"[^\W\d_]+|\d+", text.lower())
    years = [int(word) for word in words if re.fullmatch(r"\d{4}", word)]
    others = [word for word in words if not re.fullmatch(r"\d{4}", word)]
    if len(years) == 1 and not others:
        return _since_the_start(years[0], 12, Length.YEAR)
    if len(years) > 1 or len(others) != 1 or not (month := _month(others[0])):
        return None
    if years:
        return _since_the_start(years[0], month, Length.MONTH)
    if others[0].isdecimal():
        return None  # a bare number could be a puzzle
    latest = date(today.year if month <= today.month else today.year - 1, month, 1)
    return Period.around(puzzle_on(latest), Length.MONTH)


def _month(word: str) -> int | None:
    if re.fullmatch(r"\d\d?", word):
        return int(word) if int(word) <= 12 else None
    fitting = (number for number, name in enumerate(_MONTHS) if name.startswith(word))
    return next(fitting, None) if len(word) >= 3 else None


def _since_the_start(year: int, month: int, length: Length) -> Period | None:
    if (year, month) < (FIRST_DAY.year, FIRST_DAY.month):
        raise RequestError(f"Wordle began in {FIRST_DAY:%B %Y}. Name a month or a year since then.")
    return Period.around(puzzle_on(date(year, month, 1)), length) if year < LAST_YEAR else None
