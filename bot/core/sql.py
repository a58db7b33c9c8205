"""Connections, with SQLite's failures put into words."""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Coroutine, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import aiosqlite

from bot.core.errors import StoreError

BUSY_SECONDS = 5
DAMAGED = "it is damaged or is not a Wordpar database; use `wordpar restore` with a sound backup"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has locked it; try again in a moment",
    sqlite3.SQLITE_LOCKED: "another program has locked it; try again in a moment",
    sqlite3.SQLITE_FULL: "the disk is full; free some space on it",
    sqlite3.SQLITE_IOERR: "the disk gave an error or is full; check it",
    sqlite3.SQLITE_READONLY: "it is read-only; let Wordpar write to the file and its folder",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; check the path and its permissions",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}

Values = Sequence[object] | Mapping[str, object]


class Sql(ABC):
    """What a query needs of a connection."""

    @abstractmethod
    async def run(self, query: str, values: Values = ()) -> list[Any]:
        """All the rows that a statement returns."""

    @abstractmethod
    async def many(self, query: str, rows: Iterable[Values]) -> None:
        """Run a statement once for each row of values."""

    async def column(self, query: str, values: Values = ()) -> list[Any]:
        return [row[0] for row in await self.run(query, values)]

    async def value(self, query: str, values: Values = ()) -> Any:
        """The first value of the first row, or None."""
        return next(iter(await self.column(query, values)), None)


class Connection(Sql):
    """Every call is one trip to the connection's thread, so tasks can share a reader."""

    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        self._connection, self._path = connection, path

    async def run(self, query: str, values: Values = ()) -> list[Any]:
        with explained(self._path):
            return list(await self._connection.execute_fetchall(query, values))

    async def many(self, query: str, rows: Iterable[Values]) -> None:
        if rows := list(rows):
            with explained(self._path):
                await self._connection.executemany(query, rows)

    async def script(self, text: str) -> None:
        with explained(self._path):
            await self._connection.executescript(text)

    async def commit(self) -> None:
        with explained(self._path):
            await self._connection.commit()

    async def rollback(self) -> None:
        with explained(self._path):
            await self._connection.rollback()


class Pipeline(Sql):
    """A connection that does not wait for the statements which return nothing.

    Each wait is a round trip to the connection's thread, and those set the pace of the one writer.
    Statements still run in order. A failure is raised by the next query, or else by `finish`.
    """

    # Should a failure end the transaction, the statements behind it must not commit by themselves.
    # These cannot: sqlite3 begins a new transaction for any of them that changes something.
    SAFE_BEHIND_A_FAILURE = ("SELECT", "INSERT", "UPDATE", "DELETE")

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._sent: list[asyncio.Task[Any]] = []

    async def run(self, query: str, values: Values = ()) -> list[Any]:
        await self._finish_unless_safe(query)
        try:
            return await self._connection.run(query, values)
        finally:
            await self.finish()

    async def many(self, query: str, rows: Iterable[Values]) -> None:
        if rows := list(rows):
            await self._finish_unless_safe(query)
            await self.send(self._connection.many(query, rows))

    async def send(self, statement: Coroutine[Any, Any, Any]) -> None:
        self._sent.append(asyncio.create_task(statement))
        await asyncio.sleep(0)  # in which it takes its place in the connection's line

    async def finish(self) -> None:
        """Wait for all that has been sent, and raise the first failure."""
        if under_way := [task for task in self._sent if not task.done()]:
            await asyncio.wait(under_way)
        sent, self._sent = self._sent, []
        for failure in list(filter(None, (task.exception() for task in sent))):
            raise failure

    async def _finish_unless_safe(self, query: str) -> None:
        if not query.lstrip().startswith(self.SAFE_BEHIND_A_FAILURE):
            await self.finish()


class Readers(Sql):
    """Several connections, of which each query takes the least busy."""

    def __init__(self, members: Iterable[Sql]) -> None:
        self._queries = dict.fromkeys(members, 0)

    async def run(self, query: str, values: Values = ()) -> list[Any]:
        with self._least_busy() as member:
            return await member.run(query, values)

    async def many(self, query: str, rows: Iterable[Values]) -> None:
        with self._least_busy() as member:
            await member.many(query, rows)

    @contextmanager
    def _least_busy(self) -> Iterator[Sql]:
        member = min(self._queries, key=self._queries.__getitem__)
        self._queries[member] += 1
        try:
            yield member
        finally:
            self._queries[member] -= 1


@asynccontextmanager
async def connect(path: Path, *pragmas: str, autocommit: bool = True) -> AsyncIterator[Connection]:
    """A connection that is always closed, since an open one would hang the exit."""
    check_version()
    with explained(path):
        connection = await aiosqlite.connect(
            path, isolation_level=None if autocommit else "IMMEDIATE", timeout=BUSY_SECONDS
        )
    try:
        sql = Connection(connection, path)
        for pragma in pragmas:
            await sql.run(f"PRAGMA {pragma}")
        yield sql
    finally:
        await connection.close()


def check_version() -> None:
    if sqlite3.sqlite_version_info < (3, 38):
        raise StoreError(
            f"Wordpar needs SQLite 3.38 or newer, and this Python has {sqlite3.sqlite_version}. "
            "Use a newer system, or a Python from python.org or conda-forge."
        )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the failures that an operator can mend into StoreError. The rest are bugs."""
    try:
        yield
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise
        raise StoreError(f"The database {path} cannot be used: {cause}.") from error


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
