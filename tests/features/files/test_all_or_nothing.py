"""An import that a full disk or a crash cuts short leaves nothing that counts."""

import asyncio
import signal
import sys

import pytest

from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.errors import RequestError, StoreError
from bot.features.files import store
from bot.features.files.rules import FileImports
from tests.features.group import ANN, SERVER
from tests.reading.histories import as_csv
from tests.shares import NOW, TODAY, share

NAMES = [f"player {number}" for number in range(12)]
ROWS = [(puzzle, "crane", *[3] * len(NAMES)) for puzzle in range(300, 800)]
SHEET = as_csv([("puzzle", "word", *NAMES), *ROWS]).encode()
RESULTS = len(NAMES) * len(ROWS)
TABLES = ("results", "players", "answers", "file_imports", "file_messages", "file_words")

# Imports its input, and is killed just before the write that would make the import count.
KILLED = f"""
import asyncio, os, pathlib, signal, sys
from bot.core.app import open_app
from bot.core.database import open_database
from bot.features.files import rules, store
from tests.shares import NOW

async def main():
    store.show = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
    async with open_database(pathlib.Path(sys.argv[1])) as db:
        async with open_app(db, None, lambda: NOW) as app:
            await app.service(rules.FileImports).bring_in({SERVER}, sys.stdin.buffer.read(), "f")

asyncio.run(main())
"""


async def count(db, *tables):
    return sum([await db.reader.value(f"SELECT count(*) FROM {table}") for table in tables])


async def leave_room(db, pages):
    async with db.write() as sql:
        await sql.run(f"PRAGMA max_page_count = {await sql.value('PRAGMA page_count') + pages}")


@pytest.mark.parametrize("pages", [1, 80, 160])
async def test_a_full_disk_keeps_none_of_a_file_and_the_next_try_can_be_undone_whole(group, pages):
    await leave_room(group.db, pages)
    with pytest.raises(StoreError, match="disk is full"):
        await group.files.bring_in(SERVER, SHEET, "sheet")
    assert await count(group.db, *TABLES) == 0
    await leave_room(group.db, 100_000)
    assert (await group.files.bring_in(SERVER, SHEET, "sheet")).new == RESULTS
    assert await group.files.undo(SERVER) == RESULTS
    assert await count(group.db, *TABLES) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
@pytest.mark.parametrize("again", [False, True])
async def test_a_killed_import_counts_for_nothing_and_is_deleted(tmp_path, again):
    path = tmp_path / "bot.db"
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-c", KILLED, path, stdin=asyncio.subprocess.PIPE
    )
    await child.communicate(SHEET)
    assert child.returncode == -signal.SIGKILL
    async with open_database(path) as db, open_app(db, None, lambda: NOW) as app:
        files = app.service(FileImports)
        assert await count(db, "results") == RESULTS
        assert await count(db, "standing", "answers") == 0
        with pytest.raises(RequestError, match="nothing to undo"):
            await files.undo(SERVER)
        if again:
            assert (await files.bring_in(SERVER, SHEET, "sheet")).new == RESULTS
            assert await files.undo(SERVER) == RESULTS
        else:
            await files.clean_up()
        assert await count(db, *TABLES) == 0


async def test_a_paste_goes_ahead_of_an_import_whose_results_then_appear_at_once(
    group, monkeypatch
):
    storing, scores_of = asyncio.Event(), store.scores_of

    def noticed(*args):
        storing.set()
        return scores_of(*args)

    monkeypatch.setattr(store, "scores_of", noticed)
    importing = asyncio.create_task(group.files.bring_in(SERVER, SHEET, "sheet"))
    await storing.wait()
    await group.say(ANN, share(TODAY, 3))
    assert await count(group.db, "standing") == 1
    await importing
    assert await count(group.db, "standing") == 1 + RESULTS


async def test_a_board_that_was_drawn_during_an_import_is_drawn_again(group, monkeypatch):
    add_words = store.add_words

    async def after_a_look(*args):
        assert await group.scores(300) == {}
        return await add_words(*args)

    monkeypatch.setattr(store, "add_words", after_a_look)
    await group.files.bring_in(SERVER, b"puzzle,Di\n300,3", "sheet")
    assert await group.scores(300) == {"Di": 3}
