"""Channels that are still to be read."""

from collections.abc import Iterable
from datetime import datetime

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
