"""What format 2 had sent, or was about to, goes out neither twice nor never."""

import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import timedelta

import pytest

from bot.chat.sharing import only_once
from bot.core import sent
from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.errors import RequestError
from bot.core.puzzles import first_id_at, starts_at
from bot.core.sent import MessageKey
from bot.features.backups import rules as backups
from bot.features.history.store import report_key
from bot.features.pictures import store as pictures_store
from bot.features.recaps import store as recaps_store
from bot.features.results.store import refusals
from bot.features.titles import store as titles_store
from tests.core.test_samples import SAMPLES, SECOND_SERVER, SERVER
from tests.features.group import FakeClock, Group
from tests.shares import NOW

MESSAGE = first_id_at(NOW)


@pytest.fixture
def upgraded(tmp_path):
    """Opens the sample of format 2, after some statements have been run in it."""

    @asynccontextmanager
    async def opened(*statements, restore=False):
        path = tmp_path / "bot.db"
        shutil.copy(SAMPLES[1], path)
        with closing(sqlite3.connect(path)) as old, old:
            for statement in statements:
                old.execute(statement)
        if restore:
            await backups.restore(tmp_path / shutil.copy(SAMPLES[1], tmp_path), path, NOW)
        clock = FakeClock()
        async with open_database(path) as db, open_app(db, None, clock) as app:
            yield Group(app, clock)

    return opened


@pytest.mark.parametrize("restore", [False, True])
async def test_nothing_that_was_sent_is_due_again(upgraded, restore):
    async with upgraded(
        "UPDATE titles SET tried = 1, message = 31",
        f"INSERT INTO first_boards VALUES ({SECOND_SERVER}, 20, 20, {NOW.timestamp()}, 1, 1)",
        "UPDATE reminders SET last_tried = 2006",
        f"INSERT INTO refusals VALUES ({SERVER}, {MESSAGE}, 20, 32)",
        f"INSERT INTO spoiler_notices VALUES ({SERVER}, 2)",
        f"INSERT INTO presses VALUES (2, {MESSAGE}, 'share:2')",
        restore=restore,
    ) as bot:
        sql = bot.db.reader
        assert await bot.recaps.due() == []
        assert await titles_store.unannounced(sql) == []
        assert await bot.first_boards.due() == []
        assert (await bot.reminders.change(1, SECOND_SERVER, "23:00", None)).first_puzzle == 2007
        [refused] = await refusals.among(sql, SERVER, [MESSAGE])
        assert (refused.channel, (await sent.get(sql, refused.reply_key)).message) == (20, 32)
        assert await pictures_store.was_told(sql, SERVER, 2)
        with pytest.raises(RequestError, match="shared this already"):
            async with only_once(bot.app, MessageKey("share", 0, 2, MESSAGE, "share:2")):
                pass


async def test_what_may_have_been_sent_is_still_due_and_is_looked_for_first(upgraded):
    async with upgraded(
        "UPDATE recaps SET message = NULL",
        "UPDATE titles SET tried = 1",
        f"INSERT INTO first_boards VALUES ({SECOND_SERVER}, 20, 20, {NOW.timestamp()}, 1, 0)",
        "UPDATE imports SET report_message = 33",
    ) as bot:
        sql = bot.db.reader
        [recap], [title] = await bot.recaps.due(), await titles_store.unannounced(sql)
        attempt = await sent.get(sql, recaps_store.message_key(SERVER, recap.puzzle))
        assert (attempt.tried_at, attempt.message) == (starts_at(2006), None)
        assert (await sent.get(sql, titles_store.message_key(title))).tried_at == starts_at(1991)
        assert [board.server for board in await bot.first_boards.due()] == [SECOND_SERVER]
        assert (await sent.get(sql, report_key(SERVER))).message == 33


@pytest.mark.parametrize("waiting", [0, 1])
async def test_a_change_that_was_waiting_to_be_shown_still_is(upgraded, waiting):
    async with upgraded(
        f"UPDATE recaps SET changes = {waiting}", f"UPDATE titles SET corrections = {waiting}"
    ) as bot:
        assert [due.is_out for due in await bot.recaps.due()] == [True] * waiting
        assert len(await bot.titles.corrected()) == waiting


async def test_only_temporary_rows_expire(upgraded):
    async with upgraded(f"INSERT INTO refusals VALUES ({SERVER}, {MESSAGE}, 20, 32)") as bot:
        bot.clock.now += timedelta(days=31)
        await bot.privacy.delete_expired()
        assert await bot.db.reader.column("SELECT kind FROM sent_messages") == ["recap"]


async def test_a_reminder_comes_through_whole_and_has_yet_to_open_its_dm_channel(upgraded):
    with closing(sqlite3.connect(f"file:{SAMPLES[1]}?immutable=1", uri=True)) as old:
        before = old.execute("SELECT player, server, time, due_at FROM reminders").fetchall()
    async with upgraded() as bot:
        query = "SELECT player, server, time, due_at FROM reminders WHERE dm_channel IS NULL"
        assert await bot.db.reader.run(query) == before != []
