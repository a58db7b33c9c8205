"""Challenges, and their players' games."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from bot.core.models import Game, Person
from bot.core.sql import Sql, moment

_PLAYERS = (
    "SELECT player, name, is_starter, words, score, cost, guessed_at, assisted "
    "FROM challenge_players"
)


@dataclass(frozen=True)
class Challenge:
    """One word, which anyone in a channel may try to solve until the challenge ends."""

    server: int
    channel: int
    word: str
    own_word: bool  # whether the starter gave it, and so only watches
    hard: bool
    ends_at: datetime
    rematch_of: int | None = None
    id: int = 0
    message: int | None = None  # the public one, if it is known to be there
    over: bool = False
    version: int = 0  # goes up with each change that the public message should show


@dataclass(frozen=True)
class Player:
    """Someone who has started a challenge or joined it."""

    id: int
    name: str
    is_starter: bool
    words: tuple[str, ...] | None  # None until they press Play
    score: int | None  # None until they finish
    cost: float | None  # of their choices; None until the game has been reviewed
    guessed_at: datetime | None  # when they last did
    assisted: bool  # whether they copied their rows into a game of their own, and had help there


class Outdated(NamedTuple):
    """A public message that no longer shows how its challenge stands."""

    challenge: int
    channel: int
    message: int


async def add(sql: Sql, challenge: Challenge, starter: Person) -> int:
    """Store a new challenge, and return its id."""
    number: int = await sql.value(
        "INSERT INTO challenges (server, channel, word, own_word, hard, rematch_of, ends_at) "
        "VALUES (:server, :channel, :word, :own_word, :hard, :rematch_of, :ends_at) RETURNING id",
        vars(challenge) | {"ends_at": challenge.ends_at.timestamp()},
    )
    await sql.run(
        "INSERT INTO challenge_players (challenge, player, server, name, is_starter) "
        "VALUES (?, ?, ?, ?, 1)",
        (number, starter.id, challenge.server, starter.name),
    )
    return number


async def get(sql: Sql, number: int, now: datetime) -> Challenge | None:
    rows = await sql.run(
        "SELECT server, channel, word, own_word, hard, ends_at, rematch_of, message, ended, "
        "version FROM challenges WHERE id = ?",
        (number,),
    )
    if not rows:
        return None
    server, channel, word, own_word, hard, ends_at, rematch_of, message, ended, version = rows[0]
    return Challenge(
        server,
        channel,
        word,
        bool(own_word),
        bool(hard),
        moment(ends_at),
        rematch_of,
        number,
        message,
        over=bool(ended) or now >= moment(ends_at),
        version=version,
    )


async def rematch_of(sql: Sql, number: int) -> int | None:
    found: int | None = await sql.value("SELECT id FROM challenges WHERE rematch_of = ?", (number,))
    return found


async def open_starters(sql: Sql, server: int, being_posted: datetime) -> list[int | None]:
    """The starter of each open challenge that has a message.

    One that ends after `being_posted` is so new that its message may still be on its way.
    """
    return await sql.column(
        "SELECT (SELECT player FROM challenge_players WHERE challenge = id AND is_starter) "
        "FROM challenges WHERE server = ? AND NOT ended AND (message NOT NULL OR ends_at > ?)",
        (server, being_posted.timestamp()),
    )


async def out_of_time(sql: Sql, now: datetime) -> list[int]:
    query = "SELECT id FROM challenges WHERE NOT ended AND ends_at <= ?"
    return await sql.column(query, (now.timestamp(),))


async def end(sql: Sql, number: int) -> None:
    await sql.run(
        "UPDATE challenges SET ended = 1, version = version + 1 WHERE id = ? AND NOT ended",
        (number,),
    )


async def set_message(sql: Sql, number: int, message: int | None) -> None:
    await sql.run("UPDATE challenges SET message = ? WHERE id = ?", (message, number))


async def with_messages(sql: Sql, server: int, messages: Collection[int]) -> list[int]:
    """The open challenges whose public messages are among these."""
    return await sql.column(
        "SELECT id FROM challenges "
        "WHERE server = ? AND NOT ended AND message IN (SELECT value FROM json_each(?))",
        (server, json.dumps(list(messages))),
    )


async def outdated(sql: Sql) -> list[Outdated]:
    rows = await sql.run(
        "SELECT id, channel, message FROM challenges "
        "WHERE version > shown_version AND message NOT NULL"
    )
    return [Outdated(*row) for row in rows]


async def note_shown(sql: Sql, challenge: Challenge) -> None:
    query = "UPDATE challenges SET shown_version = ? WHERE id = ?"
    await sql.run(query, (challenge.version, challenge.id))


async def players(sql: Sql, number: int) -> list[Player]:
    """The fewest guesses come first, and among equals whoever finished first."""
    order = "ORDER BY score NULLS LAST, place, name"
    rows = await sql.run(f"{_PLAYERS} WHERE challenge = ? {order}", (number,))
    return [_player(*row) for row in rows]


async def player(sql: Sql, number: int, person: int) -> Player | None:
    rows = await sql.run(f"{_PLAYERS} WHERE challenge = ? AND player = ?", (number, person))
    return _player(*rows[0]) if rows else None


async def count_players(sql: Sql, number: int) -> int:
    query = "SELECT count(words) FROM challenge_players WHERE challenge = ?"
    return int(await sql.value(query, (number,)))


async def join(sql: Sql, challenge: Challenge, person: Person) -> None:
    await sql.run(
        "INSERT INTO challenge_players (challenge, player, server, name, words) "
        "VALUES (?, ?, ?, ?, '') ON CONFLICT DO UPDATE SET words = ''",
        (challenge.id, person.id, challenge.server, person.name),
    )
    await _note_change(sql, challenge.id)


async def save_game(sql: Sql, number: int, game: Game, now: datetime, *, helped: bool) -> None:
    values = {"challenge": number, "player": game.player}
    theirs = "WHERE challenge = :challenge AND player = :player"
    await sql.run(
        "UPDATE challenge_players "
        f"SET words = :words, guessed_at = :now, assisted = assisted OR :helped {theirs}",
        values | {"words": " ".join(game.words), "now": now.timestamp(), "helped": helped},
    )
    if game.over:
        await sql.run(
            "UPDATE challenge_players SET score = :score, place = (SELECT coalesce(max(place), 0) "
            f"+ 1 FROM challenge_players WHERE challenge = :challenge) {theirs}",
            values | {"score": game.score},
        )
        await _note_change(sql, number)


async def unreviewed(sql: Sql) -> list[tuple[int, int]]:
    """The challenge and the player of each finished game that has no cost yet."""
    return await sql.run(
        "SELECT challenge, player FROM challenge_players WHERE score NOT NULL AND cost IS NULL"
    )


async def set_cost(sql: Sql, number: int, person: int, cost: float) -> None:
    """The best-played game is named after the end, once the last cost is in."""
    query = "UPDATE challenge_players SET cost = ? WHERE challenge = ? AND player = ?"
    await sql.run(query, (cost, number, person))
    await sql.run(
        "UPDATE challenges SET version = version + 1 WHERE id = ?1 AND ended AND NOT EXISTS "
        "(SELECT 1 FROM challenge_players "
        "WHERE challenge = ?1 AND score NOT NULL AND cost IS NULL)",
        (number,),
    )


async def scores_of_pair(sql: Sql, server: int, first: int, second: int) -> list[tuple[int, int]]:
    """Two players' scores in each challenge that both finished without help."""
    return await sql.run(
        "SELECT first.score, second.score "
        "FROM challenge_players AS first JOIN challenge_players AS second USING (challenge) "
        "WHERE first.server = ? AND first.player = ? AND second.player = ? "
        "AND first.score NOT NULL AND second.score NOT NULL "
        "AND NOT (first.assisted OR second.assisted)",
        (server, first, second),
    )


async def _note_change(sql: Sql, number: int) -> None:
    await sql.run("UPDATE challenges SET version = version + 1 WHERE id = ?", (number,))


def _player(person: int, name: str, is_starter: int, words: str | None, *rest: Any) -> Player:
    score, cost, guessed_at, assisted = rest
    return Player(
        person,
        name,
        bool(is_starter),
        None if words is None else tuple(words.split()),
        score,
        cost,
        None if guessed_at is None else moment(guessed_at),
        bool(assisted),
    )
