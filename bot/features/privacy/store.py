"""Reading and erasing rows in every feature's tables, as those features declare them."""

from datetime import datetime

from bot.core import opt_outs
from bot.core.puzzles import first_id_at
from bot.core.sql import Sql
from bot.features import all_tables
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


async def everything(sql: Sql, player: int) -> dict[str, list[dict[str, object]]]:
    """Every row about a person, by table."""
    found = {}
    for table in PEOPLE_COLUMNS:
        columns = await sql.column("SELECT name FROM pragma_table_info(?)", (table,))
        rows = await sql.run(f"SELECT * {_rows_about_player(table)}", {"player": player})
        found[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    return found


async def forget(sql: Sql, player: int) -> None:
    await opt_outs.add(sql, player)
    names = await sql.run("SELECT server, name FROM aliases WHERE player = ?", (player,))
    await sql.run(
        # Where a namesake remains, the name stays in doubt, or they would get this one's scores.
        "UPDATE OR REPLACE aliases SET player = 0, strength = min(strength, ?) "
        "WHERE player = ? AND EXISTS (SELECT 1 FROM aliases AS other "
        "WHERE (server, name) = (aliases.server, aliases.name) "
        "AND player NOT IN (0, aliases.player))",
        (SHOWN, player),
    )
    await sql.run(
        # A removed score whose name has since gone to someone else stays removed.
        "UPDATE OR IGNORE struck SET player = results.player "
        "FROM results INDEXED BY results_by_message "
        "WHERE struck.player = ? AND struck.plain_name <> '' "
        "AND (results.server, results.message, results.plain_name) "
        "= (struck.server, struck.message, struck.plain_name)",
        (player,),
    )
    for table in PASSES * list(PEOPLE_COLUMNS):
        await sql.run(f"DELETE {_rows_about_player(table)}", {"player": player})
    for server, name in names:
        if not await name_in_use(sql, server, name):
            await sql.run("DELETE FROM aliases WHERE server = ? AND name = ?", (server, name))
            await _erase_in_server(sql, server, placeholder_id(name))
            await refuse_name(sql, server, name, player)


async def forget_again(sql: Sql) -> None:
    """Erase whatever a restored file holds about those who have asked to be forgotten."""
    stored: set[int] = set()
    for table, columns in PEOPLE_COLUMNS.items():
        for column in columns:
            stored.update(await sql.column(f"SELECT DISTINCT {column} FROM {table}"))
    for player in await opt_outs.listed(sql, stored):
        await forget(sql, player)
    for server, name in await sql.run("SELECT server, name FROM players WHERE player < 0"):
        if await forgotten_names(sql, server, [name]):
            await _erase_in_server(sql, server, placeholder_id(name))


async def _erase_in_server(sql: Sql, server: int, player: int) -> None:
    """For a placeholder, whose id is someone else's in every other server."""
    for table in PASSES * all_tables():
        for column in table.people if table.server else ():
            query = f"DELETE FROM {table.name} WHERE {column} = ? AND {table.server} = ?"
            await sql.run(query, (player, server))


def _rows_about_player(table: str) -> str:
    return f"FROM {table} WHERE " + " OR ".join(
        f"{column} = :player" for column in PEOPLE_COLUMNS[table]
    )


async def left_before(sql: Sql, when: datetime) -> list[int]:
    return await sql.column("SELECT id FROM servers WHERE left_at <= ?", (when.timestamp(),))


async def erase_server(sql: Sql, server: int) -> None:
    for table in PASSES * all_tables():
        if table.server:
            await sql.run(f"DELETE FROM {table.name} WHERE {table.server} = ?", (server,))


async def delete_expired(sql: Sql, cutoff: datetime) -> None:
    values = {"cutoff": cutoff.timestamp(), "cutoff_id": first_id_at(cutoff)}
    for table in all_tables():
        if table.expired:
            await sql.run(f"DELETE FROM {table.name} WHERE {table.expired}", values)
