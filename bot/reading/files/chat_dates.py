"""When a chat's messages were sent, as far as a file without a time zone can tell."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

from bot.core.errors import FileError
from bot.core.puzzles import utc_now
from bot.reading.files.dates import MAX_DATES, possible_dates, read_dates, without_time
from bot.reading.files.tables import Row

# At this time three puzzles are live, so it allows all that the day does in any usual time zone.
_WIDEST = time(11, tzinfo=UTC)
_NOON = time(12, tzinfo=UTC)


class SendingTimes:
    """Reads one chat's dates in turn. A date such as 15/4/22 settles the order of those below."""

    def __init__(self) -> None:
        self._orders: dict[str, set[str]] = {}  # by the separators, which differ between phones
        self._horizon = utc_now().date() + timedelta(days=366)  # later years are another calendar's

    def of(self, written: str) -> tuple[datetime, ...]:
        """A time for each day that a date may mean. Empty if it cannot be read."""
        if (moment := iso_time(written)) and moment.tzinfo:
            return (moment,)
        days = {o: day for o, day in possible_dates(written).items() if day <= self._horizon}
        if not days:
            return ()
        separators = re.sub(r"[^./-]", "", without_time(written))[:2]
        orders = self._orders.get(separators, set()) & days.keys() or set(days)
        self._orders[separators] = orders
        return tuple(sorted({datetime.combine(days[order], _WIDEST) for order in orders}))


def iso_time(written: str) -> datetime | None:
    """From 2026-09-14T08:10:00, with or without a time zone."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(written)
        if 2021 <= moment.year < 3000:
            return moment
    return None


def noons_of(written: Iterable[str]) -> dict[str, datetime]:
    """Noon on each of a chat's dates. Empty if the order of day and month is not clear."""
    rows: dict[str, Row] = {}
    for date in written:
        if len(rows) < MAX_DATES and date not in rows and possible_dates(date):
            rows[date] = Row("", 0, {"date": date})
    try:
        days = read_dates([*rows.values()])
    except FileError:  # only the Wordle app's recaps need one, and are listed if they lack it
        return {}
    return {date: datetime.combine(day, _NOON) for date, day in zip(rows, days, strict=True)}
