"""The two messages that start a server off: the hello, and the board that ends its set-up."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from bot.core.sql import Sql, moment


@dataclass(frozen=True)
class Welcome:
    server: int
    due_at: datetime
    channel: int | None  # where it was tried


@dataclass(frozen=True)
class FirstBoard:
    server: int
    imported: int  # the channel whose history is read
    channel: int  # where the board goes
    asked_at: datetime
    tried: bool = False
    done: bool = False


async def meet(sql: Sql, servers: Collection[int], due_at: datetime | None) -> None:
    """Note servers, with the time of their hello if they get one. One met before stays as it is."""
    await sql.run(
        "INSERT OR IGNORE INTO welcomes (server, due_at) SELECT value, ? FROM json_each(?)",
        (due_at and due_at.timestamp(), json.dumps(list(servers))),
    )


async def due(sql: Sql) -> list[Welcome]:
    rows = await sql.run("SELECT server, due_at, channel FROM welcomes WHERE due_at NOT NULL")
    return [Welcome(server, moment(due_at), channel) for server, due_at, channel in rows]


async def note_attempt(sql: Sql, server: int, channel: int) -> None:
    await sql.run("UPDATE welcomes SET channel = ? WHERE server = ?", (channel, server))


async def end(sql: Sql, server: int) -> None:
    await sql.run("UPDATE welcomes SET due_at = NULL WHERE server = ?", (server,))


async def save_board(sql: Sql, board: FirstBoard) -> None:
    await sql.run(
        "INSERT OR REPLACE INTO first_boards (server, imported, channel, asked_at, tried, done) "
        "VALUES (:server, :imported, :channel, :asked_at, :tried, :done)",
        vars(board) | {"asked_at": board.asked_at.timestamp()},
    )


async def imported_channel(sql: Sql, server: int) -> int | None:
    query = "SELECT imported FROM first_boards WHERE server = ?"
    channel: int | None = await sql.value(query, (server,))
    return channel


async def boards_due(sql: Sql) -> list[FirstBoard]:
    """Those whose import has ended."""
    rows = await sql.run(
        "SELECT server, imported, channel, asked_at, tried FROM first_boards "
        "WHERE NOT done AND server NOT IN (SELECT server FROM imports)"
    )
    return [
        FirstBoard(server, imported, channel, moment(asked_at), bool(tried))
        for server, imported, channel, asked_at, tried in rows
    ]
