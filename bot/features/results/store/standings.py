"""Reading the results that count: one per server, puzzle and player."""

from datetime import datetime

from bot.core.models import ExportRow, Result
from bot.core.sql import Sql, moment
from bot.features.results.store.results import COLUMNS, from_row
from solver.feedback import FAILURE

# These tell of a game that was played on its day, whenever they reach us.
NEVER_LATE = "source IN ('recap', 'admin', 'file')"


async def of_puzzle(sql: Sql, server: int, puzzle: int) -> list[Result]:
    rows = await sql.run(
        f"SELECT {COLUMNS} FROM standing WHERE server = ? AND puzzle = ? ORDER BY message",
        (server, puzzle),
    )
    return [from_row(row) for row in rows]


async def of_player(sql: Sql, server: int, player: int, puzzles: range) -> list[Result]:
    # Left to itself, SQLite would read the whole server's results along the primary key.
    rows = await sql.run(
        f"SELECT {COLUMNS}, min(precedence) FROM surviving "
        "WHERE server = :server AND player = :player AND puzzle IN ("
        "SELECT puzzle FROM results INDEXED BY results_by_player "
        "WHERE server = :server AND player = :player AND puzzle >= :start AND puzzle < :stop) "
        "GROUP BY puzzle ORDER BY puzzle",
        {"server": server, "player": player, "start": puzzles.start, "stop": puzzles.stop},
    )
    return [from_row(row[:-1]) for row in rows]


async def scores_by(sql: Sql, server: int, puzzle: int, when: datetime) -> set[tuple[int, int]]:
    """Each player and score known by then."""
    rows = await sql.run(
        f"SELECT player, iif(posted_at <= ? OR {NEVER_LATE}, score, score_in_time) AS known "
        "FROM surviving WHERE server = ? AND puzzle = ? AND known NOT NULL",
        (when.timestamp(), server, puzzle),
    )
    return set(rows)


async def played(sql: Sql, server: int, puzzles: range, *, hard: bool = False) -> list[int]:
    """The puzzles with a result. It hops along the key, so its cost ignores the players."""
    return await sql.column(
        """
        WITH RECURSIVE hops (number) AS (
            SELECT :start - 1
            UNION ALL
            SELECT (SELECT min(puzzle) FROM results WHERE server = :server AND puzzle > number)
            FROM hops WHERE number < :stop
        )
        SELECT number FROM hops WHERE number >= :start AND number < :stop AND EXISTS (
            SELECT 1 FROM surviving AS one
            WHERE server = :server AND puzzle = number AND (NOT :hard OR hard AND precedence = (
                SELECT min(precedence) FROM surviving
                WHERE (server, puzzle, player) = (one.server, one.puzzle, one.player)
            ))
        )
        """,
        {"server": server, "start": puzzles.start, "stop": puzzles.stop, "hard": hard},
    )


async def with_words(sql: Sql, server: int, puzzles: range) -> list[Result]:
    """The games that members finished here and posted."""
    rows = await sql.run(
        f"SELECT {COLUMNS} FROM surviving WHERE words <> '' AND (server, puzzle, player) IN ("
        "SELECT server, puzzle, player FROM results INDEXED BY results_with_words "
        "WHERE server = ? AND puzzle >= ? AND puzzle < ? AND words <> '')",
        (server, puzzles.start, puzzles.stop),
    )
    return [from_row(row) for row in rows]


async def export(sql: Sql, server: int, puzzles: range) -> list[ExportRow]:
    rows = await sql.run(
        "SELECT puzzle, player, coalesce(name, ''), score, hard, assisted, source "
        "FROM standing LEFT JOIN players USING (server, player) "
        "WHERE standing.server = ? AND puzzle >= ? AND puzzle < ? ORDER BY puzzle, message",
        (server, puzzles.start, puzzles.stop),
    )
    return [
        ExportRow(
            puzzle,
            player if player > 0 else None,
            name,
            None if score == FAILURE else score,
            bool(hard),
            bool(assisted),
            source,
        )
        for puzzle, player, name, score, hard, assisted, source in rows
    ]


async def revealed_at(sql: Sql, server: int, puzzle: int) -> datetime | None:
    at = await sql.value("SELECT at FROM reveals WHERE server = ? AND puzzle = ?", (server, puzzle))
    return None if at is None else moment(at)


async def reveal(sql: Sql, server: int, puzzle: int, now: datetime) -> None:
    await sql.run(
        "INSERT OR IGNORE INTO reveals (server, puzzle, at) VALUES (?, ?, ?)",
        (server, puzzle, now.timestamp()),
    )


async def grids(sql: Sql, server: int, puzzle: int) -> dict[int, tuple[str, ...]]:
    """Each player's grid that counts for a puzzle."""
    rows = await sql.run(
        "SELECT player, grid FROM standing WHERE server = ? AND puzzle = ? AND grid <> '' "
        "ORDER BY player",
        (server, puzzle),
    )
    return {player: tuple(grid.split()) for player, grid in rows}
