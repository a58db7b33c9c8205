import asyncio
import sqlite3
from contextlib import closing, suppress

import pytest

from bot.core import migrate, notes
from bot.core.database import open_database
from bot.core.errors import StoreError
from bot.features.backups import rules as backups_rules


@pytest.fixture
async def path(tmp_path):
    async with open_database(path := tmp_path / "bot.db") as db, db.write() as sql:
        await notes.put(sql, "kept", "yes")
        await sql.run("INSERT INTO servers (id) VALUES (7)")
    return path


def query(path, text):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(text).fetchall()


def add_migration(monkeypatch, folder, text):
    (script := folder / "next.sql").write_text(text)
    scripts = [*migrate.migrations(), script]
    monkeypatch.setattr(migrate, "migrations", lambda: scripts)
    return len(scripts)


async def test_one_tasks_failure_takes_back_only_its_own_work(path):
    async def write(key):
        with suppress(ZeroDivisionError):
            async with db.write() as sql:
                await notes.put(sql, key, "yes")
                await asyncio.sleep(0.01)
                assert await notes.get(db.reader, key) is None
                assert 1 / int(key)

    async with open_database(path) as db:
        await asyncio.gather(write("1"), write("0"), write("2"))
    assert query(path, "SELECT key FROM notes") == [("1",), ("2",), ("kept",)]


async def test_a_task_cancelled_as_it_begins_leaves_no_transaction_open(path):
    async def write(key):
        async with db.write() as sql:
            await notes.put(sql, key, "yes")

    async with open_database(path) as db:
        task = asyncio.create_task(write("cancelled"))
        await asyncio.sleep(0)
        task.cancel()
        await write("next")
    assert query(path, "SELECT key FROM notes") == [("kept",), ("next",)]


async def test_a_failed_migration_leaves_the_file_as_it_was(path, monkeypatch):
    number = add_migration(monkeypatch, path.parent, "DELETE FROM notes; SELECT nonsense;")
    with pytest.raises(sqlite3.OperationalError):
        async with open_database(path):
            pass
    assert query(path, "SELECT key FROM notes") == [("kept",)]
    assert query(path, "PRAGMA user_version") == [(number - 1,)]


async def test_an_upgrade_over_several_formats_is_one_step_with_one_copy(path, monkeypatch):
    [(version,)] = query(path, "PRAGMA user_version")
    (first := path.with_name("first.sql")).write_text("DELETE FROM notes")
    scripts = [*migrate.migrations(), first]
    monkeypatch.setattr(migrate, "migrations", lambda: scripts)
    add_migration(monkeypatch, path.parent, "SELECT nonsense")
    with pytest.raises(sqlite3.OperationalError):
        async with open_database(path):
            pass
    assert query(path, "SELECT key FROM notes") == [("kept",)]
    path.with_name("next.sql").write_text("SELECT 1")
    async with open_database(path):
        assert query(path, "PRAGMA user_version") == [(version + 2,)]
    assert [copy.suffix for copy in path.parent.glob("*.format-*")] == [f".format-{version}"]


async def test_a_migration_is_preceded_by_a_backup_and_a_rebuild_keeps_children(path, monkeypatch):
    query(path, "CREATE TABLE parent (id INTEGER PRIMARY KEY)")
    query(path, "CREATE TABLE child (parent REFERENCES parent ON DELETE CASCADE)")
    for table in ("parent", "child"):
        query(path, f"INSERT INTO {table} VALUES (1)")
    rebuild = """
        CREATE TABLE new (id INTEGER PRIMARY KEY); INSERT INTO new SELECT * FROM parent;
        DROP TABLE parent; ALTER TABLE new RENAME TO parent; DELETE FROM notes;
    """
    number = add_migration(monkeypatch, path.parent, rebuild)
    async with open_database(path):
        assert query(path, "SELECT * FROM child") == [(1,)]
    assert query(f"{path}.format-{number - 1}", "SELECT key FROM notes") == [("kept",)]


async def test_a_migration_that_breaks_links_is_refused(path, monkeypatch):
    script = "CREATE TABLE child (server REFERENCES servers); INSERT INTO child VALUES (1);"
    add_migration(monkeypatch, path.parent, script)
    with pytest.raises(StoreError, match="break links"):
        async with open_database(path):
            pass


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: query(path, "PRAGMA user_version = 99"), "newer Wordpar"),
        (lambda path: query(path, "PRAGMA application_id = 5"), "another program"),
        (lambda path: path.write_text("hello " * 999), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\7" * 4096), "damaged"),
    ],
)
async def test_a_file_that_is_not_sound_is_refused_and_left_alone(path, harm, message):
    harm(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message):
        async with open_database(path, as_bot=True):
            pass
    with pytest.raises(StoreError, match=message):
        await backups_rules.back_up(path, path.with_name("copy.db"))
    assert path.read_bytes() == before


async def test_a_backup_has_what_is_still_in_the_log_and_overwrites_only_a_backup(path):
    copy, letter = path.with_name("copy.db"), path.with_name("letter.txt")
    letter.write_text("Dear Ann")
    async with open_database(path, as_bot=True) as db:
        await backups_rules.back_up(path, copy)
        async with db.write() as sql:
            await notes.put(sql, "new", "yes")
        await backups_rules.back_up(path, copy)
        for target, message in ((letter, "not a backup"), (path, "itself")):
            with pytest.raises(StoreError, match=message):
                await backups_rules.back_up(path, target)
    assert query(copy, "SELECT key FROM notes") == [("kept",), ("new",)]
    assert letter.read_text() == "Dear Ann"
