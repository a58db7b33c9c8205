"""The open database: one queue for all writes, and readers for short and for long queries."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

from bot.core import opt_outs
from bot.core.database_files import make_folder, make_private, sole_use
from bot.core.errors import StoreError
from bot.core.migrate import check_sound, migrate, pending_migrations
from bot.core.sql import Connection, Readers, Sql, Threaded, Value, Work, connect

WRITE_PATIENCE = 15  # seconds in the queue, which bounds its length
READERS = 3  # of each kind, so that a large server's query does not hold up a small one's
DURABLE = ("synchronous = FULL", "fullfsync = ON", "secure_delete = ON")  # macOS needs the second
READING = ("query_only = ON", "cache_size = -500")  # KiB; every commit empties that cache anyway


class _Write(Threaded):
    """The writer, as one write sees it. Its savepoint shares the trip of its first statement."""

    def __init__(self, writer: Connection) -> None:
        self._writer, self.has_savepoint = writer, False

    async def do(self, work: Work[Value]) -> Value:
        async def after_a_savepoint(sql: Sql) -> Value:
            await sql.run("SAVEPOINT write")
            return await work(sql)

        is_first, self.has_savepoint = not self.has_savepoint, True
        return await self._writer.do(after_a_savepoint if is_first else work)


class Database:
    """Writes run one at a time, first in, first out.

    Each commit flushes the disk, so the writes that are waiting share one transaction, the batch.
    Each has a savepoint in it, so that one which is refused undoes only itself.
    """

    def __init__(self, path: Path, writer: Connection, reader: Sql, scanner: Sql) -> None:
        self.path = path
        self.reader = reader
        self.scanner = scanner  # for long queries, so that they never hold up a short one
        self.waiting = 0  # writes in the queue
        self._writer = writer
        self._queue = asyncio.Lock()  # which is first come, first served
        self._batch: list[asyncio.Future[Exception | None]] = []  # for each write, how it ends
        self._batch_begun = asyncio.Event()
        self._last_failure: Exception | None = None

    @asynccontextmanager
    async def write(self, *, player: int | None = None) -> AsyncIterator[Sql]:
        """All or nothing, and on disk when the block ends. Await only SQL inside it.

        A write takes its place in the queue on entry, so enter before awaiting anything else, and
        read inside it whatever the write depends on. Name the `player` whose own game or review it
        stores, so that work from before they asked to be forgotten is refused. They may still play
        afterwards, so for a result or a name ask `opt_outs.stopped` instead.
        """
        committed = asyncio.get_running_loop().create_future()
        async with self._turn():
            await self._join_batch(committed)
            sql = _Write(self._writer)
            try:
                if player is not None:
                    await opt_outs.check(sql, player, playing=True)
                yield sql
            except StoreError as error:  # SQLite may have ended the transaction by itself
                await self._abandon_batch(error)
                raise
            except BaseException:
                if sql.has_savepoint:
                    await self._run_or_abandon("ROLLBACK TO write")
                raise
        if failure := await committed:
            raise failure

    async def scrub(self) -> bool:
        """Rewrite the file and empty its log, so that no deleted byte is left. False if busy."""
        async with self._turn():
            await self._commit_batch()
            await self._writer.run("VACUUM")
            return not await self._writer.value("PRAGMA wal_checkpoint(TRUNCATE)")

    async def commit_batches(self) -> None:
        """Queue up behind the writes that are waiting when a batch begins, and commit them all."""
        while await self._batch_begun.wait():
            self._batch_begun.clear()
            async with self._queue:
                with suppress(Exception):  # each write of the batch raises it
                    await self._commit_batch()

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """If the file fails, so does all that is waiting. Later writes then never go first."""
        earlier_failure = self._last_failure
        self.waiting += 1
        try:
            async with asyncio.timeout(WRITE_PATIENCE):
                await self._queue.acquire()
        except TimeoutError:
            raise StoreError(f"The database {self.path} is not keeping up with writes.") from None
        finally:
            self.waiting -= 1
        try:
            if self._last_failure and self._last_failure is not earlier_failure:
                raise StoreError(str(self._last_failure))
            yield
        finally:
            self._queue.release()

    async def _join_batch(self, committed: asyncio.Future[Exception | None]) -> None:
        # Before any await: aiosqlite runs a statement even if its caller is cancelled meanwhile.
        self._batch.append(committed)
        if len(self._batch) == 1:
            self._batch_begun.set()
            await self._run_or_abandon("BEGIN IMMEDIATE")

    async def _commit_batch(self) -> None:
        if self._batch:
            await self._run_or_abandon("COMMIT")
            self._end_batch(None)

    async def _run_or_abandon(self, statement: str) -> None:
        try:
            await self._writer.run(statement)
        except Exception as error:
            await self._abandon_batch(error)
            raise

    async def _abandon_batch(self, failure: Exception) -> None:
        self._last_failure = failure
        self._end_batch(failure)
        await self._writer.rollback()

    def _end_batch(self, failure: Exception | None) -> None:
        for committed in self._batch:
            if not committed.cancelled():
                committed.set_result(failure)
        self._batch = []


@asynccontextmanager
async def open_database(path: Path, *, as_bot: bool = False) -> AsyncIterator[Database]:
    """Open the file, creating or migrating it. Only one bot may have it, and checks all of it."""
    make_folder(path)
    make_private(path)
    async with AsyncExitStack() as stack:
        if as_bot:
            stack.enter_context(sole_use(path))
        writer = await stack.enter_async_context(connect(path, *DURABLE, autocommit=False))
        pending = await pending_migrations(writer, path)
        if as_bot:
            await check_sound(writer, path)
        if pending:
            async with AsyncExitStack() as migrating:
                if not as_bot:
                    migrating.enter_context(sole_use(path))
                await migrate(writer, path)
        await writer.run("PRAGMA journal_mode = WAL")
        await writer.run("PRAGMA foreign_keys = ON")  # after migrating, or a rebuild would cascade
        readers = [
            await stack.enter_async_context(connect(path, *READING)) for _ in range(2 * READERS)
        ]
        db = Database(path, writer, Readers(readers[::2]), Readers(readers[1::2]))
        stack.callback(asyncio.create_task(db.commit_batches()).cancel)
        yield db
