import shutil
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.cli.backup import restore
from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.models import Person, Source
from bot.features.backups import rules as backups_rules
from bot.features.recaps import store as recaps_store
from bot.features.servers.rules import ServerSettings
from tests.core.test_samples import SAMPLES
from tests.features.group import ANN, BOB, CY, SERVER, FakeClock, Group
from tests.shares import NOW, TODAY, share

FORMAT_1 = SAMPLES[0]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bot.db"


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copy.db"


@asynccontextmanager
async def running(path):
    clock = FakeClock()
    async with open_database(path) as db, open_app(db, None, clock) as app:
        await app.service(ServerSettings).present_in([SERVER], and_no_others=False)
        yield Group(app, clock)


def query(path, text):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(text).fetchall()


async def test_removals_the_forgotten_and_sent_recaps_outlive_a_restore(path, copy):
    async with running(path) as group:
        for player in (ANN, BOB, Person(4, "Zebedee")):
            await group.say(player, share(TODAY, 3))
        await group.recap("2/6: @Quentin")
        await backups_rules.back_up(path, copy)
        await group.admin.remove(SERVER, BOB.id, TODAY)
        await group.say(Person(5, "Quentin"), "hello")
        for player in (4, 5):
            await group.privacy.forget(player)
        await group.recorder.submit(SERVER, group.post(CY, share(TODAY, 2)), Source.SUBMIT)
        await group.note_sent(recaps_store.message_key(SERVER, TODAY - 1), 9)

    done = await backups_rules.restore(copy, path, NOW)
    assert done.carried.lost == {"results from /submit, Post result, /admin add or a file": 1}
    assert query(path, "SELECT number, message FROM sent_messages") == [(TODAY - 1, 9)]
    assert b"Zebedee" not in path.read_bytes()
    assert b"Quentin" not in path.read_bytes()
    async with running(path) as group:
        group.let_pass(minutes=1)
        await group.recorder.record(SERVER + 1, group.post(Person(4, "Z"), share(TODAY, 1)))
        assert await group.scores() == {"ann": 3}
    assert query(path, "SELECT * FROM results WHERE player IN (4, 5) OR player < 0") == []


async def test_a_result_that_was_taken_back_stays_so_and_an_undone_file_is_named(path, copy):
    async with running(path) as group:
        await group.recorder.submit(SERVER, post := group.post(ANN, share(TODAY, 2)), Source.SUBMIT)
        await group.files.bring_in(SERVER, b"puzzle,bob,cy\n300,3,5\n301,3,5", "scores.csv")
        await backups_rules.back_up(path, copy)
        await group.recorder.take_back(SERVER, ANN.id, post.id)
        await group.files.undo(SERVER)
    assert (await backups_rules.restore(copy, path, NOW)).carried.imports_back == 1
    async with running(path) as group:
        assert await group.scores() == {}


async def test_a_button_from_after_the_backup_never_comes_to_mean_another_game(path, copy):
    async with running(path) as group:
        await backups_rules.back_up(path, copy)
        lost = await group.games.guess(ANN.id, "crane", "BBBBB")
    assert (await backups_rules.restore(copy, path, NOW)).carried.lost == {"games": 1}
    async with running(path) as group:
        assert (await group.games.guess(ANN.id, "moist", "BBBBB")).game.id > lost.game.id


@pytest.mark.parametrize(("started_afresh", "counted"), [(False, {"ann": 3}), (True, {})])
async def test_only_a_later_state_of_the_backup_shows_that_someone_rejoined(
    path, copy, started_afresh, counted
):
    async with running(path) as group:
        await group.privacy.forget(ANN.id)
        await backups_rules.back_up(path, copy)
        await group.privacy.rejoin(ANN.id)
    if started_afresh:
        query(path, "UPDATE servers SET joined_at = joined_at + 60")
    await backups_rules.restore(copy, path, NOW)
    async with running(path) as group:
        await group.say(ANN, share(TODAY, 3))
        assert await group.scores() == counted


