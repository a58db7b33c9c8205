"""The Wordle app's recaps and live cards, and the evidence for dating them."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from bot.core.models import AppRecap
from bot.core.sql import Sql, moment

EARLIEST = -(2**63)  # below every message's id


async def add(sql: Sql, server: int, recap: AppRecap) -> int:
    """Store a recap, and return its puzzle, which stays as it was if the recap is known."""
    puzzle: int = await sql.value(
        "INSERT INTO app_recaps (server, message, channel, sent_at, streak, puzzle) "
        "VALUES (?, ?, ?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET streak = excluded.streak RETURNING puzzle",
        (server, recap.message, recap.channel, recap.sent_at.timestamp(), recap.streak,
         recap.puzzle),
    )  # fmt: skip
    return puzzle


async def of_server(sql: Sql, server: int, after: int = EARLIEST) -> list[AppRecap]:
    rows = await sql.run(
        "SELECT message, channel, sent_at, streak, puzzle FROM app_recaps "
        "WHERE server = ? AND message > ? ORDER BY message",
        (server, after),
    )
    return [AppRecap(message, channel, moment(at), *rest) for message, channel, at, *rest in rows]


async def printed_puzzles(sql: Sql, server: int, after: int) -> dict[int, int]:
    """The puzzle of each recap whose picture names it."""
    rows = await sql.run(
        "SELECT message, title FROM app_recaps JOIN pictures USING (server, message) "
        "WHERE server = ? AND message > ? AND title NOT NULL",
        (server, after),
    )
    return dict(rows)


async def any_unnumbered(sql: Sql, server: int, after: int, puzzles: range) -> bool:
    """Whether a recap since some message, of about these puzzles, is dated without its picture."""
    rows = await sql.run(
        "SELECT 1 FROM app_recaps LEFT JOIN pictures USING (server, message) "
        "WHERE server = ? AND message > ? AND puzzle >= ? AND puzzle < ? "
        "AND title IS NULL AND state IS NOT 'waiting' LIMIT 1",
        (server, after, puzzles.start, puzzles.stop),
    )
    return bool(rows)


async def agreement(sql: Sql, server: int, after: int) -> Mapping[tuple[int, int], int]:
    """For each recap and nearby puzzle: scores that match a numbered result, less the rest."""
    rows = await sql.run(
        """
        SELECT r.message, other.puzzle, sum(iif(other.score = entry.score, 1, -1))
        FROM app_recaps AS r
        CROSS JOIN results AS other
            ON other.server = r.server AND other.puzzle BETWEEN r.puzzle - 2 AND r.puzzle + 2
        CROSS JOIN results AS entry
            ON (entry.server, entry.puzzle, entry.player, entry.message)
                = (r.server, r.puzzle, other.player, r.message)
        WHERE r.server = ? AND r.message > ? AND other.source <> 'recap'
        AND (other.source <> 'card' OR EXISTS (
            SELECT 1 FROM pictures
            WHERE (server, message) = (other.server, other.message) AND title NOT NULL
        ))
        GROUP BY 1, 2
        """,
        (server, after),
    )
    return {(message, puzzle): votes for message, puzzle, votes in rows}


async def move(sql: Sql, server: int, moves: Iterable[tuple[int, int]]) -> None:
    """Give each message another puzzle."""
    rows = [(puzzle, server, message) for message, puzzle in moves]
    for table in ("app_recaps", "results INDEXED BY results_by_message"):
        await sql.many(f"UPDATE {table} SET puzzle = ? WHERE server = ? AND message = ?", rows)


class UnnumberedCard(NamedTuple):
    """A live card that gave results, and whose title could not be read."""

    message: int
    sent_at: datetime
    puzzle: int


class Likeness(NamedTuple):
    """How a card's games compare with what else its players have for one puzzle."""

    same_grids: int = 0
    same_scores: int = 0  # where no grid is known
    conflicts: int = 0


async def unnumbered_cards(sql: Sql, server: int, after: int = EARLIEST) -> list[UnnumberedCard]:
    rows = await sql.run(
        "SELECT DISTINCT message, sent_at, puzzle FROM pictures "
        "CROSS JOIN results INDEXED BY results_by_message USING (server, message) "
        "WHERE server = ? AND message > ? AND title IS NULL AND source = 'card'",
        (server, after),
    )
    return [UnnumberedCard(message, moment(at), puzzle) for message, at, puzzle in rows]


async def likeness(sql: Sql, server: int, message: int, puzzles: range) -> dict[int, Likeness]:
    rows = await sql.run(
        """
        SELECT other.puzzle,
            sum(other.grid = card.grid),
            sum(other.grid = '' AND other.score = card.score),
            sum(other.score <> card.score OR other.grid NOT IN ('', card.grid))
        FROM results AS card INDEXED BY results_by_message
        CROSS JOIN results AS other ON other.server = card.server AND other.player = card.player
            AND other.puzzle IN (:start, :start + 1, :last)
        WHERE card.server = :server AND card.message = :message AND other.message <> :message
        GROUP BY 1
        """,
        {"server": server, "message": message, "start": puzzles.start, "last": puzzles[-1]},
    )
    return {puzzle: Likeness(*counts) for puzzle, *counts in rows}
