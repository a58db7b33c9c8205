"""Wordpar's own daily recaps: which went out, and which have to be drawn again."""

from dataclasses import astuple, dataclass
from datetime import datetime

from bot.core.sql import Sql, moment

_SELECT = "SELECT server, puzzle, channel, message, changes FROM recaps"


@dataclass(frozen=True)
class PostedRecap:
    """One of Wordpar's own daily recaps."""

    server: int
    puzzle: int
    channel: int
    message: int | None  # None while it may or may not have gone out
    changes: int  # to its puzzle, since it was last drawn


async def since(sql: Sql, puzzle: int) -> dict[tuple[int, int], PostedRecap]:
    """By server and puzzle."""
    rows = await sql.run(
        f"{_SELECT} WHERE server IN (SELECT id FROM servers) AND puzzle >= ?", (puzzle,)
    )
    return {(row[0], row[1]): PostedRecap(*row) for row in rows}


async def changed(sql: Sql) -> list[PostedRecap]:
    rows = await sql.run(f"{_SELECT} WHERE changes > 0 AND message NOT NULL")
    return [PostedRecap(*row) for row in rows]


async def previous(sql: Sql, server: int, puzzle: int) -> int | None:
    """The last puzzle before this one whose recap went out."""
    found: int | None = await sql.value(
        "SELECT max(puzzle) FROM recaps WHERE server = ? AND puzzle < ? AND message NOT NULL",
        (server, puzzle),
    )
    return found


async def naming_a_week(sql: Sql, since: int) -> list[tuple[int, int]]:
    """The server and puzzle of each recent recap that names a week's winner, or is waiting to."""
    return await sql.run(
        "SELECT server, puzzle FROM recaps WHERE puzzle >= ? AND puzzle - first_puzzle >= 6 "
        "AND server IN (SELECT id FROM servers WHERE left_at IS NULL)",
        (since,),
    )


async def save(sql: Sql, recap: PostedRecap, first_puzzle: int) -> None:
    """Store a recap as drawn. Changes that came after it was read are left to be drawn."""
    await sql.run(
        "INSERT INTO recaps (first_puzzle, server, puzzle, channel, message) "
        "VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET channel = excluded.channel, message = excluded.message, "
        "changes = changes - ?",
        (first_puzzle, *astuple(recap)),
    )


async def set_up_since(sql: Sql, since: datetime) -> dict[int, datetime]:
    """By server, when set-up began its import."""
    query = "SELECT server, asked_at FROM first_boards WHERE asked_at >= ?"
    return {server: moment(at) for server, at in await sql.run(query, (since.timestamp(),))}
