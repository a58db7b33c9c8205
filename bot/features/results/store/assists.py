"""Requests for help, and the results that they may bear on."""

import json
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from bot.core.models import Game, Result
from bot.core.sql import Sql, moment
from bot.features.results.store.results import COLUMNS, from_row


class Assist(NamedTuple):
    """A request for help."""

    at: datetime
    grid: tuple[str, ...]  # so far
    puzzle: int | None  # once a result has shown which it was


async def note(sql: Sql, game: Game, now: datetime) -> None:
    await sql.run(
        "INSERT OR IGNORE INTO assists (player, at, grid) VALUES (?, ?, ?)",
        (game.player, now.timestamp(), " ".join(game.grid)),
    )


async def helped(sql: Sql, players: Collection[int]) -> set[int]:
    """Those of the players who have asked for help lately."""
    query = "SELECT player FROM assists WHERE player IN (SELECT value FROM json_each(?))"
    return set(await sql.column(query, (json.dumps(list(players)),)) if players else ())


async def requests_of(sql: Sql, player: int) -> list[Assist]:
    rows = await sql.run("SELECT at, grid, puzzle FROM assists WHERE player = ?", (player,))
    return [Assist(moment(at), tuple(grid.split()), puzzle) for at, grid, puzzle in rows]


async def tie(sql: Sql, player: int, found: Iterable[Assist], puzzle: int) -> None:
    await sql.many(
        "UPDATE assists SET puzzle = ? WHERE player = ? AND at = ? AND grid = ?",
        ((puzzle, player, assist.at.timestamp(), " ".join(assist.grid)) for assist in found),
    )


async def grids_of(sql: Sql, player: int, puzzles: range) -> list[Result]:
    """What a player has posted with a grid, in any server."""
    rows = await sql.run(
        f"SELECT {COLUMNS} FROM results INDEXED BY results_by_player "
        "WHERE player = ? AND puzzle >= ? AND puzzle < ? AND grid <> ''",
        (player, puzzles.start, puzzles.stop),
    )
    return [from_row(row) for row in rows]


async def bare_scores(sql: Sql, since: int, server: int | None) -> list[tuple[int, Result]]:
    """Unmarked results that came with no grid, of players who have had help, with their servers."""
    rows = await sql.run(
        f"SELECT server, {COLUMNS} FROM results INDEXED BY results_by_player "
        "WHERE player IN (SELECT player FROM assists) AND server = coalesce(?, server) "
        "AND puzzle >= ? AND NOT assisted AND (grid = '' OR source = 'recap')",
        (server, since),
    )
    return [(row[0], from_row(row[1:])) for row in rows]


async def first_posted(sql: Sql, server: int, puzzle: int) -> datetime | None:
    at = await sql.value(
        "SELECT min(posted_at) FROM results WHERE server = ? AND puzzle = ? AND source <> 'file'",
        (server, puzzle),
    )
    return None if at is None else moment(at)


async def mark(sql: Sql, results: Iterable[tuple[int, Result]]) -> None:
    await sql.many(
        "UPDATE results SET assisted = 1 "
        "WHERE server = ? AND puzzle = ? AND player = ? AND message = ?",
        ((server, result.puzzle, result.player, result.message) for server, result in results),
    )


async def finished_games(sql: Sql, player: int) -> list[Game]:
    """The games that a player has typed to their end, other than practice."""
    query = "SELECT touched_at, words, grid FROM games WHERE player = ? AND secret IS NULL"
    games = (
        Game(player, moment(at), rows=tuple(zip(words.split(), grid.split(), strict=True)))
        for at, words, grid in await sql.run(query, (player,))
    )
    return [game for game in games if game.over]
