import asyncio
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from bot.core.errors import StoreError
from bot.features.history.rules import Page
from tests.features.group import ANN, BOB, SERVER, noon_of
from tests.shares import TODAY, share

OLD = TODAY - 40


@pytest.fixture(autouse=True)
def no_waiting_for_locks(monkeypatch):
    monkeypatch.setattr("bot.core.sql.BUSY_SECONDS", 0)


@contextmanager
def locked(group):
    with closing(sqlite3.connect(group.db.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def fails(change):
    with pytest.raises(StoreError):
        await change


@pytest.mark.parametrize("head_start", [0, 3, 6, 12])
async def test_a_message_deleted_while_its_page_is_being_stored_does_not_count(group, head_start):
    post = group.post(ANN, share(TODAY, 3))
    page = Page(0, 0, [post], True, group.sync.ticket())
    storing = asyncio.create_task(group.catching_up.catch_up(SERVER, page))
    for _ in range(head_start):
        await asyncio.sleep(0)
    await group.recorder.delete(SERVER, [post.id])
    await storing
    assert await group.scores() == {}


async def test_an_edit_and_a_delete_of_old_messages_are_made_once_the_database_is_back(group):
    edited, deleted = [await group.say(who, share(OLD, 3), noon_of(OLD)) for who in (ANN, BOB)]
    group.clock.now = noon_of(OLD)
    with locked(group):
        await fails(group.recorder.record(SERVER, replace(edited, text=share(OLD, 5)), edit=True))
        await fails(group.recorder.delete(SERVER, [deleted.id]))
        group.let_pass(days=5)
        await fails(group.sync.retry_failed(SERVER))
    await group.sync.retry_failed(SERVER)
    assert await group.scores(OLD) == {"ann": 5}


async def test_a_failed_edit_never_overwrites_a_later_one(group):
    post = await group.say(ANN, share(TODAY, 3))
    with locked(group):
        await fails(group.recorder.record(SERVER, replace(post, text=share(TODAY, 4)), edit=True))
    await group.recorder.record(SERVER, replace(post, text=share(TODAY, 5)), edit=True)
    await group.sync.retry_failed(SERVER)
    assert await group.scores() == {"ann": 5}
