"""People who have asked to be forgotten, and the guard that keeps them out of the database.

Someone who has opted out may still play, but no result or name of theirs is stored. Nor is
anything at all from work that was begun before they asked, such as a review that was being
computed. Writes about people ask the guard inside their transaction, so nothing slips in between.
"""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from weakref import WeakSet

from bot.core.errors import OptedOutError
from bot.core.sql import Sql


class Work:
    """The handling of one command, event or run of a job, with any tasks that it starts."""

    def __init__(self) -> None:
        self.asked: set[int] = set()  # who has asked to be forgotten since it began
        self.erased: set[int] = set()  # whose data has gone since it began


_current_work: ContextVar[Work] = ContextVar("work")
_work_under_way: WeakSet[Work] = WeakSet()


def begin_work() -> None:
    """Mark the beginning of this task's work. `bot.chat` does so for every cog."""
    _current_work.set(work := Work())
    _work_under_way.add(work)


@contextmanager
def stopping_work_for(player: int) -> Iterator[None]:
    """Put this around the write that erases a person's data."""
    for work in _work_under_way:
        work.asked.add(player)
    yield
    _note_erased(player)  # again, for work that began while readers still saw the rows


async def stopped(sql: Sql, players: Iterable[int], *, playing: bool = False) -> set[int]:
    """The guard: those of these people about whom the current work must store nothing.

    `playing` is for games and reviews, which stay open to someone who has opted out. They build on
    rows that were read earlier, so they are stopped if those rows have been erased since.
    """
    players, work = set(players), _current_work.get(Work())
    others = work.erased if playing else await listed(sql, players)
    return players & (work.asked | others)


async def check(sql: Sql, player: int, *, playing: bool = False) -> None:
    """Refuse a person's own request, if the guard stops it."""
    if await stopped(sql, [player], playing=playing):
        raise OptedOutError(
            "Your data was deleted while that was under way, so it was not kept. Try it again."
            if playing
            else "You asked Wordpar to forget you. Use `/privacy rejoin` first."
        )


async def add(sql: Sql, player: int) -> None:
    query = "INSERT OR IGNORE INTO opt_outs (hash, owner) VALUES (?1, ?1)"
    await sql.run(query, (digest_of(player),))
    _note_erased(player)  # already, for the writes that share this one's commit


async def rejoin(sql: Sql, player: int) -> bool:
    """End a person's opt-out, and that of their names. False if they had none."""
    query = "DELETE FROM opt_outs WHERE owner = ? RETURNING 1"
    return bool(await sql.run(query, (digest_of(player),)))


async def listed(sql: Sql, players: Iterable[int]) -> set[int]:
    """Those of these people who have opted out, and not rejoined."""
    digests = {digest_of(player): player for player in players}
    return {digests[found] for found in await known_digests(sql, digests)}


async def known_digests(sql: Sql, digests: Collection[str]) -> list[str]:
    if not digests:
        return []
    return await sql.column(
        "SELECT hash FROM opt_outs WHERE hash IN (SELECT value FROM json_each(?))",
        (json.dumps(list(digests)),),
    )


def digest_of(*parts: int | str) -> str:
    """What is stored in place of a person's id, or of a server's id and a name there."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def _note_erased(player: int) -> None:
    for work in _work_under_way:
        work.erased.add(player)
