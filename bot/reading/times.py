"""Time zones and times of day, as admins type them."""

import re
from datetime import time
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.core.errors import RequestError
from solver.feedback import excerpt

OFF = ("off", "none")

# People mean the region, with its summer time. The database's own EST and MST have none.
ABBREVIATIONS = {
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Denver": "mt mst mdt mountain",
    "America/Chicago": "ct cst cdt central",
    "America/New_York": "et est edt eastern",
    "Europe/London": "uk bst",
    "Europe/Berlin": "cest",
    "Asia/Kolkata": "india ist",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt",
}


def parse_zone(typed: str) -> ZoneInfo | None:
    """A time zone from its name or its city, in any case."""
    wanted = typed.strip().lower().replace(" ", "_")
    if wanted in OFF:
        return None
    if wanted in _zones():
        return ZoneInfo(_zones()[wanted])
    if offset := re.fullmatch(r"(?:utc|gmt)?_?([+-])0?(\d\d?)(?::?00)?", wanted):
        flipped = f"etc/gmt{'-' if offset[1] == '+' else '+'}{offset[2]}"  # as POSIX has it
        if flipped in _zones():
            return ZoneInfo(_zones()[flipped])
    near = dict.fromkeys(_zones()[key] for key in get_close_matches(wanted, _zones(), n=2))
    advice = f"Did you mean {' or '.join(near)}?" if near else "Name a large city near you."
    raise RequestError(f"There is no time zone {excerpt(typed)}. {advice}")


def complete_zone(typed: str) -> list[str]:
    wanted = typed.strip().lower().replace(" ", "_")
    return sorted({name for key, name in _zones().items() if wanted in key})


def parse_time(typed: str) -> time | None:
    """A time of day, such as 9:00, 09.30, 9am or 9:30 p.m."""
    text = re.sub(r"\s", "", typed.lower())
    if text in OFF:
        return None
    if found := re.fullmatch(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))?(?:([ap])\.?m\.?)?", text):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return time(hour % 12 + 12 * (half == "p"), minute)
        if not half and hour < 24:
            return time(hour, minute)
    raise RequestError(f"{excerpt(typed)} is not a time of day. Use one such as 09:00, or `off`.")


def zone_name(zone: ZoneInfo) -> str:
    """The database's Etc/GMT+5 is what everyone else calls UTC-5."""
    if offset := re.fullmatch(r"Etc/GMT([+-]\d+)", zone.key):
        return f"UTC{-int(offset[1]):+}"
    return zone.key


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime", "Factory"}, reverse=True)
    # Not "GMT+1", which in this database is an hour behind.
    cities = {name.lower().rpartition("/")[2]: name for name in names if "GMT" not in name}
    short = {key: name for name, keys in ABBREVIATIONS.items() for key in keys.split()}
    return cities | {name.lower(): name for name in names} | short
