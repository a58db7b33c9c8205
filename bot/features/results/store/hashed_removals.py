"""Removals of a forgotten person's results, kept under a hash in case they rejoin."""

import json
from collections.abc import Collection

from bot.core.opt_outs import digest_of
from bot.core.sql import Sql

_INSERT = "INSERT OR REPLACE INTO hashed_removals (hash, server, puzzle, message, at, awaits_recap)"
_STRIKE = "INSERT OR IGNORE INTO struck (server, message, player, puzzle, plain_name)"


async def keep_for_player(sql: Sql, player: int, only_in: int | None) -> None:
    """Call this before the person's rows are deleted, in one server or in all."""
    theirs = "WHERE player = :player AND server = coalesce(:server, server)"
    values = {"player": player, "server": only_in, "hash": digest_of(player)}
    await sql.run(
        f"{_INSERT} SELECT :hash, server, puzzle, 0, at, awaits_recap FROM removals {theirs}",
        values,
    )
    struck = await sql.run(
        f"SELECT server, puzzle, message, plain_name FROM struck {theirs}", values
    )
    await sql.many(
        f"{_INSERT} VALUES (?, ?, ?, ?, NULL, NULL)",
        (
            (digest_of(server, name) if name else digest_of(player), server, puzzle, message)
            for server, puzzle, message, name in struck
        ),
    )


async def keep_for_name(sql: Sql, server: int, name: str) -> None:
    """Call this before the rows under a plain name are deleted."""
    await sql.run(
        f"{_INSERT} SELECT ?, server, puzzle, message, NULL, NULL FROM struck "
        "WHERE server = ? AND plain_name = ?",
        (digest_of(server, name), server, name),
    )


async def reapply_to_player(sql: Sql, player: int) -> None:
    """Put back the removals of someone who has rejoined."""
    values = {"player": player, "hash": digest_of(player)}
    await sql.run(
        "INSERT OR IGNORE INTO removals (server, puzzle, player, at, awaits_recap) "
        "SELECT server, puzzle, :player, at, awaits_recap FROM hashed_removals "
        "WHERE hash = :hash AND message = 0",
        values,
    )
    await sql.run(
        f"{_STRIKE} SELECT server, message, :player, puzzle, '' FROM hashed_removals "
        "WHERE hash = :hash AND message <> 0",
        values,
    )
    await sql.run("DELETE FROM hashed_removals WHERE hash = :hash", values)


async def reapply_to_names(sql: Sql, server: int, names: Collection[str]) -> None:
    """Put back the removals of any scores under these plain names that are stored again."""
    if names:
        await sql.run(
            f"{_STRIKE} SELECT results.server, results.message, player, results.puzzle, plain_name "
            "FROM json_each(?) AS names CROSS JOIN hashed_removals AS kept ON hash = names.key "
            "CROSS JOIN results INDEXED BY results_by_message "
            "ON (results.server, results.message, plain_name) "
            "= (kept.server, kept.message, names.value) "
            "WHERE source IN ('recap', 'card') OR results.puzzle = kept.puzzle",
            (json.dumps({digest_of(server, name): name for name in names}, ensure_ascii=False),),
        )
