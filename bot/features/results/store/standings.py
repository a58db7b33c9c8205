"""Reading the results that count: one per server, puzzle and player."""

import json
from collections.abc import Collection
from datetime import datetime

from bot.core.models import ExportRow, Result
from bot.core.opt_outs import digest_of
from bot.core.puzzles import ends_at
from bot.core.sql import Sql
from bot.features.results.store.results import COLUMNS, NEVER_LATE, from_row
from solver.feedback import FAILURE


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


def made_the_deadline(deadline: str) -> str:
    """SQL for whether a row was posted by the time at which a title was decided, if one was."""
    return f"({deadline} IS NULL OR posted_at <= {deadline} OR source {NEVER_LATE})"


async def scores_in_time(
    sql: Sql, server: int, wanted: Collection[tuple[int, int]], deadline: datetime | None = None
) -> dict[tuple[int, int], list[int]]:
    """For each of these puzzles and players, the scores that were not late, by precedence.

    A late row is as good as any if another, such as the Wordle app's, had its score in time.
    """
    found: dict[tuple[int, int], list[int]] = {key: [] for key in wanted}
    query = f"""
        SELECT puzzle, player, iif(late, score_in_time, score) AS in_time
        FROM json_each(:wanted) AS wanted CROSS JOIN surviving
            ON server = :server AND puzzle = wanted.value ->> 0 AND player = wanted.value ->> 1
        WHERE in_time NOT NULL AND {made_the_deadline(":deadline")}
        ORDER BY precedence
    """
    values: dict[str, object] = {"server": server, "wanted": json.dumps(list(found))}
    values["deadline"] = deadline and deadline.timestamp()
    for puzzle, player, score in await sql.run(query, values) if found else ():
        found[puzzle, player].append(score)
    return found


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


async def is_revealed(sql: Sql, server: int, puzzle: int, viewer: int | None = None) -> bool:
    """Whether showing a word now, to everyone or to one viewer, would be nothing new."""
    if viewer is None:
        query = "SELECT 1 FROM reveals WHERE server = ? AND puzzle = ?"
        return bool(await sql.run(query, (server, puzzle)))
    query = "SELECT 1 FROM private_reveals WHERE player = ? AND puzzle = ?"
    return bool(await sql.run(query, (viewer, puzzle)))


async def reveal(sql: Sql, server: int, puzzle: int, now: datetime) -> None:
    """Note that a word is in public. Spoiler bars hide it from whoever may still be playing."""
    await sql.run(
        "INSERT OR IGNORE INTO reveals (server, puzzle, at) VALUES (?, ?, ?)",
        (server, puzzle, max(now, ends_at(puzzle, None)).timestamp()),
    )


async def reveal_to(sql: Sql, player: int, puzzle: int, now: datetime) -> None:
    await sql.run(
        "INSERT OR IGNORE INTO private_reveals (player, puzzle, at) VALUES (?, ?, ?)",
        (player, puzzle, now.timestamp()),
    )


async def note_rejoin(sql: Sql, player: int, late: range, now: datetime) -> None:
    """Make a player's results for these puzzles late."""
    await sql.run(
        "INSERT OR REPLACE INTO rejoins (owner, first_puzzle, last_puzzle, at) VALUES (?, ?, ?, ?)",
        (digest_of(player), late[0], late[-1], now.timestamp()),
    )


async def grids(sql: Sql, server: int, puzzle: int) -> dict[int, tuple[str, ...]]:
    """Each player's grid that counts for a puzzle."""
    rows = await sql.run(
        "SELECT player, grid FROM standing WHERE server = ? AND puzzle = ? AND grid <> '' "
        "ORDER BY player",
        (server, puzzle),
    )
    return {player: tuple(grid.split()) for player, grid in rows}
