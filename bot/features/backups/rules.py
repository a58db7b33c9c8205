"""Checking, backing up and restoring a database."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from bot.core.database_files import copy_database, draft_beside, make_folder, set_aside, sole_use
from bot.core.errors import StoreError
from bot.core.migrate import APPLICATION_ID, check_sound, format_of, migrate, pending_migrations
from bot.core.sql import Sql, connect
from bot.features.backups.store import KeptByRestore, keep_newer_state


@dataclass(frozen=True)
class Restored:
    """What a restore did with the file that it replaced."""

    replaced: Path | None  # where the file that was there now is
    carried: KeptByRestore | None  # None if there was no such file, or it could not be read at all


async def inspect(path: Path) -> int:
    """The format of a sound Wordpar database, which is left as it is."""
    if not await asyncio.to_thread(path.is_file):
        raise StoreError(f"There is no database at {path}. Name the file itself.")
    async with connect(path, "query_only = ON") as sql:
        version = await format_of(sql, path)
        await check_sound(sql, path)
    if not version:
        raise StoreError(f"{path} is empty: Wordpar has never stored anything in it.")
    return version


async def back_up(database: Path, target: Path) -> None:
    """Copy a database, which may be in use. Only an earlier backup is ever overwritten."""
    await inspect(database)  # a damaged file must not replace a good backup
    make_folder(target)
    if await asyncio.to_thread(lambda: target.exists() and target.stat().st_size):
        _refuse_same_file(database, target)
        try:
            await inspect(target)
        except StoreError:
            raise StoreError(f"{target} exists and is not a backup. Name another file.") from None
    await asyncio.to_thread(copy_database, database, target)


async def restore(backup: Path, database: Path, now: datetime) -> Restored:
    """Put a backup in the database's place, keeping from that what must not be undone."""
    await inspect(backup)
    make_folder(database)
    _refuse_same_file(database, backup)
    with sole_use(database), draft_beside(database) as draft:
        await asyncio.to_thread(copy_database, backup, draft)
        carried = await _carry_over(database, draft)
        replaced = set_aside(database, f"replaced-{now:%Y%m%d-%H%M%S}")
        await asyncio.to_thread(draft.replace, database)
    return Restored(replaced, carried)


async def _carry_over(database: Path, draft: Path) -> KeptByRestore | None:
    if not await _is_ours(database):
        return None
    async with _in_todays_format(database) as replaced, connect(draft) as restored:
        await migrate(restored, draft)
        await restored.run("BEGIN")
        carried = await keep_newer_state(replaced, restored)
        await restored.commit()
        await restored.run("VACUUM")  # so that no byte of the forgotten is left
    return carried


@asynccontextmanager
async def _in_todays_format(database: Path) -> AsyncIterator[Sql]:
    """The file that is being replaced, or a migrated copy if it is older and sound enough."""
    with draft_beside(database) as copy:
        async with connect(database, "query_only = ON") as original:
            try:
                if await pending_migrations(original, database):
                    await asyncio.to_thread(copy_database, database, copy)
                    async with connect(copy) as sql:
                        await migrate(sql, copy)
                    database = copy
            except StoreError:
                pass  # what can still be read of it is read as it is
        async with connect(database, "query_only = ON") as sql:
            yield sql


async def _is_ours(database: Path) -> bool:
    with suppress(StoreError):
        if await asyncio.to_thread(database.is_file):
            async with connect(database, "query_only = ON") as sql:
                await sql.run("SELECT count(*) FROM sqlite_schema")
                return bool(await sql.value("PRAGMA application_id") == APPLICATION_ID)
    return False


def _refuse_same_file(database: Path, other: Path) -> None:
    if database.exists() and database.samefile(other):
        raise StoreError(f"{other} is the database itself. Name another file.")
