"""Who an admin has erased from a server, and up to when. What they post later counts as usual."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from bot.core.opt_outs import digest_of
from bot.core.sql import Sql

Who = int | str  # a person's id, or a plain name
Score = TypeVar("Score")


class Erasure(NamedTuple):
    """How far an erasure reaches."""

    last_message: int  # for messages: the Discord id of the admin's request
    last_puzzle: int  # for the app's recaps and for files, which tell of earlier days


async def add(sql: Sql, server: int, erased: Iterable[Who], erasure: Erasure) -> None:
    await sql.many(
        "INSERT OR REPLACE INTO erasures (server, hash, last_message, last_puzzle) "
        "VALUES (?, ?, ?, ?)",
        ((server, digest_of(server, who), *erasure) for who in erased),
    )


async def among(sql: Sql, server: int, candidates: Iterable[Who]) -> dict[Who, Erasure]:
    """Those of these people and names that have been erased from a server."""
    hashes = {digest_of(server, who): who for who in candidates}
    rows = await sql.run(
        "SELECT hash, last_message, last_puzzle FROM erasures "
        "WHERE server = ? AND hash IN (SELECT value FROM json_each(?))",
        (server, json.dumps(list(hashes))),
    )
    return {hashes[found]: Erasure(*reach) for found, *reach in rows}


async def not_erased(
    sql: Sql, server: int, who: Who, by_puzzle: Mapping[int, Score]
) -> Mapping[int, Score]:
    """Those of someone's scores in a file that no erasure reaches."""
    if not (erasure := (await among(sql, server, [who])).get(who)):
        return by_puzzle
    return {puzzle: score for puzzle, score in by_puzzle.items() if puzzle > erasure.last_puzzle}


async def every(sql: Sql) -> set[tuple[str, int]]:
    """Each erasure's hash and last message. A file of an older format has none."""
    if not await sql.run("SELECT 1 FROM sqlite_schema WHERE name = 'erasures'"):
        return set()
    return set(await sql.run("SELECT hash, last_message FROM erasures"))
