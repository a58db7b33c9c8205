"""Checking, backing up and restoring a database."""

import asyncio
from datetime import datetime
from pathlib import Path

from bot.errors import StoreError
from bot.store.files import copy_database, make_folder, set_aside, sole_use
from bot.store.migrate import check_sound, format_of
from bot.store.sql import connect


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


async def restore(backup: Path, database: Path, now: datetime) -> Path | None:
    """Put a backup in the database's place, and return where the file it replaced now is."""
    await inspect(backup)
    make_folder(database)
    _refuse_same_file(database, backup)
    with sole_use(database):
        draft = database.with_name(f"{database.name}.restoring")
        await asyncio.to_thread(copy_database, backup, draft)
        replaced = set_aside(database, f"replaced-{now:%Y%m%d-%H%M%S}")
        await asyncio.to_thread(draft.replace, database)
    return replaced


def _refuse_same_file(database: Path, other: Path) -> None:
    if database.exists() and database.samefile(other):
        raise StoreError(f"{other} is the database itself. Name another file.")
