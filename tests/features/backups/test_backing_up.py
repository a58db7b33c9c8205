"""What `wordpar backup` may overwrite, above all when WORDPAR_DB names the wrong file."""

import shutil

import pytest

from bot.core.database import open_database
from bot.core.database_files import sole_use
from bot.core.errors import StoreError
from bot.features.backups.rules import back_up
from tests.features.backups.test_restoring import FORMAT_1, query, running


@pytest.fixture
async def live(tmp_path):
    async with running(path := tmp_path / "live.db"):
        return path


@pytest.fixture
async def backup(live):
    await back_up(live, path := live.with_name("backup.db"))
    return path


async def is_refused(source, target, why):
    before = target.read_bytes()
    with pytest.raises(StoreError, match=why):
        await back_up(source, target)
    return target.read_bytes() == before


async def test_a_later_state_replaces_its_backup_and_leaves_nothing_else(live, backup):
    query(live, "UPDATE servers SET read_until = read_until + 60, channel = 5")
    await back_up(live, backup)
    assert query(backup, "SELECT channel FROM servers") == [(5,)]
    assert {file.name for file in live.parent.iterdir()} == {"live.db", "live.db.lock", "backup.db"}


async def test_a_database_with_no_servers_is_not_backed_up(backup):
    async with open_database(empty := backup.with_name("wordpar.db")):
        pass
    assert await is_refused(empty, backup, "holds no server.*WORDPAR_DB")
    with pytest.raises(StoreError, match="holds no server"):
        await back_up(empty, backup.with_name("new.db"))


async def test_another_databases_backup_is_kept(backup):
    other = shutil.copy(FORMAT_1, backup.with_name("other.db"))
    assert await is_refused(other, backup, "shares no server")


async def test_a_backup_is_not_replaced_by_an_older_state(live, backup):
    query(live, "UPDATE servers SET read_until = read_until - 60")
    assert await is_refused(live, backup, "is newer than")


async def test_a_server_that_the_bot_has_left_does_not_hide_that_a_backup_is_newer(live, backup):
    query(live, "INSERT INTO servers (id, joined_at, read_until, left_at) VALUES (99, 1, 2, 3)")
    await back_up(live, backup)
    query(live, "UPDATE servers SET read_until = read_until - 60 WHERE left_at IS NULL")
    assert await is_refused(live, backup, "is newer than")


async def test_a_bots_database_is_kept_whether_it_is_running_or_stopped(live, backup):
    assert await is_refused(backup, live, "a bot's database, not a backup")
    with sole_use(backup):  # as while a bot is starting on it
        assert await is_refused(live, backup, "running bot")


@pytest.mark.parametrize("ending", ["-wal", "-shm", ".lock", ".format-2"])
async def test_a_name_that_the_bot_uses_is_refused(live, ending):
    with pytest.raises(StoreError, match="uses names like"):
        await back_up(live, live.with_name(live.name + ending))
