"""Connections, with SQLite's failures put into words."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import (
    AsyncIterator,
    Callable,
    Coroutine,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import asynccontextmanager, closing, contextmanager
from contextvars import copy_context
from datetime import UTC, datetime
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar, cast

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

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
Values = Sequence[object] | Mapping[str, object]
Work = Callable[["Sql"], Coroutine[Any, Any, Value]]


class Sql(ABC):
    """What a query needs of a connection."""

    @abstractmethod
    async def run(self, query: str, values: Values = ()) -> list[Any]:
        """All the rows that a statement returns."""

    @abstractmethod
    async def many(self, query: str, rows: Iterable[Values]) -> None:
        """Run a statement once for each row of values."""

    async def do(self, work: Work[Value]) -> Value:
        """Run a function that awaits only SQL. See `in_one_trip`."""
        return await work(self)

    async def column(self, query: str, values: Values = ()) -> list[Any]:
        return [row[0] for row in await self.run(query, values)]

    async def value(self, query: str, values: Values = ()) -> Any:
        """The first value of the first row, or None."""
        return next(iter(await self.column(query, values)), None)


def in_one_trip(
    work: Callable[Concatenate[Sql, Arguments], Coroutine[Any, Any, Value]],
) -> Callable[Concatenate[Sql, Arguments], Coroutine[Any, Any, Value]]:
    """Have a function of many statements run whole in its connection's thread.

    A trip to that thread and back takes longer than most statements, and those trips set the pace
    of the one writer. The function must await nothing but SQL, and use no cache of a service.
    """

    @wraps(work)
    async def run(sql: Sql, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        return await sql.do(lambda direct: work(direct, *args, **kwargs))

    return run


class _Direct(Sql):
    """A connection as its own thread sees it, where a statement has nothing to wait for."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    async def run(self, query: str, values: Values = ()) -> list[Any]:
        return self._connection.execute(query, values).fetchall()

    async def many(self, query: str, rows: Iterable[Values]) -> None:
        if rows := list(rows):
            self._connection.executemany(query, rows)

    def finish(self, work: Work[Value]) -> Value:
        with closing(work(self)) as steps:
            try:
                steps.send(None)
            except StopIteration as end:
                return cast(Value, end.value)
        raise RuntimeError("Work that runs in one trip awaited something other than SQL.")


class _Thread(aiosqlite.Connection):
    """aiosqlite's connection, whose thread also takes a whole piece of work."""

    async def do(self, work: Work[Value]) -> Value:
        finish = _Direct(self._conn).finish
        return cast(Value, await self._execute(copy_context().run, finish, work))  # type: ignore[no-untyped-call]


class Threaded(Sql):
    """A connection as the event loop sees it, where a statement is a piece of work like any."""

    @abstractmethod
    async def do(self, work: Work[Value]) -> Value:
        """Run `work` in the connection's thread."""

    async def run(self, query: str, values: Values = ()) -> list[Any]:
        return await self.do(lambda sql: sql.run(query, values))

    async def many(self, query: str, rows: Iterable[Values]) -> None:
        if listed := list(rows):
            await self.do(lambda sql: sql.many(query, listed))


class Connection(Threaded):
    """Every call is one trip to the connection's thread, so tasks can share a reader."""

    def __init__(self, connection: _Thread, path: Path) -> None:
        self._connection, self._path = connection, path

    async def do(self, work: Work[Value]) -> Value:
        with explained(self._path):
            return await self._connection.do(work)

    async def script(self, text: str) -> None:
        with explained(self._path):
            await self._connection.executescript(text)

    async def commit(self) -> None:
        with explained(self._path):
            await self._connection.commit()

    async def rollback(self) -> None:
        with explained(self._path):
            await self._connection.rollback()


class Readers(Threaded):
    """Several connections, of which each query takes the least busy."""

    def __init__(self, members: Iterable[Sql]) -> None:
        self._queries = dict.fromkeys(members, 0)

    async def do(self, work: Work[Value]) -> Value:
        with self._least_busy() as member:
            return await member.do(work)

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
    isolation: Literal["IMMEDIATE"] | None = None if autocommit else "IMMEDIATE"
    connection = _Thread(
        lambda: sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=isolation),
        iter_chunk_size=1,
    )
    with explained(path):
        await connection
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
