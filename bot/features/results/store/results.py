"""Writing results, and reading them as they were posted."""

import json
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from bot.core import day_stamps
from bot.core.models import Result, Source
from bot.core.opt_outs import digest_of
from bot.core.puzzles import GRACE, ends_at
from bot.core.sql import Sql, moment
from solver.clues import History

COLUMNS = (
    "puzzle, player, score, source, message, posted_at, channel, hard, grid, words, plain_name, "
    "assisted, pasted_words, score_in_time, late"
)
FROM_A_MESSAGE = "source NOT IN ('submit', 'game', 'admin', 'file')"  # and not from a command

# These tell of a game that was played on its day, whenever they reach us.
NEVER_LATE = "IN ('recap', 'admin', 'file')"


def from_row(row: Any) -> Result:
    puzzle, player, score, source, message, at, channel, hard, grid, words, name, *rest = row
    assisted, pasted, score_in_time, late = rest
    return Result(
        puzzle=puzzle,
        player=player,
        score=score,
        source=Source(source),
        message=message,
        posted_at=moment(at),
        channel=channel,
        hard=bool(hard),
        grid=tuple(grid.split()),
        words=tuple(words.split()),
        plain_name=name,
        assisted=bool(assisted),
        pasted_words=tuple(pasted.split(",")) if pasted else (),
        score_in_time=score_in_time,
        late=bool(late),
    )


def _to_row(result: Result) -> tuple[object, ...]:
    """In the order of `COLUMNS`, up to `late`. Binding by name would be slower."""
    return (
        result.puzzle,
        result.player,
        result.score,
        result.source.value,
        result.message,
        result.posted_at.timestamp(),
        result.channel,
        result.hard,
        " ".join(result.grid),
        " ".join(result.words),
        result.plain_name,
        result.assisted,
        ",".join(result.pasted_words),
        result.score_in_time,
    )


async def add(sql: Sql, server: int, results: Iterable[Result]) -> None:
    """Store results.

    Each is late if its word had been shown to everyone or to its player, if its puzzle came just
    before they rejoined, or if an edit brought it in when a paste would no longer have counted.
    """
    closed = (ends_at(0, None) + GRACE).timestamp()  # for puzzle 0
    puzzle, player, source, posted_at, channel = "?2", "?3", "?5", "?7", "?8"  # among the values
    await sql.many(
        f"""
        INSERT OR REPLACE INTO results (server, {COLUMNS}, words_posted)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, {source} NOT {NEVER_LATE} AND EXISTS (
            SELECT 1 FROM reveals WHERE server = ?1 AND puzzle = {puzzle} AND at < {posted_at}
            UNION ALL
            SELECT 1 FROM private_reveals
            WHERE puzzle = {puzzle} AND player = {player} AND at < {posted_at}
            UNION ALL
            SELECT 1 FROM rejoins
            WHERE owner = ?16 AND {puzzle} BETWEEN first_puzzle AND last_puzzle
            UNION ALL
            SELECT 1 WHERE {posted_at} > {closed} + 86400 * {puzzle}
        ), {source} IN ('paste', 'screenshot') AND {channel} <> 0)
        """,
        ((server, *_to_row(result), digest_of(result.player)) for result in results),
    )


async def add_words(sql: Sql, server: int, player: int, puzzles: range, rows: History) -> None:
    """Give a game's words to the player's results with its grid, for their own review alone."""
    words, grid = zip(*rows, strict=True)
    await sql.run(
        "UPDATE results SET pasted_words = ?1, words_posted = words_posted AND pasted_words = ?1 "
        "WHERE server = ?2 AND puzzle >= ?3 AND puzzle < ?4 "
        "AND player = ?5 AND grid = ?6 AND words = ''",
        (",".join(words), server, puzzles.start, puzzles.stop, player, " ".join(grid)),
    )


async def make_words_private(sql: Sql, server: int, messages: Collection[int]) -> None:
    """For results that stay on the board, though their words may have left their messages."""
    await sql.run(
        "UPDATE results INDEXED BY results_by_message SET words_posted = 0 "
        "WHERE server = ? AND message IN (SELECT value FROM json_each(?)) "
        "AND words_posted AND words || pasted_words <> ''",
        (server, json.dumps(list(messages))),
    )


