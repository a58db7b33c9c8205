"""What a restore keeps from the file that it replaces, and what it has to report as lost.

That file may be of any format, or partly damaged, so each table is read by itself.
"""

from contextlib import suppress
from dataclasses import dataclass

from bot.core import notes
from bot.core.errors import StoreError
from bot.core.sql import Sql
from bot.features import all_tables, declarations
from bot.features.privacy import store as privacy_store

KEPT_TABLES = [table for table in all_tables() if table.kept_as]
KEPT_KINDS = tuple(dict.fromkeys(table.kept_as for table in KEPT_TABLES))
IRREPLACEABLE = {
    kind: query for feature in declarations() for kind, query in feature.irreplaceable.items()
}


@dataclass(frozen=True)
class KeptByRestore:
    """What a restore kept from the file that it replaced, and what it lost."""

    kept: tuple[str, ...]
    unreadable: tuple[str, ...]  # and so as they were in the backup
    lost: dict[str, int]  # how many of each kind are newer than the backup
    imports_back: int = 0  # of files, which had been undone since


async def keep_newer_state(replaced: Sql, restored: Sql) -> KeptByRestore:
    """`restored` has today's format."""
    later = await _continues(replaced, restored)
    unreadable = []
    with suppress(StoreError):  # first, or it would take the titles that they have won since
        await privacy_store.repeat_erasures(replaced, restored)
    for table in KEPT_TABLES:
        try:
            columns, rows = await _read(replaced, restored, table.name)
        except StoreError:
            unreadable.append(table.kept_as)
            continue
        if columns and later and table.revocable:
            await restored.run(f"DELETE FROM {table.name}")
        await restored.many(
            f"INSERT OR {'REPLACE' if later else 'IGNORE'} INTO {table.name} "
            f"({', '.join(columns)}) "
            f"VALUES ({', '.join('?' * len(columns))})",
            rows,
        )
    await _keep_ids_unique(replaced, restored)
    await privacy_store.forget_again(restored)
    await _keep_scrub_notes(replaced, restored)
    lost = {}
    for kind, query in IRREPLACEABLE.items():
        with suppress(StoreError):
            lost[kind] = len(set(await replaced.run(query)) - set(await restored.run(query)))
    return KeptByRestore(
        tuple(kind for kind in KEPT_KINDS if kind not in unreadable),
        tuple(dict.fromkeys(unreadable)),
        {kind: count for kind, count in lost.items() if count},
        await _imports_back(replaced, restored) if later else 0,
    )


async def _continues(replaced: Sql, restored: Sql) -> bool:
    """Whether the replaced file is a later state of the backup, and not an older or a new one."""
    query = "SELECT id, joined_at, read_until FROM servers WHERE read_until NOT NULL"
    backed_up = {(server, joined): read for server, joined, read in await restored.run(query)}
    with suppress(StoreError):
        return any(
            read >= backed_up[server, joined]
            for server, joined, read in await replaced.run(query)
            if (server, joined) in backed_up
        )
    return False


async def _keep_scrub_notes(replaced: Sql, restored: Sql) -> None:
    """An erasure that had not yet reached the copies is finished at the next start."""
    with suppress(StoreError):
        for key, value in (await privacy_store.scrub_notes(replaced)).items():
            await notes.put(restored, key, value)


async def progress(sql: Sql) -> dict[int, float]:
    """Each server in a file, and the time up to which it has been read."""
    return dict(await sql.run("SELECT id, coalesce(read_until, 0) FROM servers"))


async def _imports_back(replaced: Sql, restored: Sql) -> int:
    with suppress(StoreError):
        _, kept = await _read(replaced, restored, "file_imports")
        _, backed_up = await _read(restored, restored, "file_imports")
        return len(set(backed_up) - set(kept))
    return 0


async def _keep_ids_unique(replaced: Sql, restored: Sql) -> None:
    """Buttons carry the ids of lost games, reviews and imports, so no new row may get one."""
    query = "SELECT name, seq FROM sqlite_sequence"
    with suppress(StoreError):
        used = dict(sorted([*await replaced.run(query), *await restored.run(query)]))
        await restored.run("DELETE FROM sqlite_sequence")
        await restored.many("INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)", used.items())


async def _read(replaced: Sql, restored: Sql, table: str) -> tuple[list[str], list[tuple[object]]]:
    """A table's rows, in the columns that both files have. An older format may have none."""
    query = "SELECT name FROM pragma_table_info(?)"
    wanted = await restored.column(query, (table,))
    columns = [name for name in await replaced.column(query, (table,)) if name in wanted]
    rows = await replaced.run(f"SELECT {', '.join(columns)} FROM {table}") if columns else []
    return columns, rows
