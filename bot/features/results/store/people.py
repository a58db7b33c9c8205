"""Names: the one to show for each player, and who a plain name in a recap belongs to."""

import hashlib
import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from bot.core.models import Person
from bot.core.opt_outs import digest_of, known_digests
from bot.core.sql import Sql
from bot.features.results.store import hashed_removals

LIVE = 2**63 - 1  # the freshness of a name seen on a member; history lacks server nicknames
ACCOUNT, SHOWN, LINKED = range(3)  # how strongly a name is someone's
PLAYED_UNSEEN = 7 * 86_400  # seconds for which a namesake may have played before we first saw them


class Sighting(NamedTuple):
    """A person's names, as they were seen at some time."""

    person: Person
    at: datetime
    freshness: int


def placeholder_id(name: str) -> int:
    """The player id under which the scores of a name are kept while it is tied to nobody."""
    return -1 - int.from_bytes(hashlib.sha256(name.encode(errors="replace")).digest()[:7])


async def note_names(sql: Sql, server: int, sightings: Collection[Sighting]) -> set[str]:
    """Store people's names. Returns those that have scores which may now be someone else's."""
    if not sightings:
        return set()
    await sql.many(
        "INSERT INTO players (server, player, name, freshness) VALUES (?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET name = excluded.name, freshness = excluded.freshness "
        "WHERE excluded.freshness >= freshness "
        "AND (name, freshness) <> (excluded.name, excluded.freshness)",
        ((server, person.id, person.name, freshness) for person, _, freshness in sightings),
    )
    aliases = [
        (name, person.id, SHOWN if name == person.name else ACCOUNT, at.timestamp())
        for person, at, _ in sightings
        for name in person.names
        if person.id > 0
    ]
    changed = await sql.run(
        """
        INSERT INTO aliases (server, name, player, strength, seen_at)
        SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3 FROM json_each(?) WHERE true
        ON CONFLICT DO UPDATE
        SET strength = max(strength, excluded.strength), seen_at = min(seen_at, excluded.seen_at)
        WHERE excluded.strength > strength OR excluded.seen_at < seen_at
        RETURNING name, EXISTS (
            SELECT 1 FROM results INDEXED BY results_by_plain_name
            WHERE results.server = aliases.server AND plain_name = name AND plain_name <> ''
        )
        """,
        (server, json.dumps(aliases, ensure_ascii=False)),
    )
    return {name for name, has_scores in changed if has_scores}


async def without_nicknames(sql: Sql, server: int, most: int) -> list[int]:
    """The latest players who have been seen only in history."""
    return await sql.column(
        "SELECT player FROM players WHERE server = ? AND player > 0 AND freshness < ? "
        "ORDER BY freshness DESC LIMIT ?",
        (server, LIVE, most),
    )


async def names(sql: Sql, server: int, players: Iterable[int]) -> dict[int, str]:
    players = list(players)
    rows = await sql.run(
        "SELECT player, name FROM players "
        "WHERE server = ? AND player IN (SELECT value FROM json_each(?))",
        (server, json.dumps(players)),
    )
    return {player: f"Player {player % 10_000:04}" for player in players} | dict(rows)


async def stored_name(sql: Sql, server: int, player: int) -> str | None:
    query = "SELECT name FROM players WHERE server = ? AND player = ?"
    name: str | None = await sql.value(query, (server, player))
    return name


async def link(sql: Sql, server: int, name: str, player: int) -> None:
    await sql.run(
        "DELETE FROM aliases WHERE server = ? AND name = ? AND strength = ?", (server, name, LINKED)
    )
    await sql.run(
        "INSERT OR REPLACE INTO aliases (server, name, player, strength, seen_at) "
        "VALUES (?, ?, ?, ?, 0)",
        (server, name, player, LINKED),
    )


async def resolve(sql: Sql, server: int, names: Collection[str]) -> None:
    """Give the scores under each name to its only strongest bearer, if it has just one.

    A namesake who turns up later casts no doubt on old recaps. A player whom the same recap also
    mentions cannot be the one that it names.
    """
    owner = f"""(
        SELECT iif(count(*) = 1 AND min(player) > 0, min(player), :nobody) FROM bearers
        WHERE seen_at - {PLAYED_UNSEEN} <= max(named.posted_at, (SELECT min(seen_at) FROM bearers))
            AND NOT EXISTS (
                SELECT 1 FROM results
                WHERE (server, puzzle, player, message, plain_name)
                    = (:server, named.puzzle, bearers.player, named.message, '')
            )
    )"""
    await sql.many(
        f"""
        WITH bearers AS (
            SELECT player, seen_at FROM aliases WHERE server = :server AND name = :name
                AND strength = (
                    SELECT max(strength) FROM aliases WHERE server = :server AND name = :name
                )
        )
        UPDATE results AS named INDEXED BY results_by_plain_name SET player = {owner}
        WHERE server = :server AND plain_name = :name AND plain_name <> '' AND player <> {owner}
        """,
        ({"server": server, "name": name, "nobody": placeholder_id(name)} for name in names),
    )
    await hashed_removals.reapply_to_names(sql, server, names)


async def plain_names(sql: Sql, server: int) -> dict[str, bool]:
    """Each name that the Wordle app has used here, and whether it is still tied to nobody."""
    rows = await sql.run(
        "SELECT plain_name, min(player) < 0 FROM results INDEXED BY results_by_plain_name "
        "WHERE server = ? AND plain_name <> '' GROUP BY plain_name",
        (server,),
    )
    return {name: bool(loose) for name, loose in rows}


@dataclass(frozen=True)
class LooseName:
    """A plain name that has scores, and is tied to no member."""

    name: str
    placeholder: int
    games: int
    last_puzzle: int


async def loose_names(sql: Sql, server: int) -> list[LooseName]:
    """The most recently used first."""
    rows = await sql.run(
        "SELECT plain_name, player, count(DISTINCT puzzle), max(puzzle) AS last "
        "FROM results INDEXED BY results_by_plain_name "
        "WHERE server = ? AND plain_name <> '' AND player < 0 "
        "GROUP BY plain_name ORDER BY last DESC, plain_name",
        (server,),
    )
    return [LooseName(*row) for row in rows]


async def refuse_name(sql: Sql, server: int, name: str, owner: int) -> None:
    """Keep no scores under a forgotten person's name, unless it has someone's already."""
    await sql.run(
        "INSERT OR IGNORE INTO opt_outs (hash, owner) SELECT ?1, ?2 "
        "WHERE EXISTS (SELECT 1 FROM opt_outs WHERE hash = ?2) "  # they may have rejoined since
        "AND NOT EXISTS (SELECT 1 FROM results WHERE player = ?3 AND server = ?4)",
        (digest_of(server, name), digest_of(owner), placeholder_id(name), server),
    )


async def name_in_use(sql: Sql, server: int, name: str) -> bool:
    """Whether anyone who has not been forgotten goes by this name."""
    query = "SELECT 1 FROM aliases WHERE server = ? AND name = ? AND player > 0"
    return bool(await sql.run(query, (server, name)))


async def forgotten_names(sql: Sql, server: int, names: Iterable[str]) -> set[str]:
    hashes = {digest_of(server, name): name for name in names}
    refused = [hashes[found] for found in await known_digests(sql, hashes)]
    return {name for name in refused if not await name_in_use(sql, server, name)}
