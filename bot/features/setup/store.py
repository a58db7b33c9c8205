"""The two messages that start a server off: the hello, and the board that ends its set-up."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from bot.core import sent
from bot.core.sent import MessageKey
from bot.core.sql import Sql, moment


@dataclass(frozen=True)
class Welcome:
    """A hello that a server is owed."""

    server: int
    due_at: datetime


@dataclass(frozen=True)
class FirstBoard:
    """The all-time board that follows set-up's import."""

    server: int
    imported: int  # the channel whose history is read
    channel: int  # where the board goes
    asked_at: datetime


def hello_key(server: int) -> MessageKey:
    return MessageKey("hello", server)


def board_key(server: int) -> MessageKey:
    return MessageKey("first board", server)


async def meet(sql: Sql, servers: Collection[int], due_at: datetime | None) -> None:
    """Note servers, with the time of their hello if they get one. One met before stays as it is."""
    await sql.run(
        "INSERT OR IGNORE INTO welcomes (server, due_at) SELECT value, ? FROM json_each(?)",
        (due_at and due_at.timestamp(), json.dumps(list(servers))),
    )


async def due(sql: Sql) -> list[Welcome]:
    rows = await sql.run("SELECT server, due_at FROM welcomes WHERE due_at NOT NULL")
    return [Welcome(server, moment(due_at)) for server, due_at in rows]


async def end(sql: Sql, server: int) -> None:
    await sql.run("UPDATE welcomes SET due_at = NULL WHERE server = ?", (server,))


async def owe_board(sql: Sql, board: FirstBoard) -> None:
    """Owe a server its board, even if it has had one for another channel."""
    await sql.run(
        "INSERT OR REPLACE INTO first_boards (server, imported, channel, asked_at) "
        "VALUES (:server, :imported, :channel, :asked_at)",
        vars(board) | {"asked_at": board.asked_at.timestamp()},
    )
    await sent.forget(sql, board_key(board.server))


async def imported_channel(sql: Sql, server: int) -> int | None:
    query = "SELECT imported FROM first_boards WHERE server = ?"
    channel: int | None = await sql.value(query, (server,))
    return channel


async def boards_due(sql: Sql, since: datetime) -> list[FirstBoard]:
    """The boards that were asked for since then and have not gone out, once their import ends."""
    rows = await sql.run(
        "SELECT server, imported, channel, asked_at FROM first_boards "
        "WHERE asked_at > ? AND server NOT IN (SELECT server FROM imports) AND server NOT IN ("
        "SELECT server FROM sent_messages WHERE kind = 'first board' AND message NOT NULL)",
        (since.timestamp(),),
    )
    return [
        FirstBoard(server, imported, channel, moment(at)) for server, imported, channel, at in rows
    ]
