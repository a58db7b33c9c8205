"""The record of refused messages: whose each is, why it was refused, and whether they were told."""

import json
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from bot.core.models import Post
from bot.core.sent import MessageKey
from bot.core.sql import Sql

_SELECT = "SELECT server, channel, message, player, reason FROM refused_messages"


class Refused(NamedTuple):
    """A refused message, with one reason for that. It has been neither mended nor deleted."""

    server: int
    channel: int
    message: int
    player: int
    reason: str  # the name of a `Reason`

    @property
    def reply_key(self) -> MessageKey:
        return MessageKey("refusal", self.server, self.player, self.message)


async def note(sql: Sql, server: int, post: Post, reasons: Collection[str], now: datetime) -> None:
    """Store why a message is refused, in place of any earlier reasons."""
    await sql.run(
        "UPDATE refused_messages SET mended = 1 WHERE (server, message, player) = (?, ?, ?)",
        (server, post.id, post.author.id),
    )
    await sql.many(
        "INSERT INTO refused_messages (server, message, reason, channel, player, refused_at) "
        "VALUES (?, ?, ?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET mended = 0, refused_at = excluded.refused_at",
        ((server, post.id, why, post.channel, post.author.id, now.timestamp()) for why in reasons),
    )


async def note_told(sql: Sql, refused: Refused, now: datetime) -> None:
    """Store that a message's reply has given its present reasons."""
    await sql.run(
        "UPDATE refused_messages SET told_at = ?1, refused_at = ?1 "
        "WHERE (server, message) = (?2, ?3) AND NOT mended AND told_at IS NULL",
        (now.timestamp(), refused.server, refused.message),
    )


async def note_mended(sql: Sql, server: int, message: int) -> None:
    """Its rows stay, since they say what its author has been told."""
    query = "UPDATE refused_messages SET mended = 1 WHERE (server, message) = (?, ?)"
    await sql.run(query, (server, message))


async def has_untold_reason(sql: Sql, refused: Refused, since: datetime) -> bool:
    """Whether a message is refused for a reason that its author has not been told since a time."""
    untold = await sql.run(
        """
        SELECT reason FROM refused_messages
        WHERE (server, message, player) = (:server, :message, :player) AND NOT mended
        EXCEPT
        SELECT reason FROM refused_messages
        WHERE (player, server) = (:player, :server) AND told_at > :since
        """,
        refused._asdict() | {"since": since.timestamp()},
    )
    return bool(untold)


async def among(sql: Sql, server: int, messages: Collection[int]) -> list[Refused]:
    rows = await sql.run(
        f"{_SELECT} WHERE server = ? AND message IN (SELECT value FROM json_each(?)) "
        "AND NOT mended",
        (server, json.dumps(list(messages))),
    )
    return [Refused(*row) for row in rows]


async def after(sql: Sql, server: int, message: int) -> dict[int, int]:
    """The refused messages that are later than this one, each with its channel."""
    query = f"{_SELECT} WHERE server = ? AND message > ? AND NOT mended"
    found = [Refused(*row) for row in await sql.run(query, (server, message))]
    return {refused.message: refused.channel for refused in found}


async def latest(sql: Sql, server: int | None, player: int) -> list[Refused]:
    """A person's newest refused message, once for each reason. With no server, in any."""
    rows = await sql.run(
        f"{_SELECT} WHERE player = ?1 AND server = coalesce(?2, server) AND NOT mended "
        "ORDER BY message DESC",
        (player, server),
    )
    theirs = [Refused(*row) for row in rows]
    return [refused for refused in theirs if refused.message == theirs[0].message]
