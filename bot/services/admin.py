"""What a server's admins can set and correct."""

import re
from dataclasses import dataclass, replace
from datetime import time
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.errors import RequestError
from bot.models import Person, Server
from bot.puzzles import Clock
from bot.reading import export_file, export_lines
from bot.services.answers import Answers, could_give
from bot.services.boards import Boards
from bot.services.dating import redate
from bot.services.periods import EVERY_PUZZLE
from bot.services.settings import ServerSettings
from bot.store import Database, people, privacy, results, servers, standings
from bot.workers import Workers
from solver.feedback import excerpt
from solver.pool import load_pool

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
EXPORT_STEP = 30  # puzzles read at a time, so that a large export holds little in memory


@dataclass(frozen=True)
class AnswerSet:
    puzzle: int
    word: str
    misfits: int  # posted grids that this word could not have given


class Admin:
    def __init__(
        self,
        db: Database,
        settings: ServerSettings,
        answers: Answers,
        boards: Boards,
        workers: Workers,
        clock: Clock,
    ) -> None:
        self._db, self._answers, self._boards = db, answers, boards
        self._settings, self._workers, self._clock = settings, workers, clock

    async def change_settings(
        self,
        server: int,
        *,
        timezone: str | None = None,
        channel: int | None = None,
        recap_time: str | None = None,
        any_channel: bool = False,
    ) -> Server:
        """Change what is given, all or nothing, and return the settings as they then are."""
        if channel and any_channel:
            raise RequestError("Choose either one `channel` or `any_channel`, not both.")
        async with self._db.write() as sql:
            old = await servers.get(sql, server)
            new = replace(
                old,
                zone=old.zone if timezone is None else parse_zone(timezone),
                channel=None if any_channel else channel or old.channel,
                recap_time=old.recap_time if recap_time is None else parse_time(recap_time),
            )
            if new != old:
                await servers.save(sql, new, self._clock())
                await redate(sql, server)
        self._settings.changed(new)
        return new

    async def set_answer(self, server: int, puzzle: int, typed: str) -> AnswerSet:
        self._boards.check_out(puzzle)
        word = load_pool().words[load_pool().index(typed)]
        await self._answers.set(server, {puzzle: word})
        posted = await standings.of_puzzle(self._db.reader, server, puzzle)
        return AnswerSet(puzzle, word, sum(not could_give(word, each.grid) for each in posted))

    async def remove(self, server: int, player: int, puzzle: int) -> int:
        """Take a result off the board, and return its score."""
        async with self._db.write() as sql:
            found = await standings.of_player(sql, server, player, range(puzzle, puzzle + 1))
            if not found:
                raise RequestError(
                    f"That player has no result for Wordle {puzzle:,} here. "
                    f"`/leaderboard puzzle:{puzzle}` shows who has."
                )
            await results.remove(sql, server, puzzle, player, self._clock())
        return found[0].score

    async def link(self, server: int, typed: str, player: Person) -> str:
        """Give a player the scores under a name of the Wordle app's, and return that name."""
        async with self._db.write() as sql:
            if await privacy.forgotten(sql, [player.id]):
                raise RequestError("That player asked Wordpar to forget them, so nothing changed.")
            name = _match_name(typed, list(await people.plain_names(sql, server)))
            await people.see(sql, server, [people.Sighting(player, self._clock(), people.LIVE)])
            await people.link(sql, server, name, player.id)
            await people.resolve(sql, server, [name, *player.names])
            await redate(sql, server)
        return name

    async def complete_name(self, server: int, typed: str) -> list[str]:
        """The app's plain names with this in them, those tied to nobody first."""
        names = await people.plain_names(self._db.reader, server)
        found = [name for name in names if typed.casefold() in name.casefold()]
        return sorted(found, key=lambda name: not names[name])

    async def export(self, server: int) -> bytes:
        played = await self._boards.played(server, EVERY_PUZZLE)
        if not played:
            raise RequestError("There are no results here yet. `/admin import` reads old ones.")
        parts = []
        for first in range(played[0], played[-1] + 1, EXPORT_STEP):
            puzzles = range(first, first + EXPORT_STEP)
            rows = await standings.export(self._db.scanner, server, puzzles)
            parts.append(await self._workers.bulk.run(export_lines, rows))
        return export_file(parts)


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


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime", "Factory"}, reverse=True)
    # Not "GMT+1", which in this database is an hour behind.
    cities = {name.lower().rpartition("/")[2]: name for name in names if "GMT" not in name}
    short = {key: name for name, keys in ABBREVIATIONS.items() for key in keys.split()}
    return cities | {name.lower(): name for name in names} | short


def _match_name(typed: str, names: list[str]) -> str:
    for name in (typed, typed.strip().removeprefix("@")):
        if name in names:
            return name
    alike = [name for name in names if name.casefold() == typed.strip("@ ").casefold()]
    if len(alike) != 1:
        raise RequestError(
            f"No recap of the Wordle app here names {excerpt(typed)}. Pick a name from the list "
            "that appears as you type, or run `/admin import` first."
        )
    return alike[0]
