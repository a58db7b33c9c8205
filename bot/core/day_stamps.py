"""Which days have changed: the one way to tell that something worked out from results is stale.

Whenever a server's results for a day change, a trigger gives that day a stamp higher than any
before. A board, a recap, a title or a deduced word keeps the latest stamp from before it was worked
out, and is stale once one of its days has a higher one.
"""

import json
from collections.abc import Iterable

from bot.core.sql import Sql

_STAMP = (
    "INSERT INTO day_stamps (server, puzzle) VALUES (?, ?) "
    "ON CONFLICT DO UPDATE SET stamp = excluded.stamp"
)


async def latest(sql: Sql) -> int:
    """The highest stamp that has been given. Read it before the days that it is to stand for."""
    query = "SELECT seq FROM sqlite_sequence WHERE name = 'day_stamps'"
    return int(await sql.value(query) or 0)


async def of_days(sql: Sql, server: int, puzzles: range) -> dict[int, int]:
    """The stamp of each of these puzzles that has one."""
    # As one value, since each row would wait its turn for the GIL.
    stamps = await sql.value(
        "SELECT json_group_array(json_array(puzzle, stamp)) FROM day_stamps "
        "WHERE server = ? AND puzzle >= ? AND puzzle < ?",
        (server, puzzles.start, puzzles.stop),
    )
    return dict(json.loads(stamps))


async def changed_since(sql: Sql, server: int, puzzles: range, stamp: int) -> bool:
    return any(newer > stamp for newer in (await of_days(sql, server, puzzles)).values())


async def note_change(sql: Sql, server: int, puzzles: Iterable[int]) -> None:
    """Stamp days for a change that no trigger sees, such as a new word."""
    await sql.many(_STAMP, ((server, puzzle) for puzzle in puzzles))


async def note_correction(sql: Sql, server: int, puzzles: Iterable[int]) -> None:
    """Stamp days that an admin has corrected. Only that has a decided title worked out again."""
    days = [(server, puzzle) for puzzle in puzzles]
    await sql.many(_STAMP, days)
    await sql.many("UPDATE day_stamps SET corrected = stamp WHERE server = ? AND puzzle = ?", days)
