"""Channels that are still to be read, and replies to refused pastes."""

from collections.abc import Collection, Iterable
from datetime import datetime

from bot.core import sent
from bot.core.sent import MessageKey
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


def refusal_key(server: int, message: int) -> MessageKey:
    return MessageKey("refusal", server, number=message)


async def refused_among(sql: Sql, server: int, messages: Collection[int]) -> dict[int, int]:
    """Those of these messages that have had a reply, each with its channel."""
    replies = await sent.among(sql, "refusal", server, messages)
    return {reply.key.number: reply.channel for reply in replies}


async def refused_after(sql: Sql, server: int, message: int) -> dict[int, int]:
    """The later messages that have had a reply, each with its channel."""
    replies = await sent.after(sql, refusal_key(server, message))
    return {reply.key.number: reply.channel for reply in replies}
