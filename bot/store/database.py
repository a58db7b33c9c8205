"""The open database: one writer behind a lock, and two readers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from bot.errors import StoreError
from bot.store.files import make_folder, sole_use
from bot.store.migrate import check_sound, migrate, pending_migrations
from bot.store.sql import Sql, connect

WRITE_PATIENCE = 15  # seconds in line for the writer, which bounds the line


class Database:
    def __init__(self, path: Path, writer: Sql, reader: Sql, scanner: Sql) -> None:
        self.path = path
        self.reader = reader
        self.scanner = scanner  # for long queries, so that they never hold up a short one
        self._writer = writer
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Sql]:
        """A transaction, on disk when the block ends. Await only SQL inside it."""
        async with self._turn():
            try:
                await self._writer.run("BEGIN IMMEDIATE")  # a cancelled BEGIN may still have run
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    async def scrub(self) -> bool:
        """Rewrite the file and empty its log, so that no deleted byte is left. False if busy."""
        async with self._turn():
            await self._writer.run("VACUUM")
            return not await self._writer.value("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(WRITE_PATIENCE):
                await self._lock.acquire()
        except TimeoutError:
            raise StoreError(f"The database {self.path} is not keeping up with writes.") from None
        try:
            yield
        finally:
            self._lock.release()


@asynccontextmanager
async def open_database(path: Path, *, as_bot: bool = False) -> AsyncIterator[Database]:
    """Open the file, creating or migrating it. Only one bot may have it, and checks all of it."""
    make_folder(path)
    async with AsyncExitStack() as stack:
        if as_bot:
            stack.enter_context(sole_use(path))
        writer = await stack.enter_async_context(
            connect(path, "synchronous = FULL", "secure_delete = ON")
        )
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
        reader = await stack.enter_async_context(connect(path, "query_only = ON"))
        scanner = await stack.enter_async_context(connect(path, "query_only = ON"))
        yield Database(path, writer, reader, scanner)
