"""Wordpar's own daily recaps: which went out, and which have to be drawn again."""

from datetime import datetime

from bot.core.sent import MessageKey
from bot.core.sql import Sql, moment

_SENT = (
    "recaps CROSS JOIN sent_messages AS sent "
    "ON (kind, sent.server, player, number) = ('recap', recaps.server, 0, recaps.puzzle) "
    "AND message NOT NULL"
)


def message_key(server: int, puzzle: int) -> MessageKey:
    return MessageKey("recap", server, number=puzzle)


async def sent_since(sql: Sql, puzzle: int) -> set[tuple[int, int]]:
    """The server and puzzle of each recap that has gone out, from this puzzle on."""
    query = (
        f"SELECT recaps.server, puzzle FROM {_SENT} "
        "WHERE recaps.server IN (SELECT id FROM servers) AND puzzle >= ?"
    )
    return set(await sql.run(query, (puzzle,)))


async def outdated(sql: Sql, since: int) -> dict[tuple[int, int], int]:
    """The recaps that a change later than this stamp has outdated.

    They are given by server and puzzle, each with its channel.
    """
    rows = await sql.run(
        f"""
        WITH changes AS (
            SELECT server, puzzle, stamp FROM day_stamps WHERE stamp > :since AND +server <> 0
            UNION ALL
            SELECT servers.id, puzzle, stamp FROM day_stamps CROSS JOIN servers  -- the feed's words
            WHERE stamp > :since AND +server = 0
        )
        SELECT DISTINCT recaps.server, recaps.puzzle, channel FROM changes CROSS JOIN {_SENT}
        WHERE recaps.server = changes.server AND recaps.stamp < changes.stamp
            -- No recap reaches back further than the start of the week before its own.
            AND recaps.puzzle BETWEEN changes.puzzle AND changes.puzzle + 13
            AND first_puzzle <= changes.puzzle
        """,
        {"since": since},
    )
    return {(server, puzzle): channel for server, puzzle, channel in rows}


async def previous(sql: Sql, server: int, puzzle: int) -> int | None:
    """The last puzzle before this one whose recap went out."""
    found: int | None = await sql.value(
        f"SELECT puzzle FROM {_SENT} WHERE recaps.server = ? AND puzzle < ? "
        "ORDER BY puzzle DESC LIMIT 1",
        (server, puzzle),
    )
    return found


async def naming_a_week(sql: Sql, since: int) -> list[tuple[int, int]]:
    """The server and puzzle of each recent recap that names a week's winner, or is waiting to."""
    return await sql.run(
        "SELECT server, puzzle FROM recaps WHERE puzzle >= ? AND puzzle - first_puzzle >= 6 "
        "AND server IN (SELECT id FROM servers WHERE left_at IS NULL)",
        (since,),
    )


async def add(sql: Sql, server: int, puzzles: range) -> None:
    """Note which puzzles a recap tells of. Until it gets a stamp, any of them outdates it."""
    await sql.run(
        "INSERT OR REPLACE INTO recaps (server, puzzle, first_puzzle) VALUES (?, ?, ?)",
        (server, puzzles[-1], puzzles.start),
    )


async def note_drawn(sql: Sql, server: int, puzzle: int, stamp: int) -> None:
    query = "UPDATE recaps SET stamp = ? WHERE server = ? AND puzzle = ?"
    await sql.run(query, (stamp, server, puzzle))


async def players_in_the_app(sql: Sql, server: int, puzzle: int) -> set[int] | None:
    """Who played a puzzle in the Wordle app, or None if the server has had no recap from it lately.

    The app's recap of this puzzle may come after ours, so those of the days before tell.
    """
    query = "SELECT 1 FROM app_recaps WHERE server = ? AND puzzle BETWEEN ?2 - 2 AND ?2 LIMIT 1"
    if not await sql.run(query, (server, puzzle)):
        return None
    query = (
        "SELECT player FROM results "
        "WHERE server = ? AND puzzle = ? AND source IN ('recap', 'card', 'share')"
    )
    return set(await sql.column(query, (server, puzzle)))


async def set_up_since(sql: Sql, since: datetime) -> dict[int, datetime]:
    """By server, when set-up began its import."""
    query = "SELECT server, asked_at FROM first_boards WHERE asked_at >= ?"
    return {server: moment(at) for server, at in await sql.run(query, (since.timestamp(),))}
