"""The fault run's own checks, each shown the mistake that it is there to find."""

import sqlite3
from contextlib import closing

import pytest

from tests.e2e.club import Club
from tests.faults.announcements import Announcements
from tests.faults.challenges import Challenges
from tests.faults.ledger import Ledger, Row
from tests.faults.sheets import ALL, NOTHING, Sheets
from tests.faults.traces import traces

ROW = Row(server=1, puzzle=2006, player=7, message=9, score=3, gridless=False)


@pytest.fixture
def scene(tmp_path):
    return Club(tmp_path, feed=None)


def ledger_of(scene, *stored):
    with closing(sqlite3.connect(scene.db)) as db, db:
        db.execute("CREATE TABLE results (server, puzzle, player, message, score, grid)")
        db.execute("CREATE TABLE games (player, words, touch)")
        db.execute("CREATE TABLE imports (server)")
        db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, 'G')", [r[:5] for r in stored])
    return Ledger(scene.db, lambda: scene.now)


@pytest.mark.parametrize(
    ("said", "ticked", "stored", "found"),
    [
        ([ROW], True, [ROW], []),
        ([ROW], True, [], ["acknowledged, but not stored", "missing"]),
        ([ROW], False, [], ["missing"]),
        ([], False, [ROW], ["should not be stored"]),
        ([ROW], True, [ROW, ROW], ["stored twice"]),
    ],
)
def test_a_lost_a_revived_and_a_doubled_result_are_found(scene, said, ticked, stored, found):
    ledger, message = ledger_of(scene, *stored), scene.seed(scene.ann, "a paste")
    ledger.said[message] = said
    message.reactions = ["✅"] if ticked else []
    assert [problem.partition(":")[0] for problem in ledger.differences()] == found


@pytest.mark.parametrize(
    ("kind", "heading"),
    [
        ("daily recaps", "Wordle 2,006 recap"),
        ("titles", "## December 2026 is over"),
        ("welcomes", "👋"),
        ("reminders", "⏰ Wordle 2,006"),
    ],
)
def test_a_message_that_went_out_never_or_twice_is_found(scene, kind, heading):
    announcements, found = Announcements(scene), []
    announcements.due.add((kind, scene.guild, heading))
    for _ in range(3):
        found += [problem.partition(":")[0] for problem in announcements.problems()]
        scene.seed(scene.bot, f"{heading}\nand the rest")
    assert found == ["never went out", "went out 2 times"]


def test_a_settled_result_that_went_with_its_message_is_found(scene):
    ledger, message = ledger_of(scene), scene.seed(scene.ann, "a paste")
    ledger.said[message] = [ROW]
    ledger.keep(message)
    assert ledger.differences() == [f"acknowledged, but not stored: {ROW}"]


def test_a_deleted_result_may_stay_only_once_it_has_settled(scene):
    message = scene.seed(scene.ann, "a paste")
    ledger = ledger_of(scene, row := ROW._replace(message=message.id, gridless=0))
    ledger.deleted.add(message)
    scene.let_pass(hours=23)
    assert ledger.differences() == [f"should not be stored: {row}"]
    scene.let_pass(hours=1)
    assert ledger.differences() == []


def test_a_part_of_a_sheet_is_found(scene):
    sheets = Sheets(scene, ledger_of(scene))
    sheets.allowed.append({ALL, NOTHING})
    with closing(sqlite3.connect(scene.db)) as db, db:
        db.execute(
            f"CREATE TABLE standing AS SELECT {sheets.channel.guild} AS server, 100 AS puzzle"
        )
    assert [problem.partition(",")[0] for problem in sheets.problems()] == ["sheet 0 has 1 rows"]


def test_an_id_in_a_draft_is_found_and_one_in_the_operators_backup_is_not(scene, tmp_path):
    (tmp_path / "drafts").mkdir()
    for name in ("drafts/copy.db", "backup.db"):
        (tmp_path / name).write_bytes(scene.ann.id.to_bytes(8))
    found = traces(tmp_path, [scene.ann], but=[tmp_path / "backup.db"])
    assert found == ["drafts/copy.db holds ann"]


def test_a_lost_guess_a_public_word_and_a_missing_result_of_a_challenge_are_found(scene):
    ledger = ledger_of(scene)
    scene.rows("CREATE TABLE challenges AS SELECT 1 AS id, 1 AS ended, 9 AS message")
    scene.rows("CREATE TABLE challenge_players AS SELECT 1 AS challenge, 7 AS player, '' AS words")
    challenges = Challenges(scene, ledger, rng=None, counts=None)
    challenges.posted.append((scene.seed(scene.bot, "It is ||MOIST||"), 1, scene.ann))
    challenges.possible[1, 7] = {"crane"}
    lost, public = challenges.broken_promises()
    assert "is '', not one of {'crane'}" in lost
    assert "gave a word away" in public
    assert "has ended" in challenges.outdated()[0]
