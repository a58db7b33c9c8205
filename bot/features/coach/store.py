"""The games that people have had reviewed, and finding a player's own grids."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Any, NamedTuple

from bot.core.puzzles import day_of
from bot.core.sql import Sql, moment
from bot.features.answers.store import FEED
from solver.habits import BadHabit

_COLUMNS = "words, answer, hard, cost, luck, opener_cost, origin, puzzle, by_forecast, turn_costs"

# One for each puzzle: the first that was played, or else typed. The rest are what-ifs.
_FIRST = "min(((origin = 'typed') << 62) + id)"
# Figures with and without the forecast are never mixed, while some wait to be worked out again.
_DAILY = """
    FROM reviews WHERE player = ?1 AND daily
        AND by_forecast = (SELECT max(by_forecast) FROM reviews WHERE player = ?1 AND daily)
    GROUP BY coalesce(puzzle, answer)
"""
_SURVIVES = """EXISTS (
    SELECT 1 FROM surviving
    WHERE (server, puzzle, player, message) = (own.server, own.puzzle, own.player, own.message)
)"""
_HAS_WORDS = "(words <> '' OR pasted_words <> '')"


class Origin(StrEnum):
    """Where the words of a review came from."""

    PLAYED = "played"  # a /guess game, or the words behind a posted grid
    PRACTICE = "practice"
    CHALLENGE = "challenge"
    TYPED = "typed"

    @property
    def may_be_a_puzzle(self) -> bool:
        """False for Wordpar's own games, whose words have nothing to do with the daily ones."""
        return self in (Origin.PLAYED, Origin.TYPED)


class TurnCost(NamedTuple):
    """What one turn of a review gave away."""

    cost: float  # in guesses
    better: str | None  # the word that the review suggests; None if the guess was good
    habit: BadHabit | None  # the habit that the guess shows, if it was not good


@dataclass(frozen=True)
class ReviewedGame:
    """What is kept of a review: enough for /stats, and to work it out again."""

    words: tuple[str, ...]
    answer: str
    hard: bool
    cost: float
    luck: float
    opener_cost: float
    origin: Origin
    puzzle: int | None  # if it is known
    by_forecast: bool = False  # whether its costs allow for past answers
    turn_costs: tuple[TurnCost, ...] = ()  # one for each word; empty until it is worked out again


class Unreviewed(NamedTuple):
    """A player's result that came with words, of which there is no review."""

    server: int
    player: int
    puzzle: int


class DailyGame(NamedTuple):
    """A player's reviewed game of one day's puzzle."""

    day: date
    game: ReviewedGame
    assisted: bool  # whether its result is marked so, in any server


async def add(sql: Sql, player: int, game: ReviewedGame, daily: bool, now: datetime) -> int:
    values = vars(game) | {"words": " ".join(game.words), "player": player, "daily": daily}
    number: int = await sql.value(
        f"INSERT INTO reviews (player, daily, at, {_COLUMNS}) "
        "VALUES (:player, :daily, :at, :words, :answer, :hard, :cost, :luck, :opener_cost, "
        ":origin, :puzzle, :by_forecast, :turn_costs) ON CONFLICT DO UPDATE "
        "SET daily = daily OR excluded.daily, cost = :cost, luck = :luck, "
        "by_forecast = :by_forecast, turn_costs = :turn_costs, "
        "puzzle = coalesce(puzzle, excluded.puzzle), at = excluded.at RETURNING id",
        values | {"at": now.timestamp(), "turn_costs": _to_json(game.turn_costs)},
    )
    return number


async def set_figures(sql: Sql, number: int, game: ReviewedGame) -> None:
    await sql.run(
        "UPDATE reviews SET cost = ?, luck = ?, by_forecast = ?, turn_costs = ? WHERE id = ?",
        (game.cost, game.luck, game.by_forecast, _to_json(game.turn_costs), number),
    )


async def outdated(
    sql: Sql, player: int | None, *, by_forecast: bool
) -> list[tuple[int, ReviewedGame]]:
    """The daily reviews that were made the other way or lack their turns, newest first."""
    rows = await sql.run(
        f"SELECT id, {_COLUMNS} FROM reviews "
        "WHERE daily AND (by_forecast = :other OR turn_costs = '[]') "
        f"{'' if player is None else 'AND player = :player'} ORDER BY id DESC",
        {"other": not by_forecast, "player": player},
    )
    return [(number, _from_row(*row)) for number, *row in rows]


async def unreviewed(sql: Sql, player: int | None, posted_by: datetime) -> list[Unreviewed]:
    """Newest first. None stands for every player."""
    rows = await sql.run(
        f"""
        SELECT min(server), player, puzzle FROM results AS own INDEXED BY results_to_review
        WHERE {_HAS_WORDS} AND {"player > 0" if player is None else "player = :player"}
            AND posted_at <= :posted_by AND (player, puzzle) NOT IN (
                SELECT player, puzzle FROM reviews
                WHERE daily AND origin = 'played' AND puzzle NOT NULL
            ) AND {_SURVIVES}
        GROUP BY player, puzzle ORDER BY puzzle DESC
        """,
        {"player": player, "posted_by": posted_by.timestamp()},
    )
    return [Unreviewed(*row) for row in rows]


