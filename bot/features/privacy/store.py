"""Reading and erasing rows in every feature's tables, as those features declare them.

Erasing also works on a copy of the database, which may be of any released format.
"""

import uuid
from collections.abc import Collection, Iterable
from datetime import datetime

from bot.core import notes, opt_outs
from bot.core.feature import Table
from bot.core.opt_outs import digest_of
from bot.core.puzzles import first_id_at
from bot.core.sql import Sql
from bot.features import all_tables
from bot.features.results.store import erasures, hashed_removals
from bot.features.results.store.people import (
    SHOWN,
    forgotten_names,
    name_in_use,
    placeholder_id,
    refuse_name,
)

PEOPLE_COLUMNS = {table.name: table.people for table in all_tables() if table.people}
# Deleting a result sets off triggers that add rows to other tables, which a second pass deletes.
PASSES = 2
SCRUB = "scrub"  # a note, set while deleted data may still be in the file or in a copy of it


async def everything(sql: Sql, player: int) -> dict[str, list[dict[str, object]]]:
    """Every row about a person, by table."""
    found = {}
    for table in PEOPLE_COLUMNS:
        columns = await sql.column("SELECT name FROM pragma_table_info(?)", (table,))
        rows = await sql.run(f"SELECT * {_rows_about_player(table)}", {"player": player})
        found[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return found


async def forget(sql: Sql, player: int) -> None:
    """Erase a person in every server, and keep them and their names out."""
    await opt_outs.add(sql, player)
    for server, name in await _erase_person(sql, player):
        await refuse_name(sql, server, name, player)


async def erase_from_server(
    sql: Sql, server: int, player: int, names: Iterable[str] = ()
) -> list[str]:
    """Erase a person in one server. Returns the names that were theirs alone, and have gone too."""
    gone = [name for _, name in await _erase_person(sql, player, server)]
    return gone + [name for name in names if await _erase_name(sql, server, name)]


async def forget_again(sql: Sql) -> None:
    """Erase whatever an older file holds about those who have asked to be forgotten."""
    stored = {player for _, player in await _stored_people(sql)}
    for player in await opt_outs.listed(sql, stored):
        await forget(sql, player)
    for server, name in await _loose_names(sql):
        if await forgotten_names(sql, server, [name]):
            await _erase_name(sql, server, name)


async def repeat_erasures(newer: Sql, older: Sql) -> None:
    """Erase from the older file those whom admins have erased since."""
    missed = {found for found, _ in await erasures.every(newer) - await erasures.every(older)}
    if not missed:
        return
    for server, player in await _stored_people(older):
        if digest_of(server, player) in missed:
            await erase_from_server(older, server, player)
    for server, name in await _loose_names(older):
        if digest_of(server, name) in missed:
            await _erase_name(older, server, name)


async def erase_like(live: Sql, copy: Sql, requests: Collection[str]) -> None:
    """Erase from a copy what the live file has erased, and the people and servers of these hashes.

    The live file itself says nothing of a deleted server, or of someone who has rejoined since.
    """
    for server in await copy.column("SELECT id FROM servers"):
        if digest_of("server", server) in requests:
            await erase_server(copy, server)
    await repeat_erasures(live, copy)
    await copy.many(
        "INSERT OR IGNORE INTO opt_outs (hash, owner) VALUES (?, ?)",
        await live.run("SELECT hash, owner FROM opt_outs"),
    )
    for player in {player for _, player in await _stored_people(copy)}:
        if digest_of(player) in requests:
            await forget(copy, player)
    await forget_again(copy)


async def ask_for_scrub(sql: Sql, erased: str = "") -> None:
    """Note that the file and its copies are to be rewritten. `erased` is a hash of what went."""
    await notes.put(sql, SCRUB + erased, uuid.uuid4().hex)


async def scrub_notes(sql: Sql) -> dict[str, str]:
    return dict(await sql.run("SELECT key, value FROM notes WHERE key GLOB ?", (f"{SCRUB}*",)))


async def _erase_person(sql: Sql, player: int, only_in: int | None = None) -> list[tuple[int, str]]:
    """Returns the names that were theirs alone, each with its server."""
    values = {"player": player, "server": only_in, "shown": SHOWN}
    theirs = "player = :player AND server = coalesce(:server, server)"
    names = await sql.run(f"SELECT server, name FROM aliases WHERE {theirs}", values)
    await sql.run(
        # Where a namesake remains, the name stays in doubt, or they would get this one's scores.
        "UPDATE OR REPLACE aliases SET player = 0, strength = min(strength, :shown) "
        f"WHERE {theirs} AND EXISTS (SELECT 1 FROM aliases AS other "
        "WHERE (server, name) = (aliases.server, aliases.name) "
        "AND player NOT IN (0, aliases.player))",
        values,
    )
    await sql.run(
        # A removed score whose name has since gone to someone else stays removed.
        "UPDATE OR IGNORE struck SET player = results.player "
        "FROM results INDEXED BY results_by_message "
        "WHERE struck.player = :player AND struck.plain_name <> '' "
        "AND (results.server, results.message, results.plain_name) "
        "= (struck.server, struck.message, struck.plain_name)",
        values,
    )
    if await _keeps_hashed_removals(sql):
        await hashed_removals.keep_for_player(sql, player, only_in)
    await _delete_rows(sql, player, only_in)
    return [(server, name) for server, name in names if await _erase_name(sql, server, name)]


async def _erase_name(sql: Sql, server: int, name: str) -> bool:
    """Erase a plain name and its scores. False if someone else goes by it, and so it stays."""
    if await name_in_use(sql, server, name):
        return False
    if await _keeps_hashed_removals(sql):
        await hashed_removals.keep_for_name(sql, server, name)
    await sql.run("DELETE FROM struck WHERE server = ? AND plain_name = ?", (server, name))
    await sql.run("DELETE FROM aliases WHERE server = ? AND name = ?", (server, name))
    # In this server alone, since a placeholder's id is someone else's in every other.
    await _delete_rows(sql, placeholder_id(name), server)
    return True


async def _delete_rows(sql: Sql, player: int, only_in: int | None) -> None:
    for table in PASSES * await _tables_in(sql):
        for column in table.people:
            query = f"DELETE FROM {table.name} WHERE {column} = ?"
            if only_in is None:
                await sql.run(query, (player,))
            elif table.server:
                await sql.run(f"{query} AND {table.server} = ?", (player, only_in))


async def _stored_people(sql: Sql) -> set[tuple[int, int]]:
    """Each person of whom a file has a row, with that row's server or 0."""
    found = set()
    for table in await _tables_in(sql):
        for column in table.people:
            query = f"SELECT DISTINCT {table.server or 0}, {column} FROM {table.name}"
            found.update(await sql.run(query))
    return found


async def _loose_names(sql: Sql) -> list[tuple[int, str]]:
    return await sql.run("SELECT server, name FROM players WHERE player < 0")


async def _tables_in(sql: Sql) -> list[Table]:
    """A file's tables as they are declared, or, for those of older formats, by their columns."""
    rows = await sql.run(
        "SELECT tables.name, group_concat(columns.name) "
        "FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns "
        "WHERE tables.type = 'table' GROUP BY tables.name"
    )
    declared = {table.name: table for table in all_tables()}
    found = []
    for name, listed in rows:
        table, columns = declared.get(name, Table(name, ("player",), "server")), listed.split(",")
        people = tuple(column for column in table.people if column in columns)
        found.append(Table(name, people, table.server if table.server in columns else None))
    return found


async def _keeps_hashed_removals(sql: Sql) -> bool:
    return bool(await sql.run("SELECT 1 FROM sqlite_schema WHERE name = 'hashed_removals'"))


def _rows_about_player(table: str) -> str:
    return f"FROM {table} WHERE " + " OR ".join(
        f"{column} = :player" for column in PEOPLE_COLUMNS[table]
    )


async def left_before(sql: Sql, when: datetime) -> list[int]:
    return await sql.column("SELECT id FROM servers WHERE left_at <= ?", (when.timestamp(),))


async def erase_server(sql: Sql, server: int) -> None:
    for table in PASSES * await _tables_in(sql):
        if table.server:
            await sql.run(f"DELETE FROM {table.name} WHERE {table.server} = ?", (server,))


async def delete_expired(sql: Sql, cutoff: datetime) -> None:
    values = {"cutoff": cutoff.timestamp(), "cutoff_id": first_id_at(cutoff)}
    for table in all_tables():
        if table.expired:
            await sql.run(f"DELETE FROM {table.name} WHERE {table.expired}", values)
