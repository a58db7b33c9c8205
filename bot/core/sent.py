"""The record of every message that must go out only once. `bot.chat.sending` sends them.

A message's row is written before it goes out, and gets its id afterwards. So a row with no id is of
a message that may or may not have gone out.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from bot.core.sql import Sql, moment

_KEY = "kind, server, player, number, detail"
_THIS = f"({_KEY}) = (?, ?, ?, ?, ?)"
_SELECT = f"SELECT {_KEY}, channel, tried_at, first_line, reply_to, message FROM sent_messages"


class MessageKey(NamedTuple):
    """What tells one message from every other. Its row is erased with its server or its player."""

    kind: str
    server: int = 0
    player: int = 0  # whom it is for
    number: int = 0  # the puzzle or the message that it is about
    detail: str = ""


@dataclass(frozen=True)
class SentMessage:
    """A message that has gone out, or may have."""

    key: MessageKey
    channel: int
    tried_at: datetime  # first
    first_line: str = ""  # by which it is found in the channel
    reply_to: int | None = None  # the message that it answers, by which it is found instead
    message: int | None = None  # its id, once it is known to be out


async def get(sql: Sql, key: MessageKey) -> SentMessage | None:
    rows = await sql.run(f"{_SELECT} WHERE {_THIS}", key)
    return _from_row(rows[0]) if rows else None


async def after(sql: Sql, key: MessageKey) -> list[SentMessage]:
    """Those whose key is like this one but for a higher number, lowest first."""
    where = "(kind, server, player) = (?, ?, ?) AND number > ? AND detail = ?"
    return list(map(_from_row, await sql.run(f"{_SELECT} WHERE {where} ORDER BY number", key)))


async def note_attempt(sql: Sql, attempt: SentMessage, *, temporary: bool = False) -> None:
    """Store that a message is about to go out. A `temporary` row is deleted after 30 days."""
    await sql.run(
        f"INSERT OR REPLACE INTO sent_messages ({_KEY}, temporary, channel, tried_at, first_line, "
        "reply_to, message) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *attempt.key,
            temporary,
            attempt.channel,
            attempt.tried_at.timestamp(),
            attempt.first_line,
            attempt.reply_to,
            attempt.message,
        ),
    )


async def note_sent(sql: Sql, key: MessageKey, message: int) -> None:
    """Store a message's id, unless its row has been erased meanwhile."""
    await sql.run(f"UPDATE sent_messages SET message = ? WHERE {_THIS}", (message, *key))


async def forget(sql: Sql, key: MessageKey) -> None:
    """Let a message with this key go out again."""
    await sql.run(f"DELETE FROM sent_messages WHERE {_THIS}", key)


def _from_row(row: Any) -> SentMessage:
    *key, channel, tried_at, first_line, reply_to, message = row
    return SentMessage(MessageKey(*key), channel, moment(tried_at), first_line, reply_to, message)
