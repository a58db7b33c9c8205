"""Checking, backing up and restoring a database."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from bot.core import own_copies
from bot.core.database_files import (
    APPLICATION_ID,
    SIDE_FILES,
    copy_database,
    draft_beside,
    file_errors,
    is_in_use,
    make_folder,
    set_aside,
    sole_use,
)
from bot.core.errors import StoreError
from bot.core.migrate import check_sound, format_of, migrate, pending_migrations
from bot.core.sql import Sql, connect
from bot.features.backups.store import KeptByRestore, keep_newer_state, progress

WHICH_DATABASE = "Check that WORDPAR_DB names the bot's database."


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
    """Copy a database, which may be in use. Only an earlier backup of it is ever overwritten."""
    await inspect(database)  # a damaged file must not replace a good backup
    async with connect(database, "query_only = ON") as sql:
        servers = await progress(sql)
    if not servers:
        raise StoreError(f"{database} holds no server, so it was not backed up. {WHICH_DATABASE}")
    make_folder(target)
    _refuse_same_file(database, target)
    _refuse_working_file(database, target)
    if await asyncio.to_thread(lambda: target.exists() and target.stat().st_size):
        await _require_earlier_backup(target, database, servers)
    await asyncio.to_thread(_copy_out, database, target)


async def restore(backup: Path, database: Path, now: datetime) -> Restored:
    """Put a backup in the database's place, keeping from that what must not be undone."""
    await inspect(backup)
    make_folder(database)
    _refuse_same_file(database, backup)
    with sole_use(database), draft_beside(database) as draft:
        await asyncio.to_thread(copy_database, backup, draft)
        carried = await _carry_over(database, draft)
        replaced = set_aside(database, _unused_name(database, now))
        await asyncio.to_thread(draft.replace, database)
    return Restored(replaced, carried)


def _refuse_working_file(database: Path, target: Path) -> None:
    with file_errors(target):
        if is_in_use(target):
            raise StoreError(f"{target} is a running bot's database. Name another file.")
    is_side_file = target.name.endswith((*SIDE_FILES, ".lock"))
    is_beside = target.parent.samefile(database.parent)
    if is_side_file or (is_beside and own_copies.is_copy_name(database, target.name)):
        raise StoreError(f"Wordpar uses names like {target.name} itself. Name another file.")


async def _require_earlier_backup(target: Path, database: Path, servers: dict[int, float]) -> None:
    try:
        await inspect(target)
    except StoreError:
        raise StoreError(f"{target} exists and is not a backup. Name another file.") from None
    async with connect(target, "query_only = ON") as sql:
        has_run = await sql.value("PRAGMA journal_mode") == "wal"  # which no backup is
        theirs = await progress(sql)
    shared = servers.keys() & theirs.keys()
    if has_run:
        fault = "is a bot's database, not a backup"
    elif not shared:
        fault = f"shares no server with {database}, so it is not a backup of it"
    elif max(theirs[server] for server in shared) > max(servers[server] for server in shared):
        fault = f"is newer than {database}"
    else:
        return
    raise StoreError(f"{target} {fault}. {WHICH_DATABASE} If it does, name another file.")


def _copy_out(database: Path, target: Path) -> None:
    with draft_beside(target) as draft:
        pointer = own_copies.point_to(draft, database)
        try:
            copy_database(database, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                pointer.unlink()


def _unused_name(database: Path, now: datetime) -> Path:
    aside = database.with_name(f"{database.name}.replaced-{now:{own_copies.STAMP}}")
    return _unused_name(database, now + timedelta(seconds=1)) if aside.exists() else aside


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
    if database.exists() and other.exists() and database.samefile(other):
        raise StoreError(f"{other} is the database itself. Name another file.")
