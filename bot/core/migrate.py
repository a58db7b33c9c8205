"""Bringing a file up to today's format, and refusing one that is not ours."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.core.database_files import APPLICATION_ID, copy_database
from bot.core.errors import StoreError
from bot.core.sql import DAMAGED, Connection, Sql, connect

log = logging.getLogger(__name__)


def migrations() -> list[Path]:
    """The numbered scripts: inside the package once installed, and else beside it."""
    inside = Path(__file__).parent.parent / "migrations"
    folder = inside if inside.is_dir() else inside.parent.parent / "migrations"
    return sorted(folder.glob("[0-9]*.sql"))


async def format_of(sql: Sql, path: Path) -> int:
    """How many migrations the file has had; 0 for an empty one."""
    version: int = await sql.value("PRAGMA user_version")
    ours = await sql.value("PRAGMA application_id") == APPLICATION_ID
    if not ours and (version or await sql.value("SELECT count(*) FROM sqlite_schema")):
        raise StoreError(f"{path} is another program's database. Name a different file.")
    if version > len(migrations()):
        raise StoreError(
            f"The database {path} was written by a newer Wordpar (format {version}; this one "
            f"reads up to {len(migrations())}). Upgrade Wordpar, or restore an older backup."
        )
    return version


async def pending_migrations(sql: Sql, path: Path) -> list[Path]:
    return migrations()[await format_of(sql, path) :]


async def check_sound(sql: Sql, path: Path) -> None:
    if await sql.value("PRAGMA quick_check(1)") != "ok":
        raise StoreError(f"The database {path} cannot be used: {DAMAGED}.")


async def migrate(sql: Connection, path: Path) -> None:
    """Apply all the missing scripts or none, after making one copy of the file as it was."""
    version, newest = await format_of(sql, path), len(migrations())
    if version == newest:
        return
    if version:
        backup = path.with_name(f"{path.name}.format-{version}")
        await asyncio.to_thread(copy_database, path, backup)
        log.info("Upgrading the database to format %d. %s is kept for 30 days.", newest, backup)
    scripts = "\n;".join(script.read_text(encoding="utf-8") for script in migrations()[version:])
    try:
        # executescript commits whatever is open, so the transaction has to begin inside it.
        await sql.script(
            f"BEGIN IMMEDIATE; {scripts}\n;"
            f"PRAGMA user_version = {newest}; PRAGMA application_id = {APPLICATION_ID};"
        )
        if await sql.run("PRAGMA foreign_key_check"):
            raise StoreError(f"Format {newest} would break links in {path}, so it is unchanged.")
        await sql.commit()
    except BaseException:
        await sql.rollback()
        raise


@asynccontextmanager
async def read_only(path: Path) -> AsyncIterator[Sql | None]:
    """None if nothing is stored there yet. Queries have to suit every released format."""
    if not await asyncio.to_thread(path.is_file):
        yield None
        return
    async with connect(path, "query_only = ON") as sql:
        yield sql if await format_of(sql, path) else None
