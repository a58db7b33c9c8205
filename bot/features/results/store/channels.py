"""Channels that are still to be read, threads that hold results, and replies to refused pastes."""

import json
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from bot.core.sql import Sql, moment


async def unread(sql: Sql, server: int) -> dict[int, datetime]:
    """For each channel that could not be read, since when."""
    rows = await sql.run("SELECT channel, since FROM unread_channels WHERE server = ?", (server,))
    return {channel: moment(since) for channel, since in rows}


async def note_unread(sql: Sql, server: int, channels: Iterable[tuple[int, datetime]]) -> None:
    await sql.many(
        "INSERT INTO unread_channels (server, channel, since) VALUES (?, ?, ?) "
        "ON CONFLICT DO UPDATE SET since = min(since, excluded.since)",
        ((server, channel, since.timestamp()) for channel, since in channels),
    )


async def note_read(sql: Sql, server: int, channels: Iterable[int]) -> None:
    await sql.many(
        "DELETE FROM unread_channels WHERE server = ? AND channel = ?",
        ((server, channel) for channel in channels),
    )


async def note_threads(sql: Sql, server: int, parents: dict[int, int]) -> None:
    await sql.many(
        "INSERT OR IGNORE INTO threads (server, thread, parent) VALUES (?, ?, ?)",
        ((server, thread, parent) for thread, parent in parents.items()),
    )


async def threads(sql: Sql, server: int) -> dict[int, int]:
    """Each one's parent."""
    return dict(await sql.run("SELECT thread, parent FROM threads WHERE server = ?", (server,)))


async def forget_thread(sql: Sql, server: int, thread: int) -> None:
    await sql.run("DELETE FROM threads WHERE server = ? AND thread = ?", (server, thread))


class Refused(NamedTuple):
    message: int
    channel: int
    reply: int | None  # None until one is known to have gone out


async def save_refusal(sql: Sql, server: int, refused: Refused) -> None:
    await sql.run(
        "INSERT OR REPLACE INTO refusals (server, message, channel, reply) VALUES (?, ?, ?, ?)",
        (server, *refused),
    )


async def refusals_of(sql: Sql, server: int, messages: Collection[int]) -> list[Refused]:
    rows = await sql.run(
        "SELECT message, channel, reply FROM refusals "
        "WHERE server = ? AND message IN (SELECT value FROM json_each(?))",
        (server, json.dumps(list(messages))),
    )
    return [Refused(*row) for row in rows]


async def refusals_after(sql: Sql, server: int, message: int) -> list[Refused]:
    rows = await sql.run(
        "SELECT message, channel, reply FROM refusals WHERE server = ? AND message > ?",
        (server, message),
    )
    return [Refused(*row) for row in rows]


async def delete_refusal(sql: Sql, server: int, message: int) -> None:
    await sql.run("DELETE FROM refusals WHERE server = ? AND message = ?", (server, message))
