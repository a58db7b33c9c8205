"""Imports that were made in format 2 can still be undone, and the same rows count."""

import itertools
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.models import Source
from bot.features.files.rules import FileImports
from tests.core.test_samples import FOLDER
from tests.shares import NOW

SERVER = 77
INSERT = (
    "INSERT INTO results (server, puzzle, player, message, plain_name, channel, source, score, "
    "hard, grid, words, assisted, posted_at) "
    f"VALUES ({SERVER}, ?, ?, ?, '', 0, ?, ?, 0, ?, '', 0, 0)"
)


@pytest.fixture
def path(tmp_path):
    return shutil.copy(FOLDER / "format-2.sqlite", tmp_path / "bot.db")


def format_2_message(number, puzzle):
    return -(number * 2**20 + 2**19 + puzzle)


async def test_each_earlier_import_is_undone_by_its_own_number(path):
    with closing(sqlite3.connect(path)) as old, old:
        for number, score in ((40, 3), (41, 4)):
            old.execute("INSERT INTO file_imports VALUES (?, ?, 0)", (number, SERVER))
            old.execute(INSERT, (300, 5, format_2_message(number, 300), "file", score, ""))
    async with open_database(path) as db, open_app(db, None, lambda: NOW) as app:
        files = app.service(FileImports)

        async def scores():
            return await db.reader.column("SELECT score FROM standing WHERE server = ?", (SERVER,))

        assert await scores() == [4]
        sheet = b"puzzle,user_id,name,guesses\n300,5,Ann,6"
        latest = await files.bring_in(SERVER, sheet, "sheet")
        assert await scores() == [6]
        assert await files.undo(SERVER, 41) == 1
        assert await files.undo(SERVER, latest.number) == 1
        assert await scores() == [3]
        assert await files.undo(SERVER, 40) == 1
        assert await scores() == []


async def test_of_any_two_rows_the_same_one_counts_as_in_format_2(path):
    sources = [source for source in Source if source is not Source.SCREENSHOT]  # see the next test
    kinds = list(itertools.product(sources, ("", "GGGGG")))
    query = f"SELECT player, message FROM standing WHERE server = {SERVER}"
    with closing(sqlite3.connect(path)) as old, old:
        for player, pair in enumerate(itertools.product(kinds, repeat=2), start=1):
            for message, (source, grid) in zip((10**18 - 1, 10**18), pair, strict=True):
                if source is Source.FILE:
                    message = format_2_message(50 + message % 2, 300)
                old.execute(INSERT, (300, player, message, source.value, 1, grid))
        before = set(old.execute(query))
    assert len(before) == len(kinds) ** 2
    async with open_database(path) as db:
        assert set(await db.reader.run(query)) == before


async def test_a_stored_screenshot_yields_to_a_later_paste_but_not_to_the_apps_pictures(path):
    with closing(sqlite3.connect(path)) as old, old:
        for player, later in enumerate(("paste", "card", "recap"), start=1):
            old.execute(INSERT, (300, player, 10, "screenshot", 1, "GGGGG"))
            old.execute(INSERT, (300, player, 11, later, 1, "GGGGG"))
    async with open_database(path) as db:
        query = f"SELECT source FROM standing WHERE server = {SERVER} ORDER BY player"
        assert await db.reader.column(query) == ["paste", "screenshot", "screenshot"]
