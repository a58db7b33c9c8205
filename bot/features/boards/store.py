"""Every score of some days, read as arrays, since a year of a large server has 365,000."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from cachetools import TTLCache
from numpy.typing import NDArray

from bot.core import day_stamps
from bot.core.puzzles import span_of
from bot.core.sql import Sql
from bot.features.results.store.standings import made_the_deadline

SCORE, HARD, ASSISTED, OVERDUE = 7, 8, 16, 32  # the bits of a code
DAYS_AT_ONCE = 31  # so that a long period never has much text in memory
KEPT_BYTES, KEPT_SECONDS = 25 * 10**6, 3600  # five years of 1,000 players take 18 MB


class Day(NamedTuple):
    """The results that count on one puzzle."""

    players: NDArray[np.int64]
    codes: NDArray[np.int8]


class DayReader:
    """Keeps the days that it has read, for as long as their stamps stay the same."""

    def __init__(self, sql: Sql) -> None:
        self._sql = sql
        self._kept: TTLCache[tuple[int, int, datetime | None], tuple[int | None, Day]] = TTLCache(
            KEPT_BYTES, KEPT_SECONDS, getsizeof=lambda kept: 1000 + 9 * len(kept[1].players)
        )

    async def days(
        self, server: int, puzzles: Sequence[int], deadline: datetime | None = None
    ) -> dict[int, Day]:
        """The days that have results. A late one, or one past `deadline`, is overdue."""
        # Before the results, so that a change in between leaves a day with an outdated stamp.
        stamps = await day_stamps.of_days(self._sql, server, span_of(puzzles))
        days = {}
        for puzzle in puzzles:
            kept = self._kept.get((server, puzzle, deadline))
            if kept and kept[0] == stamps.get(puzzle):
                days[puzzle] = kept[1]
        wanted = [puzzle for puzzle in puzzles if puzzle not in days]
        for start in range(0, len(wanted), DAYS_AT_ONCE):
            some = wanted[start : start + DAYS_AT_ONCE]
            for puzzle, day in (await _days(self._sql, server, some, deadline)).items():
                self._kept[server, puzzle, deadline] = stamps.get(puzzle), day
                days[puzzle] = day
        return days


async def _days(
    sql: Sql, server: int, puzzles: Sequence[int], deadline: datetime | None
) -> dict[int, Day]:
    rows = await sql.run(
        f"""
        WITH days AS MATERIALIZED (SELECT value AS number FROM json_each(:days))
        SELECT number, (
            SELECT group_concat(player || ' ' || code, ' ') FROM (
                -- As `standing`, which SQLite would work out for every puzzle first.
                SELECT player, min(precedence), score + {HARD} * hard + {ASSISTED} * assisted
                    + iif(NOT late AND {made_the_deadline(":deadline")}, 0, {OVERDUE}) AS code
                FROM surviving WHERE server = :server AND puzzle = number GROUP BY player
            )
        ) FROM days
        """,
        {
            "server": server,
            "days": json.dumps(puzzles),
            "deadline": deadline and deadline.timestamp(),
        },
    )
    pairs = {puzzle: np.fromstring(text, np.int64, sep=" ") for puzzle, text in rows if text}
    return {
        puzzle: Day(flat[::2].copy(), flat[1::2].astype(np.int8)) for puzzle, flat in pairs.items()
    }


async def played_before(sql: Sql, server: int, players: Iterable[int], puzzle: int) -> list[int]:
    """Those of these players who have a result for an earlier puzzle."""
    return await sql.column(
        """
        SELECT value FROM json_each(:players) WHERE EXISTS (
            SELECT 1 FROM results AS earlier INDEXED BY results_by_player
            WHERE player = value AND server = :server AND puzzle < :puzzle AND EXISTS (
                SELECT 1 FROM surviving
                WHERE (server, puzzle, player) = (earlier.server, earlier.puzzle, earlier.player)
            )
        )
        """,
        {"server": server, "players": json.dumps(list(players)), "puzzle": puzzle},
    )


async def title_winners(sql: Sql, server: int, length: str, first_puzzle: int) -> list[int] | None:
    """Who holds a week's or a month's title, or None if it has not been decided."""
    this = "WHERE server = ? AND length = ? AND first_puzzle = ?"
    values = (server, length, first_puzzle)
    if (revision := await sql.value(f"SELECT max(revision) FROM titles {this}", values)) is None:
        return None
    query = f"SELECT player FROM places {this} AND revision = ? AND rank = 1 ORDER BY vs_par"
    return await sql.column(query, (*values, revision))
