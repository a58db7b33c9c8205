"""Servers: their settings, how far they have been read, and their end."""

import json
from collections.abc import Iterable
from datetime import datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from bot.core.models import Missed, Server
from bot.core.sql import Sql, moment

_COLUMNS = "id, timezone, channel, recap_time, changed_at, missed, champion_role"


async def get(sql: Sql, server: int) -> Server:
    rows = await sql.run(f"SELECT {_COLUMNS} FROM servers WHERE id = ?", (server,))
    return _from_row(*rows[0]) if rows else Server(server)


async def with_recaps(sql: Sql) -> list[Server]:
    rows = await sql.run(
        f"SELECT {_COLUMNS} FROM servers "
        "WHERE channel NOT NULL AND recap_time NOT NULL AND left_at IS NULL"
    )
    return [_from_row(*row) for row in rows]


async def save(sql: Sql, server: Server, now: datetime) -> None:
    await sql.run(
        f"INSERT INTO servers ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
        "SET timezone = excluded.timezone, channel = excluded.channel, "
        "recap_time = excluded.recap_time, changed_at = excluded.changed_at, "
        "missed = excluded.missed, champion_role = excluded.champion_role",
        (
            server.id,
            server.zone.key if server.zone else None,
            server.channel,
            server.recap_time.isoformat("minutes") if server.recap_time else None,
            now.timestamp(),
            server.missed.value,
            server.champion_role,
        ),
    )


async def arrive(sql: Sql, servers: Iterable[int], now: datetime) -> None:
    """Note that the bot is in these servers.

    It reads a new one from now on. One that has invited it again keeps its bookmark.
    """
    await sql.many(
        "INSERT INTO servers (id, joined_at, read_until) VALUES (?, ?, ?) ON CONFLICT DO UPDATE "
        "SET joined_at = coalesce(joined_at, excluded.joined_at), "
        "read_until = coalesce(read_until, excluded.read_until), left_at = NULL "
        "WHERE left_at NOT NULL OR read_until IS NULL",
        ((server, now.timestamp(), now.timestamp()) for server in servers),
    )


async def leave_all_but(sql: Sql, servers: Iterable[int], now: datetime) -> None:
    await sql.run(
        "UPDATE servers SET left_at = ? "
        "WHERE left_at IS NULL AND id NOT IN (SELECT value FROM json_each(?))",
        (now.timestamp(), json.dumps(list(servers))),
    )


async def read_span(sql: Sql, server: int) -> tuple[datetime, datetime] | None:
    """From when, and until when, every message of a server has been handled."""
    rows = await sql.run(
        "SELECT joined_at, read_until FROM servers WHERE id = ? AND read_until NOT NULL",
        (server,),
    )
    return (moment(rows[0][0]), moment(rows[0][1])) if rows else None


async def advance(sql: Sql, servers: Iterable[int], until: datetime) -> None:
    await sql.run(
        "UPDATE servers SET read_until = max(read_until, ?) "
        "WHERE id IN (SELECT value FROM json_each(?))",
        (until.timestamp(), json.dumps(list(servers))),
    )


def _from_row(
    server: int, zone: Any, channel: Any, recap_time: Any, changed: float, missed: str, role: Any
) -> Server:
    return Server(
        server,
        ZoneInfo(zone) if zone else None,
        channel,
        time.fromisoformat(recap_time) if recap_time else None,
        moment(changed),
        Missed(missed),
        role,
    )
