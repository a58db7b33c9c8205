"""Reading the results that count: one per server, puzzle and player."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from bot.models import ExportRow, Result
from bot.store.results import COLUMNS, from_row
from bot.store.sql import Sql
from solver.feedback import FAILURE


@dataclass(frozen=True)
class Totals:
    """One player's sums over a period."""

    player: int
    games: int
    guesses: int
    failures: int
    assisted: int
    par: float
    wins: int  # against the rival, on the puzzles where it has a score
    draws: int
    losses: int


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
    """Each player and score known by then. The app's recap tells of games played on the day."""
    rows = await sql.run(
        "SELECT player, score FROM surviving "
        "WHERE server = ? AND puzzle = ? AND (posted_at <= ? OR source = 'recap')",
        (server, puzzle, when.timestamp()),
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


async def totals(
    sql: Sql, server: int, marks: Mapping[int, tuple[float, float | None]], *, hard: bool
) -> list[Totals]:
    """Each player's sums over the puzzles of `marks`, which gives their par and rival's score."""
    rows = await sql.run(
        f"""
        WITH marks AS MATERIALIZED (
            SELECT json_extract(value, '$[0]') AS number, json_extract(value, '$[1]') AS par,
                json_extract(value, '$[2]') AS rival
            FROM json_each(:marks)
        )
        SELECT player, count(*), sum(score), sum(score = {FAILURE}), sum(assisted), total(par),
            count(*) FILTER (WHERE score < rival), count(*) FILTER (WHERE score = rival),
            count(*) FILTER (WHERE score > rival)
        FROM (
            -- As `standing`, which SQLite would join by scanning `marks` once for every result.
            SELECT player, score, hard, assisted, par, rival, min(precedence)
            FROM marks CROSS JOIN surviving ON server = :server AND puzzle = number
            GROUP BY puzzle, player
        )
        WHERE hard >= :hard
        GROUP BY player
        """,
        {
            "marks": json.dumps([(puzzle, *mark) for puzzle, mark in marks.items()]),
            "server": server,
            "hard": hard,
        },
    )
    return [Totals(*row) for row in rows]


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