async def words_behind(
    sql: Sql, player: int, puzzle: int, grid: Sequence[str]
) -> list[tuple[str, ...]]:
    """The words of each of their results with this grid, whether or not it is the one that counts.

    A row that came with no word has "".
    """
    rows = await sql.run(
        "SELECT words, pasted_words FROM results AS own INDEXED BY results_to_review "
        f"WHERE {_HAS_WORDS} AND player = ? AND puzzle = ? AND grid = ? AND {_SURVIVES}",
        (player, puzzle, " ".join(grid)),
    )
    return [tuple(words.split() or pasted.split(",")) for words, pasted in rows]


async def puzzles_with_grid(sql: Sql, player: int, grid: Sequence[str]) -> dict[int, bool]:
    """The puzzles for which they posted this grid, and whether each was in hard mode."""
    rows = await sql.run(
        "SELECT puzzle, max(hard) FROM results AS own INDEXED BY results_by_player "
        f"WHERE player = ? AND grid = ? AND {_SURVIVES} GROUP BY puzzle",
        (player, " ".join(grid)),
    )
    return {puzzle: bool(hard) for puzzle, hard in rows}


async def get(sql: Sql, player: int, number: int) -> ReviewedGame | None:
    rows = await sql.run(
        f"SELECT {_COLUMNS} FROM reviews WHERE player = ? AND id = ?", (player, number)
    )
    return _from_row(*rows[0]) if rows else None


async def daily(sql: Sql, player: int) -> list[ReviewedGame]:
    rows = await sql.run(f"SELECT {_FIRST}, {_COLUMNS} {_DAILY}", (player,))
    return [_from_row(*row[1:]) for row in rows]


async def by_day(sql: Sql, player: int) -> list[DailyGame]:
    """Their daily games, oldest first. With no known puzzle, a game's review dates it."""
    rows = await sql.run(
        f"""
        SELECT {_FIRST}, at, puzzle IN (
            SELECT puzzle FROM results INDEXED BY results_by_player WHERE player = ?1 AND assisted
        ), {_COLUMNS} {_DAILY}
        """,
        (player,),
    )
    games = []
    for _, at, assisted, *columns in rows:
        game = _from_row(*columns)
        day = moment(at).date() if game.puzzle is None else day_of(game.puzzle)
        games.append(DailyGame(day, game, bool(assisted)))
    return sorted(games, key=lambda daily: daily.day)


async def undated(sql: Sql, puzzle: int, since: datetime) -> list[tuple[int, str]]:
    """The number and answer of each review that has no puzzle, but has this one's word.

    The word is the feed's, or that of one of the player's servers.
    """
    rows = await sql.run(
        """
        SELECT DISTINCT id, answer FROM reviews JOIN answers ON word = answer
        WHERE reviews.puzzle IS NULL AND origin IN ('played', 'typed') AND at >= :since
            AND answers.puzzle = :puzzle AND (server = :feed OR EXISTS (
                SELECT 1 FROM players WHERE (server, player) = (answers.server, reviews.player)
            ))
        """,
        {"puzzle": puzzle, "since": since.timestamp(), "feed": FEED},
    )
    return [(number, answer) for number, answer in rows]


async def date_as_daily(sql: Sql, puzzles: Sequence[tuple[int, int]]) -> None:
    """Give reviews their puzzles. Each pair is a review's number and its puzzle."""
    await sql.many("UPDATE reviews SET puzzle = ?2, daily = 1 WHERE id = ?1", puzzles)


async def withdraw(sql: Sql, player: int, words: Sequence[str]) -> None:
    await sql.run(
        "DELETE FROM reviews WHERE player = ? AND words = ? AND origin = ?",
        (player, " ".join(words), Origin.PLAYED),
    )


async def newest_grid(
    sql: Sql, server: int | None, player: int, puzzle: int | None
) -> tuple[int, int] | None:
    """The server and puzzle of their newest grid. None stands for any server, or any puzzle."""
    rows = await sql.run(
        f"""
        SELECT server, puzzle FROM results AS own INDEXED BY results_by_player
        WHERE player = :player AND grid <> '' AND server = coalesce(:server, server)
            AND puzzle = coalesce(:puzzle, puzzle) AND {_SURVIVES}
        ORDER BY puzzle DESC, server LIMIT 1
        """,
        {"server": server, "player": player, "puzzle": puzzle},
    )
    return (rows[0][0], rows[0][1]) if rows else None


async def reviews_of(sql: Sql, player: int, puzzle: int) -> list[tuple[list[str], str]]:
    """The words and answer of each review of theirs on this puzzle, newest first."""
    rows = await sql.run(
        "SELECT words, answer FROM reviews "
        "WHERE player = ? AND puzzle = ? ORDER BY at DESC, id DESC",
        (player, puzzle),
    )
    return [(words.split(), answer) for words, answer in rows]


def _from_row(words: str, answer: str, hard: int, *rest: Any) -> ReviewedGame:
    cost, luck, opener_cost, origin, puzzle, by_forecast, turn_costs = rest
    return ReviewedGame(
        words=tuple(words.split()),
        answer=answer,
        hard=bool(hard),
        cost=cost,
        luck=luck,
        opener_cost=opener_cost,
        origin=Origin(origin),
        puzzle=puzzle,
        by_forecast=bool(by_forecast),
        turn_costs=turn_costs_from(turn_costs),
    )


def turn_costs_from(stored: str) -> tuple[TurnCost, ...]:
    """The value of a `turn_costs` column."""
    return tuple(
        TurnCost(turn["cost"], turn["better"], BadHabit(turn["habit"]) if turn["habit"] else None)
        for turn in json.loads(stored)
    )


def _to_json(turn_costs: Sequence[TurnCost]) -> str:
    return json.dumps([turn._asdict() for turn in turn_costs], separators=(",", ":"))
