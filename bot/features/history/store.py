"""Imports that are under way."""

import json
from dataclasses import asdict, dataclass, field

from bot.core import sent
from bot.core.sent import MessageKey
from bot.core.sql import Sql


@dataclass(frozen=True)
class Tally:
    """What an import has met so far."""

    messages: int = 0
    new: int = 0
    known: int = 0
    refused: dict[str, int] = field(default_factory=dict)  # by reason
    examples: tuple[tuple[int, int], ...] = ()  # the channel and id of the first refused messages
    # Messages whose result could only be in a picture.
    pictures_counted: int = 0
    pictures_skipped: int = 0
    pictures_pending: tuple[int, ...] = ()  # the latest page's, which are read after it is stored


@dataclass(frozen=True)
class Import:
    """An import of a channel's history, and how far it has come."""

    server: int
    channel: int
    reading: int  # the channel, or the one of its threads that `cursor` is in
    cursor: int
    report_channel: int
    tally: Tally = field(default_factory=Tally)


def report_key(server: int) -> MessageKey:
    return MessageKey("import report", server)


async def save(sql: Sql, job: Import) -> None:
    await sql.run(
        "INSERT OR REPLACE INTO imports "
        "(server, channel, reading, cursor, report_channel, tally) "
        "VALUES (:server, :channel, :reading, :cursor, :report_channel, :tally)",
        vars(job) | {"tally": json.dumps(asdict(job.tally))},
    )


async def unfinished(sql: Sql) -> dict[int, Import]:
    """The imports that are under way, by server."""
    rows = await sql.run(
        "SELECT server, channel, reading, cursor, report_channel, tally FROM imports"
    )
    return {
        server: Import(server, channel, reading, cursor, report_channel, _tally(tally))
        for server, channel, reading, cursor, report_channel, tally in rows
    }


async def delete(sql: Sql, server: int) -> None:
    await sql.run("DELETE FROM imports WHERE server = ?", (server,))
    await sent.forget(sql, report_key(server))


def _tally(text: str) -> Tally:
    fields = json.loads(text)
    fields["examples"] = tuple(map(tuple, fields["examples"]))
    fields["pictures_pending"] = tuple(fields.get("pictures_pending", ()))
    return Tally(**fields)
