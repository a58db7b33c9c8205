"""Each player's retries of their own turns, and the reviews that those turns come from."""

from datetime import datetime
from typing import NamedTuple

from bot.core.sql import Sql, moment
from bot.features.coach.reviews import GameWords
from bot.features.coach.store import Origin, TurnCost, turn_costs_from
from solver.drills import Drill

MOST_REVIEWS = 200  # of a player's, whose turns are drilled
MOST_RETRIES = 1000  # for each player: enough for every turn of those reviews


class StoredReview(NamedTuple):
    """A reviewed game, with what each of its turns gave away."""

    number: int
    game: GameWords
    turn_costs: tuple[TurnCost, ...]


class Retry(NamedTuple):
    """How a player has done in one position."""

    passes: int
    due_at: datetime


def key_of(drill: Drill) -> str:
    """The same position in two games is one drill."""
    return " ".join(f"{word} {colors}" for word, colors in drill.rows) + "*" * drill.hard


async def reviews_since(sql: Sql, player: int, since: datetime) -> list[StoredReview]:
    """Newest first."""
    return await _reviews(sql, player, "at >= ?", since.timestamp())


async def review(sql: Sql, player: int, number: int) -> StoredReview | None:
    return next(iter(await _reviews(sql, player, "id = ?", number)), None)


async def retries(sql: Sql, player: int) -> dict[str, Retry]:
    """By `key_of` each drill."""
    rows = await sql.run("SELECT position, passes, due_at FROM retries WHERE player = ?", (player,))
    return {position: Retry(passes, moment(due_at)) for position, passes, due_at in rows}


async def put(sql: Sql, player: int, drill: Drill, retry: Retry, now: datetime) -> None:
    await sql.run(
        "INSERT OR REPLACE INTO retries (player, position, passes, due_at, at) "
        "VALUES (?, ?, ?, ?, ?)",
        (player, key_of(drill), retry.passes, retry.due_at.timestamp(), now.timestamp()),
    )
    await sql.run(
        "DELETE FROM retries WHERE player = ?1 AND position IN "
        "(SELECT position FROM retries WHERE player = ?1 ORDER BY at DESC LIMIT -1 OFFSET ?2)",
        (player, MOST_RETRIES),
    )


async def _reviews(sql: Sql, player: int, condition: str, value: float) -> list[StoredReview]:
    rows = await sql.run(
        "SELECT id, words, answer, hard, origin, puzzle, turn_costs FROM reviews "
        f"WHERE player = ? AND {condition} ORDER BY at DESC, id DESC LIMIT ?",
        (player, value, MOST_REVIEWS),
    )
    return [
        StoredReview(
            number,
            GameWords(tuple(words.split()), answer, bool(hard), Origin(origin), puzzle),
            turn_costs_from(turn_costs),
        )
        for number, words, answer, hard, origin, puzzle, turn_costs in rows
    ]