async def test_both_files_may_be_of_the_first_format(path, copy):
    for file in (path, copy):
        shutil.copy(FORMAT_1, file)
    expected = {table: query(path, f"SELECT * FROM {table}") for table in ("removals", "opt_outs")}
    assert all(expected.values())
    for table in expected:
        query(copy, f"DELETE FROM {table}")
    done = await backups_rules.restore(copy, path, NOW)
    assert {table: query(path, f"SELECT * FROM {table}") for table in expected} == expected
    assert (done.carried.lost, done.carried.unreadable) == ({}, ())
    assert query(copy, "PRAGMA user_version") == [(1,)]


def test_a_damaged_table_is_named_and_the_others_are_carried(path, copy, monkeypatch, capsys):
    for file in (path, copy):
        shutil.copy(FORMAT_1, file)
    query(copy, "DELETE FROM opt_outs")
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_schema WHERE name = 'removals'")
    [(size,)] = query(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    monkeypatch.setenv("WORDPAR_DB", str(path))
    restore(file=copy)
    assert "back to the backup's: removals." in " ".join(capsys.readouterr().out.split())
    assert query(path, "SELECT * FROM opt_outs")


def test_with_nothing_to_read_it_says_what_is_lost(path, monkeypatch, capsys):
    path.write_bytes(b"junk" * 2000)
    monkeypatch.setenv("WORDPAR_DB", str(path))
    restore(file=FORMAT_1)
    assert "is lost: requests to be forgotten" in " ".join(capsys.readouterr().out.split())
    assert query(path, "SELECT count(*) > 0 FROM results") == [(1,)]


@pytest.mark.parametrize("backed_up", ["before the removal", "before forgetting", "forgotten"])
@pytest.mark.parametrize("rejoined", [False, True])
async def test_a_removal_outlasts_forgetting_and_a_restore(path, copy, backed_up, rejoined):
    async def back_up_if(moment):
        if moment == backed_up:
            await backups_rules.back_up(path, copy)

    async with running(path) as group:
        removed, sound = [await group.say(ANN, share(day, 2)) for day in (TODAY, TODAY - 1)]
        await back_up_if("before the removal")
        await group.admin.remove(SERVER, ANN.id, TODAY)
        await back_up_if("before forgetting")
        await group.privacy.forget(ANN.id)
        await back_up_if("forgotten")
        if rejoined:
            await group.privacy.rejoin(ANN.id)
    await backups_rules.restore(copy, path, NOW)
    async with running(path) as group:
        await group.privacy.rejoin(ANN.id)
        for post in (removed, sound):
            await group.recorder.record(SERVER, post)
        assert [await group.scores(day) for day in (TODAY, TODAY - 1)] == [{}, {"ann": 2}]


@pytest.mark.parametrize(("is_newer", "counted"), [(False, {}), (True, {"Zebedee": 5})])
async def test_a_restore_erases_again_but_not_what_was_posted_since(path, copy, is_newer, counted):
    zed = Person(4, "Zebedee")
    async with running(path) as group:
        await group.say(zed, share(TODAY, 3))
        await backups_rules.back_up(path, copy)
        await group.privacy.erase(SERVER, zed, group.post(ANN, "").id)
        await group.say(zed, share(TODAY, 5))
        if is_newer:
            await backups_rules.back_up(path, copy)
    await backups_rules.restore(copy, path, NOW)
    assert (b"Zebedee" in path.read_bytes()) == is_newer
    async with running(path) as group:
        assert await group.scores() == counted


async def test_two_restores_in_one_second_keep_both_replaced_files(path):
    shutil.copy(FORMAT_1, path)
    done = [await backups_rules.restore(FORMAT_1, path, NOW) for _ in range(2)]
    assert len({each.replaced for each in done if each.replaced.exists()}) == 2
