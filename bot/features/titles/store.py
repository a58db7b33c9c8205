"""Titles that have been decided, their podiums, and who holds the champion role."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, NamedTuple

from bot.core import day_stamps
from bot.core.models import Missed
from bot.core.sent import MessageKey
from bot.core.sql import Sql, Values, moment
from bot.features.boards.matrix import Withdrawn

_KEY = "server, length, first_puzzle, revision"
_THIS = f"({_KEY}) = (:server, :length, :first_puzzle, :revision)"
_CURRENT = (
    "revision = (SELECT max(revision) FROM titles AS other WHERE (server, length, first_puzzle) "
    "= (titles.server, titles.length, titles.first_puzzle))"
)

_ANNOUNCED = (
    "EXISTS (SELECT 1 FROM sent_messages WHERE (kind, server, player, number, detail) = "
    "('title', titles.server, 0, titles.first_puzzle, titles.length || ' ' || titles.revision) "
    "AND message NOT NULL)"
)


@dataclass(frozen=True)
class Place:
    """A player's place on a title's podium."""

    player: int
    rank: int
    vs_par: float
    games: int


@dataclass(frozen=True)
class Title:
    """Who won a week or a month."""

    server: int
    length: str
    first_puzzle: int
    revision: int  # 0, until an admin's correction changes the podium
    last_puzzle: int
    missed: Missed
    decided_at: datetime
    caps_assisted: bool = True  # False if it was decided before assisted games were held to par
    stamp: int = 0  # the latest, from before it was last worked out
    places: Sequence[Place] = ()  # without anyone who has since asked to be forgotten


class Holder(NamedTuple):
    """A member with the champion role."""

    server: int
    player: int
    role: int


def message_key(title: Title) -> MessageKey:
    return MessageKey(
        "title", title.server, 0, title.first_puzzle, f"{title.length} {title.revision}"
    )


async def current(sql: Sql, server: int, length: str, puzzles: range) -> list[Title]:
    """The latest revision of each title whose period ends among these puzzles, oldest first."""
    where = f"server = ? AND length = ? AND last_puzzle >= ? AND last_puzzle < ? AND {_CURRENT}"
    return await _read(sql, where, (server, length, puzzles.start, puzzles.stop))


async def replaced_by(sql: Sql, title: Title) -> Title | None:
    found = await _read(sql, _THIS, _key(title) | {"revision": title.revision - 1})
    return found[0] if found else None


async def decided_since(sql: Sql, puzzle: int) -> set[tuple[int, str, int]]:
    """The server, length and first puzzle of each title whose period reaches this puzzle."""
    query = "SELECT server, length, first_puzzle FROM titles WHERE last_puzzle >= ?"
    return set(await sql.run(query, (puzzle,)))


async def corrected(sql: Sql) -> list[Title]:
    """The titles with a day that an admin has corrected since they were worked out."""
    return await _read(
        sql,
        "server IN (SELECT server FROM day_stamps WHERE corrected NOT NULL) "
        "AND EXISTS (SELECT 1 FROM day_stamps INDEXED BY days_corrected "
        "WHERE server = titles.server AND puzzle BETWEEN first_puzzle AND last_puzzle "
        f"AND corrected > titles.stamp) AND {_CURRENT}",
    )


async def unannounced(sql: Sql) -> list[Title]:
    """A week's first title needs no message: the recap names it."""
    return await _read(sql, f"(length = 'month' OR revision > 0) AND NOT {_ANNOUNCED}")


async def add(sql: Sql, title: Title) -> None:
    await sql.run(
        f"INSERT INTO titles ({_KEY}, last_puzzle, missed, decided_at, caps_assisted, stamp) "
        "VALUES (:server, :length, :first_puzzle, :revision, :last_puzzle, :missed, :decided_at, "
        ":caps_assisted, :stamp)",
        vars(title) | {"decided_at": title.decided_at.timestamp()},
    )
    await sql.many(
        f"INSERT INTO places ({_KEY}, player, rank, vs_par, games) "
        "VALUES (:server, :length, :first_puzzle, :revision, :player, :rank, :vs_par, :games)",
        (_key(title) | asdict(place) for place in title.places),
    )
    if title.length == "week":  # so that the recap which names its winner is drawn again
        await day_stamps.note_change(sql, title.server, [title.last_puzzle])


async def note_checked(sql: Sql, title: Title, stamp: int) -> None:
    """Store that the corrections up to this stamp leave a title as it is."""
    await sql.run(f"UPDATE titles SET stamp = :stamp WHERE {_THIS}", _key(title) | {"stamp": stamp})


async def withdrawn(sql: Sql, title: Title) -> list[Withdrawn]:
    """Each result that it was decided on, and that has gone."""
    return await sql.run(
        "SELECT puzzle, player, score, assisted FROM withdrawn_scores "
        "WHERE server = ? AND length = ? AND puzzle BETWEEN ? AND ?",
        (title.server, title.length, title.first_puzzle, title.last_puzzle),
    )


async def drop_withdrawn(sql: Sql, server: int, puzzle: int, player: int) -> int | None:
    """An admin's correction of such a score. Returns it, if there was one."""
    scores: list[int] = await sql.column(
        "DELETE FROM withdrawn_scores WHERE server = ? AND puzzle = ? AND player = ? "
        "RETURNING score",
        (server, puzzle, player),
    )
    if not scores:
        return None
    await day_stamps.note_correction(sql, server, [puzzle])
    return scores[0]


async def reigning(sql: Sql, server: int) -> list[int]:
    """The winners of the latest month, as announced."""
    return await sql.column(
        f"SELECT player FROM places WHERE rank = 1 AND ({_KEY}) = (SELECT {_KEY} FROM titles "
        f"WHERE server = ? AND length = 'month' AND {_ANNOUNCED} "
        "ORDER BY first_puzzle DESC, revision DESC LIMIT 1)",
        (server,),
    )


async def holders(sql: Sql) -> set[Holder]:
    return {Holder(*row) for row in await sql.run("SELECT server, player, role FROM role_holders")}


async def add_holder(sql: Sql, holder: Holder) -> None:
    query = "INSERT OR IGNORE INTO role_holders (server, player, role) VALUES (?, ?, ?)"
    await sql.run(query, holder)


async def drop_holder(sql: Sql, holder: Holder) -> None:
    await sql.run("DELETE FROM role_holders WHERE (server, player, role) = (?, ?, ?)", holder)


def _key(title: Title) -> dict[str, object]:
    return {column: getattr(title, column) for column in _KEY.split(", ")}


async def _read(sql: Sql, where: str, values: Values = ()) -> list[Title]:
    rows = await sql.run(
        f"SELECT {_KEY}, last_puzzle, missed, decided_at, caps_assisted, stamp, "
        f"player, rank, vs_par, games FROM (SELECT * FROM titles WHERE {where}) "
        f"LEFT JOIN places USING ({_KEY}) ORDER BY {_KEY}, rank, vs_par",
        values,
    )
    podiums: dict[tuple[Any, ...], list[Place]] = defaultdict(list)
    for *title, player, rank, vs_par, games in rows:
        podiums[tuple(title)] += [] if player is None else [Place(player, rank, vs_par, games)]
    return [_from_row(row, places) for row, places in podiums.items()]


def _from_row(row: tuple[Any, ...], places: Sequence[Place]) -> Title:
    server, length, first, revision, last, missed, at, caps_assisted, stamp = row
    rules = Missed(missed), moment(at), bool(caps_assisted)
    return Title(server, length, first, revision, last, *rules, stamp, places)
