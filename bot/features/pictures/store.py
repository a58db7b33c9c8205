"""The messages whose pictures may hold results, and what is kept about screenshots and cards."""

import json
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from bot.core import sent
from bot.core.models import Post, Result
from bot.core.sent import MessageKey
from bot.core.sql import Sql


class State(StrEnum):
    """How far the reading of a message's picture has come."""

    WAITING = "waiting"
    UNFINISHED = "unfinished"  # a live card that may yet give a result
    READ = "read"
    UNREADABLE = "unreadable"
    LOST = "lost"  # it could not be downloaded, however often that was tried


class Waiting(NamedTuple):
    """A message whose picture has yet to be read."""

    server: int
    channel: int
    message: int


async def note(sql: Sql, server: int, post: Post) -> bool:
    """Put a message in line. False if all has been had from its picture already."""
    rows = await sql.run(
        """
        INSERT INTO pictures (server, message, channel, sent_at, version, state, tries)
        VALUES (:server, :message, :channel, :sent_at, :version, 'waiting', 0)
        ON CONFLICT DO UPDATE SET version = :version, state = 'waiting', tries = 0
        WHERE version <> :version OR state NOT IN ('read', 'unreadable')
            OR state = 'read' AND NOT EXISTS (
                SELECT 1 FROM results INDEXED BY results_by_message
                WHERE server = :server AND message = :message AND grid <> ''
            )
        RETURNING 1
        """,
        _key(server, post)
        | {"channel": post.channel, "sent_at": post.sent_at.timestamp() if post.sent_at else 0},
    )
    return bool(rows)


async def is_waiting(sql: Sql, server: int, post: Post) -> bool:
    """False once it has been read, edited again or deleted."""
    query = (
        "SELECT 1 FROM pictures WHERE server = :server AND message = :message "
        "AND version = :version AND state = 'waiting'"
    )
    return bool(await sql.run(query, _key(server, post)))


async def renew(sql: Sql, server: int, post: Post) -> None:
    """Wait for this version of a message, which has just been fetched again."""
    await sql.run(
        "UPDATE pictures SET version = :version "
        "WHERE server = :server AND message = :message AND state = 'waiting'",
        _key(server, post),
    )


async def settle(
    sql: Sql, server: int, post: Post, state: State, printed_puzzle: int | None = None
) -> None:
    await sql.run(
        "UPDATE pictures SET state = :state, title = coalesce(:title, title) "
        "WHERE server = :server AND message = :message AND version = :version",
        _key(server, post) | {"state": state.value, "title": printed_puzzle},
    )


async def printed_puzzle(sql: Sql, server: int, message: int) -> int | None:
    query = "SELECT title FROM pictures WHERE server = ? AND message = ?"
    found: int | None = await sql.value(query, (server, message))
    return found


async def count_try(sql: Sql, server: int, message: int, most: int) -> int:
    """Count a failure, and return how many there have been. 0 if the message is not waiting."""
    tries: int | None = await sql.value(
        "UPDATE pictures SET tries = tries + 1, state = iif(tries + 1 < ?, state, 'lost') "
        "WHERE server = ? AND message = ? AND state = 'waiting' RETURNING tries",
        (most, server, message),
    )
    return tries or 0


async def waiting(sql: Sql) -> list[Waiting]:
    """The newest first."""
    rows = await sql.run(
        "SELECT server, channel, message FROM pictures INDEXED BY pictures_waiting "
        "WHERE state = 'waiting' ORDER BY sent_at DESC"
    )
    return [Waiting(*row) for row in rows]


async def reopen_unfinished(sql: Sql, servers: Collection[int], since: datetime) -> None:
    await sql.many(
        "UPDATE pictures SET state = 'waiting', tries = 0 "
        "WHERE server = ? AND state = 'unfinished' AND sent_at > ?",
        ((server, since.timestamp()) for server in servers),
    )


async def among(sql: Sql, server: int, messages: Collection[int]) -> list[int]:
    return await sql.column(
        "SELECT message FROM pictures "
        "WHERE server = ? AND message IN (SELECT value FROM json_each(?))",
        (server, json.dumps(list(messages))),
    )


async def delete(sql: Sql, server: int, messages: Collection[int]) -> None:
    for table in ("pictures", "screenshots"):
        query = f"DELETE FROM {table} WHERE server = ? AND message = ?"
        await sql.many(query, ((server, message) for message in messages))


async def give_up(sql: Sql, server: int, messages: Collection[int]) -> None:
    await sql.many(
        "UPDATE pictures SET state = 'lost' "
        "WHERE server = ? AND message = ? AND state IN ('waiting', 'unfinished')",
        ((server, message) for message in messages),
    )


async def add_screenshot(sql: Sql, server: int, result: Result, framing: Sequence[float]) -> None:
    await sql.run(
        "INSERT OR REPLACE INTO screenshots (server, message, player, framing) VALUES (?, ?, ?, ?)",
        (server, result.message, result.player, " ".join(f"{part:.4f}" for part in framing)),
    )


async def framings_like(sql: Sql, server: int, result: Result) -> list[list[float]]:
    """The framing of each other player's screenshot of the same words."""
    found = await sql.column(
        "SELECT framing FROM results JOIN screenshots USING (server, message, player) "
        "WHERE server = ? AND puzzle = ? AND player <> ? AND words = ?",
        (server, result.puzzle, result.player, " ".join(result.words)),
    )
    return [[float(part) for part in framing.split()] for framing in found]


def spoiler_notice_key(server: int, player: int) -> MessageKey:
    return MessageKey("spoiler notice", server, player)


async def was_told(sql: Sql, server: int, player: int) -> bool:
    return await sent.get(sql, spoiler_notice_key(server, player)) is not None


async def likely_players(sql: Sql, server: int, text: str, puzzles: range, most: int) -> list[int]:
    """Those whom a card's text may name, and then the keenest players of some puzzles."""
    return await sql.column(
        """
        SELECT player FROM (
            SELECT player, 100 * length(name) AS weight FROM aliases
            WHERE server = :server AND instr(:text, ' ' || name || ' ')
            UNION ALL
            SELECT player, 1 FROM results
            WHERE server = :server AND puzzle >= :start AND puzzle < :stop
        )
        WHERE player > 0 GROUP BY player ORDER BY sum(weight) DESC LIMIT :most
        """,
        {"server": server, "text": f" {text.replace(',', ' ')} ", "most": most}
        | {"start": puzzles.start, "stop": puzzles.stop},
    )


async def own_grids(sql: Sql, server: int, puzzle: int) -> dict[int, tuple[str, ...]]:
    """Each player's grid for a puzzle, from anywhere but a recap."""
    rows = await sql.run(
        "SELECT player, grid FROM results "
        "WHERE server = ? AND puzzle = ? AND grid <> '' AND source <> 'recap'",
        (server, puzzle),
    )
    return {player: tuple(grid.split()) for player, grid in rows}


async def put_recap_grids(sql: Sql, server: int, results: Iterable[Result]) -> None:
    await sql.many(
        "UPDATE results SET grid = :grid WHERE grid <> :grid "
        "AND (server, puzzle, player, message, plain_name) "
        "= (:server, :puzzle, :player, :message, :plain_name)",
        (vars(result) | {"server": server, "grid": " ".join(result.grid)} for result in results),
    )


def _key(server: int, post: Post) -> dict[str, object]:
    edited = post.edited_at.timestamp() if post.edited_at else 0
    version = " ".join(map(str, [edited, *(file.id for file in post.attachments)]))
    return {"server": server, "message": post.id, "version": version}
