"""Puzzle numbers and time. The game turns over at each player's own midnight."""

from collections.abc import Callable, Collection
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

Clock = Callable[[], datetime]
FIRST_DAY = date(2021, 6, 19)
EARLIEST_ZONE = timezone(timedelta(hours=14))
LATEST_ZONE = timezone(timedelta(hours=-12))
GRACE = timedelta(days=2)  # how long after a puzzle has ended everywhere a paste still counts

SETTLES_AFTER = timedelta(days=1)  # then editing or deleting a message leaves its result alone
EVERY_PUZZLE = range(100_000)  # a share's number has at most five digits


def utc_now() -> datetime:
    return datetime.now(UTC)


def puzzle_on(day: date) -> int:
    return (day - FIRST_DAY).days


def day_of(puzzle: int) -> date:
    return FIRST_DAY + timedelta(days=puzzle)


def puzzle_at(moment: datetime, zone: tzinfo) -> int:
    return puzzle_on(moment.astimezone(zone).date())


def live_puzzles(moment: datetime) -> range:
    """The two or three puzzles that someone on Earth may be playing."""
    return range(puzzle_at(moment, LATEST_ZONE), puzzle_at(moment, EARLIEST_ZONE) + 1)


def recent_puzzles(moment: datetime) -> range:
    """The puzzles for which a paste counts."""
    return range(live_puzzles(moment - GRACE).start, live_puzzles(moment).stop)


def starts_at(puzzle: int) -> datetime:
    """When the first person on Earth can play it."""
    return datetime.combine(day_of(puzzle), time(), EARLIEST_ZONE)


def ends_at(puzzle: int, zone: tzinfo | None) -> datetime:
    """When its day is over in `zone`, or everywhere if there is none."""
    return datetime.combine(day_of(puzzle + 1), time(), zone or LATEST_ZONE)


def first_id_at(moment: datetime) -> int:
    """A Discord id begins with the milliseconds since 2015."""
    return int(moment.timestamp() * 1000 - 1_420_070_400_000) << 22


def first_unsettled_id(now: datetime) -> int:
    """Deleting a message from before this one leaves its result alone."""
    return first_id_at(now - SETTLES_AFTER)


def span_of(puzzles: Collection[int]) -> range:
    """From the first of some puzzles to the last."""
    return range(min(puzzles, default=0), max(puzzles, default=-1) + 1)
