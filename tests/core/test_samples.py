"""A database of every released format opens whole. scripts/make_sample_database.py made them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.migrate import migrations
from bot.core.models import Missed, Person, Post
from bot.features.boards.periods import Length, Period
from bot.features.titles import store as titles_store
from tests.features.group import Group
from tests.shares import NOW

FOLDER = Path(__file__).with_name("samples")
SAMPLES = [FOLDER / f"format-{number}.sqlite" for number in range(1, len(migrations()) + 1)]
SERVER, SECOND_SERVER = 10, 11


def read(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
async def test_everything_in_a_sample_is_still_there(sample, tmp_path):
    path = Path(shutil.copy(sample, tmp_path))
    async with open_database(path, as_bot=True) as db, open_app(db, None, lambda: NOW) as app:
        bot = Group(app, app.clock)
        await bot.recorder.record(
            SERVER, Post(300, Person(4, "Sim 4"), "Wordle 2006 1/6", NOW, None, 20)
        )
        assert (await bot.admin.export(SERVER)).decode().splitlines()[1:] == [
            "2005,1,Sim 1,2,true,false,paste",
            "2005,2,Sim 2,4,false,false,paste",
            "2005,,Sim 5,X,false,false,recap",
            "2005,3,Sim 3,5,false,false,recap",
            "2006,1,Sim 1,2,false,true,game",
        ]
        settings = await bot.settings.of(SERVER)
        assert (settings.zone.key, settings.channel) == ("Europe/London", 20)
        assert await bot.answers.confirmed(SERVER, [2005, 2006]) == {2005: "waste", 2006: "moist"}
        assert (await bot.boards.board(SERVER, Period.around(2005, Length.DAY))).players[0].crown
        assert (await bot.games.current(2)).rows == (("sloth", "YBYYB"),)
        assert (await bot.games.current(3)).practice
        stats = await bot.stats.of(SERVER, Person(1, "Sim 1"), own=True)
        assert stats.coaching.openers[0].word == "crane"
        assert list(await bot.imports.unfinished_imports()) == [SERVER]
        assert await bot.recaps.due() == []


@pytest.mark.parametrize("sample", SAMPLES[1:], ids=lambda sample: sample.stem)
async def test_what_format_2_brought_is_still_there(sample, tmp_path):
    path = Path(shutil.copy(sample, tmp_path))
    async with open_database(path, as_bot=True) as db, open_app(db, None, lambda: NOW) as app:
        bot = Group(app, app.clock)
        assert (await bot.settings.of(SECOND_SERVER)).missed is Missed.FAIL
        reminder = await bot.reminders.change(1, SECOND_SERVER, None, None)
        assert (reminder.time.hour, reminder.zone.key) == (20, "Europe/Paris")
        november = Period.around(1990, Length.MONTH)
        [title] = await titles_store.current(
            db.reader, SECOND_SERVER, Length.MONTH, november.puzzles
        )
        assert [(place.rank, place.games) for place in title.places] == [(1, 2), (2, 2)]
        assert await bot.answers.confirmed(SECOND_SERVER, [1990]) == {1990: "sloth"}
        assert await bot.files.undo(SECOND_SERVER) == 4


async def test_the_migrations_still_build_the_schema_of_the_newest_sample(tmp_path):
    async with open_database(fresh := tmp_path / "fresh.db"):
        pass
    schema = "SELECT name, sql FROM sqlite_schema ORDER BY name"
    assert read(fresh, schema) == read(shutil.copy(SAMPLES[-1], tmp_path), schema)
