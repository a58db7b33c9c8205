"""Names: the one to show for each player, and who a plain name in a recap belongs to."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping

from bot.models import Person
from bot.store.sql import Sql

LIVE = 2**63 - 1  # the freshness of a name seen live; history lacks server nicknames


def stand_in(name: str) -> int:
    """The player id under which the scores of a name are kept while it is tied to nobody."""
    return -1 - int.from_bytes(hashlib.sha256(name.encode(errors="replace")).digest()[:7])


async def see(sql: Sql, server: int, people: Mapping[Person, int]) -> None:
    """Note each person's name, with its freshness."""
    await sql.many(
        "INSERT INTO players VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE "
        "SET name = excluded.name, freshness = excluded.freshness "
        "WHERE excluded.freshness >= freshness "
        "AND (name, freshness) <> (excluded.name, excluded.freshness)",
        ((server, person.id, person.name, freshness) for person, freshness in people.items()),
    )
    await sql.many(
        "INSERT OR IGNORE INTO aliases (server, name, player) VALUES (?, ?, ?)",
        ((server, person.name, person.id) for person in people if person.id > 0),
    )


async def names(sql: Sql, server: int, players: Iterable[int]) -> dict[int, str]:
    players = list(players)
    rows = await sql.run(
        "SELECT player, name FROM players "
        "WHERE server = ? AND player IN (SELECT value FROM json_each(?))",
        (server, json.dumps(players)),
    )
    return {player: f"Player {player % 10_000:04}" for player in players} | dict(rows)


async def link(sql: Sql, server: int, name: str, player: int) -> None:
    await sql.run("DELETE FROM aliases WHERE server = ? AND name = ? AND linked", (server, name))
    await sql.run("INSERT OR REPLACE INTO aliases VALUES (?, ?, ?, 1)", (server, name, player))


async def linked(sql: Sql, server: int) -> set[str]:
    return set(await sql.column("SELECT name FROM aliases WHERE server = ? AND linked", (server,)))


async def resolve(sql: Sql, server: int, names: Collection[str]) -> None:
    """Give the scores under each name to the player it is linked to, or the only one who has it.

    A player whom the same recap also mentions cannot be the one that it names.
    """
    await sql.many(
        """
        UPDATE results INDEXED BY results_by_plain_name
        SET player = owner
        FROM (
            SELECT named.message AS recap, coalesce((
                SELECT player FROM aliases
                WHERE server = :server AND name = :name AND (linked OR NOT EXISTS (
                    SELECT 1 FROM aliases AS other
                    WHERE server = :server AND name = :name AND other.player <> aliases.player
                )) AND NOT EXISTS (
                    SELECT 1 FROM results
                    WHERE (server, puzzle, player, message, plain_name)
                        = (:server, named.puzzle, aliases.player, named.message, '')
                )
            ), :stand_in) AS owner
            FROM results AS named INDEXED BY results_by_plain_name
            WHERE server = :server AND plain_name = :name AND plain_name <> ''
        )
        WHERE server = :server AND plain_name = :name AND plain_name <> ''
            AND message = recap AND player <> owner
        """,
        ({"server": server, "name": name, "stand_in": stand_in(name)} for name in names),
    )


async def plain_names(sql: Sql, server: int) -> dict[str, bool]:
    """Each name that the Wordle app has used here, and whether it is still tied to nobody."""
    rows = await sql.run(
        "SELECT plain_name, min(player) < 0 FROM results INDEXED BY results_by_plain_name "
        "WHERE server = ? AND plain_name <> '' GROUP BY plain_name",
        (server,),
    )
    return {name: bool(loose) for name, loose in rows}