async def drop(sql: Sql, server: int, results: Iterable[Result]) -> None:
    await sql.many(
        "DELETE FROM results "
        "WHERE server = ? AND puzzle = ? AND player = ? AND message = ? AND plain_name = ?",
        ((server, r.puzzle, r.player, r.message, r.plain_name) for r in results),
    )


async def of_messages(sql: Sql, server: int, messages: Collection[int]) -> list[Result]:
    rows = await sql.run(
        f"SELECT {COLUMNS} FROM results INDEXED BY results_by_message "
        "WHERE server = ? AND message IN (SELECT value FROM json_each(?))",
        (server, json.dumps(list(messages))),
    )
    return [from_row(row) for row in rows]


async def competing_with(sql: Sql, server: int, results: Iterable[Result]) -> list[Result]:
    """The rows with the same puzzle and player as one of these, those that count first."""
    keys = list({(result.puzzle, result.player) for result in results})
    rows = await sql.run(
        f"SELECT {COLUMNS} FROM json_each(?) AS wanted CROSS JOIN surviving ON server = ? "
        "AND puzzle = wanted.value ->> 0 AND player = wanted.value ->> 1 ORDER BY precedence",
        (json.dumps(keys), server),
    )
    return [from_row(row) for row in rows]


async def messages_between(sql: Sql, server: int, channel: int, after: int, upto: int) -> list[int]:
    """The messages in a stretch of a channel from which results were read."""
    return await sql.column(
        "SELECT DISTINCT message FROM results INDEXED BY results_by_message "
        "WHERE server = ? AND message > ? AND message <= ? AND channel = ? "
        f"AND {FROM_A_MESSAGE}",
        (server, after, upto, channel),
    )


async def first_messages(sql: Sql, server: int, after: int) -> dict[int, int]:
    """For each channel, its first message since `after` that holds a result."""
    return dict(
        await sql.run(
            "SELECT channel, min(message) FROM results INDEXED BY results_by_message "
            f"WHERE server = ? AND message > ? AND {FROM_A_MESSAGE} GROUP BY channel",
            (server, after),
        )
    )


async def delete_messages(sql: Sql, server: int, messages: Collection[int]) -> None:
    rows = [(server, message) for message in messages]
    await sql.many(
        "DELETE FROM results INDEXED BY results_by_message WHERE server = ? AND message = ?", rows
    )
    await sql.many("DELETE FROM app_recaps WHERE server = ? AND message = ?", rows)


async def detach(sql: Sql, server: int, messages: Collection[int]) -> None:
    """Keep the results of messages that are gone. With no channel, they are not looked for."""
    await sql.run(
        "UPDATE results INDEXED BY results_by_message SET channel = 0 "
        "WHERE server = ? AND message IN (SELECT value FROM json_each(?))",
        (server, json.dumps(list(messages))),
    )


async def strike(sql: Sql, server: int, results: Iterable[Result]) -> None:
    """Hide these rows, even if a restore brings them back."""
    await sql.many(
        "INSERT OR IGNORE INTO struck (server, message, player, puzzle, plain_name) "
        "VALUES (?, ?, ?, ?, ?)",
        ((server, r.message, r.player, r.puzzle, r.plain_name) for r in results),
    )


async def drop_admins(sql: Sql, server: int, puzzle: int, player: int) -> None:
    await sql.run(
        "DELETE FROM results WHERE server = ? AND puzzle = ? AND player = ? AND source = 'admin'",
        (server, puzzle, player),
    )


async def remove(sql: Sql, server: int, puzzle: int, player: int, now: datetime) -> None:
    """Hide all that a player has posted for a puzzle, even if our clock is behind Discord's."""
    theirs = "FROM results WHERE server = :server AND puzzle = :puzzle AND player = :player"
    values = {"server": server, "puzzle": puzzle, "player": player, "now": now.timestamp()}
    await sql.run(
        "INSERT OR IGNORE INTO struck (server, message, player, puzzle, plain_name) "
        f"SELECT server, message, player, puzzle, plain_name {theirs}",
        values,
    )
    await sql.run(
        "INSERT OR REPLACE INTO removals (server, puzzle, player, at, awaits_recap) "
        "SELECT server, puzzle, player, max(:now, max(posted_at)), NOT max(source = 'recap') "
        f"{theirs} GROUP BY player",
        values,
    )
    await day_stamps.note_correction(sql, server, [puzzle])
