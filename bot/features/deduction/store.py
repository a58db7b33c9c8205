"""The cache of what a server's grids say of each day's word."""

import json
from collections.abc import Sequence

from bot.core import day_stamps
from bot.core.sql import Sql

Likely = Sequence[tuple[str, float]]  # words with their chances, likeliest first

HABIT_DAYS = 30  # before a puzzle, from which habits are learned
_FRESH = (
    "NOT EXISTS (SELECT 1 FROM day_stamps WHERE server = deductions.server "
    f"AND puzzle BETWEEN deductions.puzzle - {HABIT_DAYS} AND deductions.puzzle "
    "AND stamp > deductions.stamp)"
)


async def words(sql: Sql, server: int, puzzles: range) -> dict[int, str | None]:
    """For each day that has been looked at, its word, or None if the grids leave it open."""
    return dict(
        await sql.run(
            "SELECT puzzle, word FROM deductions "
            f"WHERE server = ? AND puzzle >= ? AND puzzle < ? AND {_FRESH}",
            (server, puzzles.start, puzzles.stop),
        )
    )


async def likely(sql: Sql, server: int, puzzle: int) -> Likely | None:
    text = await sql.value(
        f"SELECT likely FROM deductions WHERE server = ? AND puzzle = ? AND {_FRESH}",
        (server, puzzle),
    )
    return None if text is None else [(word, chance) for word, chance in json.loads(text)]


async def put(sql: Sql, server: int, puzzle: int, word: str | None, chances: Likely) -> None:
    await sql.run(
        "INSERT OR REPLACE INTO deductions (server, puzzle, word, likely, stamp) "
        "VALUES (?, ?, ?, ?, ?)",
        (server, puzzle, word, json.dumps(chances), await day_stamps.latest(sql)),
    )
