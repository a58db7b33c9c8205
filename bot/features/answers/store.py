"""Each puzzle's word, from the feed or from a server's admin."""

from collections.abc import Mapping
from datetime import datetime

from bot.core import day_stamps
from bot.core.puzzles import live_puzzles
from bot.core.sql import Sql

FEED = 0  # the "server" that holds the feed's answers


async def get(sql: Sql, server: int, puzzles: range) -> dict[int, str]:
    return dict(
        await sql.run(
            "SELECT puzzle, word FROM answers WHERE server = ? AND puzzle >= ? AND puzzle < ?",
            (server, puzzles.start, puzzles.stop),
        )
    )


async def put(sql: Sql, server: int, words: Mapping[int, str]) -> None:
    await sql.many(
        "INSERT OR REPLACE INTO answers (server, puzzle, word) VALUES (?, ?, ?)",
        ((server, puzzle, word) for puzzle, word in words.items()),
    )
    note = day_stamps.note_change if server == FEED else day_stamps.note_correction
    await note(sql, server, words)


async def settled(sql: Sql, puzzles: range) -> dict[int, bool]:
    """For each of the feed's stored words, whether it was given after its puzzle had ended."""
    rows = await sql.run(
        "SELECT puzzle, settled FROM answers WHERE server = ? AND puzzle >= ? AND puzzle < ?",
        (FEED, puzzles.start, puzzles.stop),
    )
    return {puzzle: bool(flag) for puzzle, flag in rows}


async def settle(sql: Sql, puzzle: int) -> None:
    await sql.run("UPDATE answers SET settled = 1 WHERE server = ? AND puzzle = ?", (FEED, puzzle))


async def every_word(sql: Sql) -> list[str]:
    return await sql.column("SELECT word FROM answers GROUP BY word ORDER BY max(puzzle) DESC")


async def every_played_puzzle(sql: Sql) -> list[int]:
    return await sql.column("SELECT DISTINCT puzzle FROM results")


async def tries_of(sql: Sql, puzzle: int, asker: str) -> list[str]:
    query = "SELECT attempt FROM tries WHERE puzzle = ? AND asker = ?"
    return await sql.column(query, (puzzle, asker))


async def add_try(sql: Sql, puzzle: int, asker: str, attempt: str, now: datetime) -> None:
    """Store a try, and drop those at puzzles that have ended."""
    await sql.run("DELETE FROM tries WHERE puzzle < ?", (live_puzzles(now).start,))
    await sql.run(
        "INSERT OR IGNORE INTO tries (puzzle, asker, attempt, at) VALUES (?, ?, ?, ?)",
        (puzzle, asker, attempt, now.timestamp()),
    )
