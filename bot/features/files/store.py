"""The files that have been imported into a server, and what each one added.

A file's results are in `results`, whose rows each need a message. So an import has stand-in
messages, which `file_messages` lists. Their ids count down from -1, so that none is Discord's, and
a later import's come first in the order of precedence.

A large import takes many writes, so that nobody else's has to wait long. It is `hidden` meanwhile,
and the view `surviving` leaves out its results. One short write shows it, and one hides it again.
"""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from bot.core import day_stamps
from bot.core.sql import Sql
from bot.features.results.store import people

_OWN = (
    "server = :server AND message IN "
    "(SELECT -id FROM file_messages WHERE server = :server AND import_id = :number)"
)


class Day(NamedTuple):
    """The results of a file that share a stand-in message.

    A recap's are apart, because a plain name is never taken for someone else in its own message.
    """

    puzzle: int
    from_recap: bool


class Contact(NamedTuple):
    """What is kept of a phone number or an address: its keyed hash, and which name it has."""

    digest: str
    number: int  # after its masked name, or 0
    placeholder: int


async def begin(sql: Sql, server: int, now: datetime) -> int:
    query = "INSERT INTO file_imports (server, at, hidden) VALUES (?, ?, 1) RETURNING id"
    return int(await sql.value(query, (server, now.timestamp())))


async def show(sql: Sql, server: int, number: int, puzzles: Iterable[int]) -> None:
    await sql.run("UPDATE file_imports SET hidden = 0 WHERE id = ?", (number,))
    await day_stamps.note_change(sql, server, puzzles)


async def add_messages(sql: Sql, server: int, number: int, days: Iterable[Day]) -> dict[Day, int]:
    """A new stand-in message for each day. A recap's comes after the players' own in precedence."""
    ordered = sorted(days, key=lambda day: not day.from_recap)
    await sql.many(
        "INSERT INTO file_messages (server, import_id) VALUES (?, ?)",
        [(server, number)] * len(ordered),
    )
    query = "SELECT -id FROM file_messages WHERE server = ? AND import_id = ? ORDER BY id"
    return dict(zip(ordered, await sql.column(query, (server, number)), strict=True))


async def numbers(sql: Sql, server: int, *, hidden: bool = False) -> list[int]:
    query = "SELECT id FROM file_imports WHERE server = ? AND hidden = ? ORDER BY id"
    return await sql.column(query, (server, hidden))


async def servers_with_hidden(sql: Sql) -> list[int]:
    return await sql.column("SELECT DISTINCT server FROM file_imports WHERE hidden")


async def contacts(sql: Sql, server: int, key_id: str) -> dict[str, Contact]:
    """By digest."""
    query = "SELECT digest, number, placeholder FROM file_contacts WHERE server = ? AND key_id = ?"
    return {row[0]: Contact(*row) for row in await sql.run(query, (server, key_id))}


async def add_contacts(sql: Sql, server: int, key_id: str, found: Iterable[Contact]) -> None:
    await sql.many(
        "INSERT OR IGNORE INTO file_contacts (server, key_id, digest, number, placeholder) "
        "VALUES (?, ?, ?, ?, ?)",
        ((server, key_id, *contact) for contact in found),
    )


async def scores_of(
    sql: Sql, server: int, player: int, plain_name: str
) -> dict[int, tuple[int, bool, str]]:
    """By puzzle, the score, hard mode and grid that files have given a name, or else an id."""
    whose = (
        "results_by_plain_name WHERE plain_name = :name AND plain_name <> ''"
        if plain_name
        else "results_by_player WHERE player = :player AND plain_name = ''"
    )
    rows = await sql.run(
        f"SELECT puzzle, score, hard, grid FROM results INDEXED BY {whose} "
        "AND server = :server AND source = 'file' ORDER BY grid <> '', message DESC",
        {"server": server, "player": player, "name": plain_name},
    )
    return {puzzle: (score, bool(hard), grid) for puzzle, score, hard, grid in rows}


