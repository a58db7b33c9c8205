"""Each person's daily reminder."""

from dataclasses import dataclass
from datetime import datetime, time
from enum import StrEnum
from typing import Any
from zoneinfo import ZoneInfo

from bot.core.sent import MessageKey
from bot.core.sql import Sql, moment

_COLUMNS = "player, server, time, timezone, first_puzzle, due_at, ended, dm_channel"


class Ending(StrEnum):
    """Why a reminder is no longer sent."""

    OFF = "off"
    CLOSED = "closed"  # the player takes no DMs from Wordpar
    SILENCE = "silence"


@dataclass(frozen=True)
class Reminder:
    """When, and for which server, a player wants to be reminded."""

    player: int
    server: int
    time: time
    zone: ZoneInfo
    first_puzzle: int  # from which a week of silence is counted
    due_at: datetime
    ended: Ending | None = None
    dm_channel: int | None = None  # once it has been opened


def message_key(player: int, puzzle: int) -> MessageKey:
    return MessageKey("reminder", player=player, number=puzzle)


async def get(sql: Sql, player: int) -> Reminder | None:
    rows = await sql.run(f"SELECT {_COLUMNS} FROM reminders WHERE player = ?", (player,))
    return _from_row(rows[0]) if rows else None


async def due(sql: Sql, now: datetime) -> list[Reminder]:
    rows = await sql.run(
        f"SELECT {_COLUMNS} FROM reminders WHERE ended IS NULL AND due_at <= ? ORDER BY due_at",
        (now.timestamp(),),
    )
    return [_from_row(row) for row in rows]


async def save(sql: Sql, reminder: Reminder) -> None:
    await sql.run(
        f"INSERT OR REPLACE INTO reminders ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            reminder.player,
            reminder.server,
            reminder.time.isoformat("minutes"),
            reminder.zone.key,
            reminder.first_puzzle,
            reminder.due_at.timestamp(),
            reminder.ended,
            reminder.dm_channel,
        ),
    )


async def puzzles_played(sql: Sql, player: int, first: int) -> set[int]:
    """From `first` on, in any server. A result that was removed was played all the same."""
    query = "SELECT puzzle FROM results WHERE player = ? AND puzzle >= ?"
    return set(await sql.column(query, (player, first)))


def _from_row(row: Any) -> Reminder:
    player, server, at, zone, first_puzzle, due_at, ended, dm_channel = row
    return Reminder(
        player,
        server,
        time.fromisoformat(at),
        ZoneInfo(zone),
        first_puzzle,
        moment(due_at),
        Ending(ended) if ended else None,
        dm_channel,
    )
