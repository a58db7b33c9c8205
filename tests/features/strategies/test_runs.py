import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.errors import LimitError
from bot.features.answers.rules import Answers
from bot.features.answers.store import FEED
from bot.features.strategies.rules import Yardsticks
from solver import Run
from solver.simulate import run_forecast, run_strategy

FORMAT_2 = Path(__file__).parents[2] / "core" / "samples" / "format-2.sqlite"
DAY_4 = datetime(2021, 6, 23, 11, tzinfo=UTC)  # 0, 1 and 2 have ended
ANSWERS = {0: "cigar", 1: "rebut", 2: "sissy"}
BASIS = "83e06a3ef225d112"  # what format 2 stored for puzzle 4, given those answers


def sample_after(statement, folder):
    path = Path(shutil.copy(FORMAT_2, folder))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)
    return path


async def runs_on_crane(path):
    async with open_database(path) as db, open_app(db, None, lambda: DAY_4) as app:
        await app.service(Answers).set(FEED, ANSWERS)
        return (await app.service(Yardsticks).by_puzzle({4: "crane"}))[4].runs


async def test_a_run_from_format_2_is_not_played_again(tmp_path):
    path = sample_after(
        "UPDATE runs SET words = 'fuzzy crane' WHERE strategy = 'entropy'", tmp_path
    )
    assert (await runs_on_crane(path))["entropy"] == Run(2, ("fuzzy", "crane"))


async def test_a_forecast_from_format_2_is_played_again_by_the_new_revision(tmp_path):
    row = f"0, 4, 'crane', '{BASIS}', 2, 'fuzzy crane'"
    path = sample_after(f"INSERT INTO forecast_runs VALUES ({row})", tmp_path)
    assert (await runs_on_crane(path))["forecast"] == run_forecast("crane", ANSWERS, before=3)


async def test_only_the_strategy_with_a_new_revision_plays_again(tmp_path):
    path = sample_after(
        "UPDATE runs SET words = 'fuzzy crane', revision = iif(strategy = 'entropy', 0, revision)",
        tmp_path,
    )
    runs = await runs_on_crane(path)
    assert runs["entropy"] == run_strategy("entropy", "crane")
    assert runs["frequency"] == Run(2, ("fuzzy", "crane"))


async def test_the_history_is_played_where_a_run_is_missing_or_outdated_and_nowhere_else(tmp_path):
    async def play_history():
        async with open_database(path) as db, open_app(db, None, lambda: DAY_4) as app:
            await app.service(Answers).set(FEED, ANSWERS)
            await app.service(Yardsticks).play_history()
            return dict(await db.reader.run(f"SELECT word, words FROM runs WHERE {current}"))

    path, current = tmp_path / "bot.db", "strategy = 'entropy' AND revision AND NOT hard"
    played = await play_history()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE runs SET words = 'fuzzy'")
        db.execute("UPDATE runs SET revision = 0 WHERE strategy = 'entropy' AND word = 'cigar'")
        db.execute("UPDATE runs SET hard = 1 WHERE word = 'rebut'")
    assert played.keys() == set(ANSWERS.values())
    assert await play_history() == played | {"sissy": "fuzzy"}


async def test_runs_that_were_played_before_a_lane_filled_up_are_stored(tmp_path):
    class RoomForTwo:
        jobs = 0

        async def run(self, work, *arguments):
            self.jobs += 1
            if self.jobs > 2:
                raise LimitError("busy")
            return work(*arguments)

    async with open_database(tmp_path / "bot.db") as db, open_app(db, None, lambda: DAY_4) as app:
        with pytest.raises(LimitError):
            await app.service(Yardsticks).on(ANSWERS.values(), lane=RoomForTwo())
        assert set(await db.reader.column("SELECT word FROM runs")) == {"cigar", "rebut"}