async def add_words(sql: Sql, server: int, number: int, words: Mapping[int, str]) -> int:
    """Give the server those of these words that it lacks, and return how many."""
    await sql.many(
        "INSERT INTO file_words (server, puzzle, word, import_id) SELECT ?1, ?2, ?3, ?4 "
        "WHERE NOT EXISTS (SELECT 1 FROM answers WHERE server = ?1 AND puzzle = ?2)",
        ((server, puzzle, word, number) for puzzle, word in words.items()),
    )
    added = await sql.column(
        "INSERT INTO answers (server, puzzle, word) SELECT server, puzzle, word FROM file_words "
        "WHERE server = ? AND import_id = ? RETURNING puzzle",
        (server, number),
    )
    await day_stamps.note_correction(sql, server, added)
    return len(added)


async def standing(sql: Sql, server: int, number: int) -> int:
    """How many of an import's results count."""
    query = f"SELECT count(*) FROM standing WHERE {_OWN}"
    return int(await sql.value(query, {"server": server, "number": number}))


async def hide(sql: Sql, server: int, number: int) -> int:
    """Returns how many results went. A word that an admin has since changed stays."""
    values = {"server": server, "number": number}
    own_results = f"FROM results INDEXED BY results_by_message WHERE {_OWN}"
    count = int(await sql.value(f"SELECT count(*) {own_results}", values))
    own_words = "FROM file_words WHERE server = :server AND import_id = :number"
    # An undo is an admin's correction to any title that those results had a part in.
    puzzles = await sql.column(f"SELECT DISTINCT puzzle {own_results}", values)
    await day_stamps.note_correction(sql, server, puzzles)
    for query in (
        "DELETE FROM answers "
        f"WHERE (server, puzzle, word) IN (SELECT server, puzzle, word {own_words})",
        f"DELETE {own_words}",
        "UPDATE file_imports SET hidden = 1 WHERE server = :server AND id = :number",
    ):
        await sql.run(query, values)
    return count


async def delete_results(sql: Sql, server: int, number: int, most: int) -> bool:
    """Delete some of a hidden import's results. False if there were none left."""
    key = "server, puzzle, player, message, plain_name"
    await sql.run(
        f"DELETE FROM results WHERE ({key}) IN "
        f"(SELECT {key} FROM results INDEXED BY results_by_message WHERE {_OWN} LIMIT :most)",
        {"server": server, "number": number, "most": most},
    )
    return bool(await sql.value("SELECT changes()"))


async def delete(sql: Sql, server: int, number: int) -> None:
    """Delete what is left of a hidden import once its results have gone."""
    await sql.run("DELETE FROM file_messages WHERE server = ? AND import_id = ?", (server, number))
    await sql.run("DELETE FROM file_imports WHERE server = ? AND id = ?", (server, number))
    await _drop_unused_names(sql, server)


async def _drop_unused_names(sql: Sql, server: int) -> None:
    """Of people whom only a file has named, and who have no result left."""
    gone = await sql.column(
        "DELETE FROM players WHERE server = ?1 AND freshness = 0 AND NOT EXISTS ("
        "SELECT 1 FROM results WHERE server = ?1 AND player = players.player) AND NOT EXISTS ("
        "SELECT 1 FROM results INDEXED BY results_by_plain_name "
        "WHERE server = ?1 AND plain_name = players.name AND plain_name <> '') RETURNING player",
        (server,),
    )
    names = await sql.column(
        "DELETE FROM aliases WHERE server = ? AND player IN (SELECT value FROM json_each(?)) "
        "RETURNING name",
        (server, json.dumps(gone)),
    )
    await people.resolve(sql, server, set(names))
    # A contact keeps a name that is linked to a member, or the next one like it would be theirs.
    linked = await sql.column("SELECT name FROM aliases WHERE server = ?", (server,))
    await sql.run(
        "DELETE FROM file_contacts "
        "WHERE server = ? AND placeholder IN (SELECT value FROM json_each(?))",
        (server, json.dumps(list(set(gone) - set(map(people.placeholder_id, linked))))),
    )
