"""Erasure and expiry in the copies that upgrades, restores and killed commands leave."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bot.core import own_copies
from bot.core.database_files import DRAFT_LOCK, copy_database, draft_beside, sole_use
from bot.core.errors import StoreError
from bot.core.models import Person
from bot.core.opt_outs import digest_of
from bot.features.privacy import copies
from tests.core.test_samples import FOLDER
from tests.faults.traces import traces
from tests.features.backups.test_restoring import query, running
from tests.features.group import BOB, SERVER
from tests.shares import NOW, TODAY, share

ZED = Person(900_000_000_000_000_001, "Zebedee")
REPLACED = f"bot.db.replaced-{NOW:%Y%m%d-%H%M%S}"
IN_USE = {"bot.db", "bot.db-wal", "bot.db-shm", "bot.db.lock"}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bot.db"


def dated(file, at=NOW):
    os.utime(file, (at.timestamp(),) * 2)
    return file


def names_in(folder):
    return {file.name for file in folder.iterdir()} - IN_USE


async def with_zed_and_bob(group):
    for player in (ZED, BOB):
        await group.say(player, share(TODAY, 3))


def set_aside_with_its_log(path):
    for ending in ("", "-wal", "-shm"):
        dated(shutil.copy(f"{path}{ending}", path.with_name(REPLACED + ending)))
    return path.with_name(REPLACED)


@pytest.mark.parametrize("version", [1, 2])
async def test_an_upgrades_copy_loses_the_forgotten_and_stays_fit_to_go_back_to(path, version):
    shutil.copy(FOLDER / f"format-{version}.sqlite", path)
    with closing(sqlite3.connect(path)) as db, db:
        for (table,) in db.execute(
            "SELECT name FROM sqlite_schema WHERE type = 'table'"
        ).fetchall():
            if "player" in [column[1] for column in db.execute(f"PRAGMA table_info({table})")]:
                db.execute(f"UPDATE {table} SET player = ? WHERE player = 1", (ZED.id,))
        if version == 2:  # a table that later formats lack
            db.execute("INSERT INTO spoiler_notices (server, player) VALUES (99, ?)", (ZED.id,))
    zed, others = Person(ZED.id, "Sim 1"), f"SELECT * FROM results WHERE player <> {ZED.id}"
    async with running(path) as group:
        copy = dated(path.with_name(f"bot.db.format-{version}"))
        before = query(copy, others)
        assert f"{copy.name} holds Sim 1" in traces(path.parent, [zed])
        await group.privacy.forget(zed.id)
        assert traces(path.parent, [zed]) == []
    assert query(copy, "SELECT * FROM results") == before != []
    assert query(copy, "PRAGMA user_version") == [(version,)]
    assert own_copies.made_at(copy) == NOW


async def test_an_upgrade_erases_those_who_were_forgotten_since_an_older_copy(path):
    shutil.copy(FOLDER / "format-2.sqlite", path)
    older = dated(shutil.copy(FOLDER / "format-1.sqlite", path.with_name("bot.db.format-1")))
    digest = digest_of(1)
    query(path, f"INSERT INTO opt_outs VALUES ('{digest}', '{digest}')")
    assert b"Sim 1" in older.read_bytes()
    async with running(path) as group:
        await group.privacy.tidy_files()
    assert b"Sim 1" not in older.read_bytes()


@pytest.mark.parametrize("how", ["forgotten", "erased", "server removed"])
async def test_a_replaced_file_and_its_log_lose_what_is_erased(path, how):
    async with running(path) as group:
        await group.settings.present_in([SERVER, SERVER + 1], and_no_others=True)
        await group.say(ZED, share(TODAY, 3))
        await group.recorder.record(SERVER + 1, group.post(BOB, share(TODAY, 3)))
        replaced = set_aside_with_its_log(path)
        if how == "forgotten":
            await group.privacy.forget(ZED.id)
        elif how == "erased":
            await group.privacy.erase(SERVER, ZED, group.post(BOB, "").id)
        else:
            await group.settings.present_in([SERVER + 1], and_no_others=True)
            group.let_pass(days=30)
            await group.privacy.delete_expired()
        assert traces(path.parent, [ZED]) == []
    assert query(replaced, "SELECT player FROM results") == [(BOB.id,)]


async def test_an_erasure_that_failed_in_a_copy_is_finished_even_after_a_rejoin(path, monkeypatch):
    def full_disk(*_):
        raise StoreError("the disk is full")

    async with running(path) as group:
        await with_zed_and_bob(group)
        replaced = set_aside_with_its_log(path)
        with monkeypatch.context() as patch:
            patch.setattr(copies, "copy_database", full_disk)
            await group.privacy.forget(ZED.id)
        await group.privacy.rejoin(ZED.id)
    assert traces(path.parent, [ZED]) == [f"{REPLACED} holds Zebedee"]
    async with running(path) as group:
        await group.privacy.tidy_files()
        assert traces(path.parent, [ZED]) == []
    assert query(replaced, "SELECT player FROM results") == [(BOB.id,)]


@pytest.mark.parametrize("harmed", [slice(0, 100), slice(8192, 12288)])
async def test_a_damaged_copy_is_kept_until_someone_is_to_be_erased(path, harmed):
    async with running(path) as group:
        await with_zed_and_bob(group)
        copy_database(path, damaged := path.with_name(REPLACED))
        data = bytearray(damaged.read_bytes())
        data[harmed] = b"\xff" * len(data[harmed])
        damaged.write_bytes(data)
        await group.privacy.tidy_files()
        assert damaged.exists()
        await group.privacy.forget(ZED.id)
        assert names_in(path.parent) == set()


async def test_copies_go_after_30_days_with_their_logs(path):
    async with running(path) as group:
        replaced = set_aside_with_its_log(path)
        dated(replaced, NOW + timedelta(days=9))  # as if the folder had been moved
        dated(shutil.copy(FOLDER / "format-1.sqlite", path.with_name("bot.db.format-1")))
        group.let_pass(days=29, hours=23)
        await group.privacy.tidy_files()
        assert len(names_in(path.parent)) == 4
        group.let_pass(hours=1)
        await group.privacy.tidy_files()
        assert names_in(path.parent) == set()


async def test_what_killed_commands_have_left_is_deleted(path, tmp_path_factory):
    folder, elsewhere = path.parent, tmp_path_factory.mktemp("backups")
    async with running(path) as group:
        await with_zed_and_bob(group)
        copy_database(path, whole := elsewhere / "whole.db")
        data = whole.read_bytes()
        whole.unlink()
        unfinished = bytes(4096) + data[4096:]
        left = {
            folder / "tmpupgrade0/bot.db.format-2": unfinished,
            folder / "tmpupgrade0/bot.db.format-2-journal": b"journal",
            folder / "tmprestore0/tmpinner000/bot.db": data,
            folder / "tmpbackup00/nightly.db": data,
            folder / f"{REPLACED}-wal": data,
            elsewhere / "tmpbackup01/nightly.db": b"Zebedee",
            elsewhere / f"tmpbackup01/{DRAFT_LOCK}": b"",
        }
        for file, content in left.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        own_copies.point_to(elsewhere / "tmpbackup01/nightly.db", path)
        await group.privacy.forget(ZED.id)
        assert (names_in(folder), names_in(elsewhere)) == (set(), set())


async def test_no_file_that_is_not_our_own_copy_is_touched(path):
    folder = path.parent
    async with running(path) as group:
        await with_zed_and_bob(group)
        for name in ("tmpletters0", "backups", "tmpanother0", "tmpanother0/tmpitsdraft"):
            (folder / name).mkdir()
        for name in ("bot.db.format-9", "tmpletters0/bot.db", "bot.db.format-1.txt"):
            (folder / name).write_text("Dear Zebedee")
        (folder / "tmpanother0/tmpitsdraft" / DRAFT_LOCK).touch()
        query(folder / REPLACED, "CREATE TABLE Zebedee (player)")
        for name in ("backup.db", "backups/bot.db", "other.db.format-2", "bot.db.format-2"):
            copy_database(path, folder / name)
        (folder / "bot.db.format-3").symlink_to(folder / "backup.db")
        with sole_use(folder / "bot.db.format-2"), draft_beside(folder / "new.db") as under_way:
            copy_database(path, under_way)
            files = [file for file in folder.rglob("*") if file.is_file()]
            before = {f: f.read_bytes() for f in files if not f.name.endswith(("-wal", "-shm"))}
            del before[path]
            await group.privacy.forget(ZED.id)
            group.let_pass(days=9999)
            await group.privacy.tidy_files()
            assert {file: file.read_bytes() for file in before} == before
