import os
from datetime import UTC, datetime

import pytest

from bot.cli.answers import past_answers
from tests.cli.running import printed_json, refusal, wordpar
from tests.loopback import FakeFeed

WORDS = dict(enumerate(["cigar", "rebut", "sissy", "humph", "awake", "blush"]))


@pytest.fixture(autouse=True)
def four_puzzles_have_ended(monkeypatch):
    noon = datetime(2021, 6, 23, 12, tzinfo=UTC)
    monkeypatch.setattr("bot.cli.answers.utc_now", lambda: noon)


def test_counting_makes_no_database(tmp_path):
    assert printed_json("answers") == {"known": 0, "missing": 4}
    assert not (tmp_path / "wordpar.db").exists()


def test_fetching_fills_the_gaps_and_asks_for_no_live_word(monkeypatch):
    with FakeFeed({p: word for p, word in WORDS.items() if p != 2}) as feed:
        monkeypatch.setitem(os.environ, "WORDPAR_ANSWER_URL", feed.url)
        assert printed_json("answers", "--fetch") == {"known": 3, "missing": 1}
        feed.answers = WORDS
        assert printed_json("answers", "--fetch") == {"known": 4, "missing": 0}
    assert feed.asked == [3, 2, 1, 0, 2]
    assert list(past_answers(None).words.values()) == ["cigar", "rebut", "sissy", "humph"]


def test_a_feed_that_fails_is_named_as_the_cause(monkeypatch):
    with FakeFeed(WORDS) as feed:
        feed.fail(403)
        monkeypatch.setitem(os.environ, "WORDPAR_ANSWER_URL", feed.url)
        result = wordpar("answers", "--fetch")
    assert result.exit_code == 1
    assert "status 403" in result.stderr


def test_fetching_with_the_feed_off_says_so():
    assert "WORDPAR_ANSWER_URL is off" in refusal("answers", "--fetch")


def test_a_files_live_words_are_left_out(tmp_path, capsys):
    file = tmp_path / "answers.csv"
    file.write_text("puzzle,word\n" + "".join(f"{p},{word}\n" for p, word in WORDS.items()))
    assert list(past_answers(file).words) == [0, 1, 2, 3]
    assert "2 puzzles that someone may yet play" in capsys.readouterr().err


def test_a_file_with_a_non_word_is_refused_at_once(tmp_path):
    (tmp_path / "a.csv").write_text("puzzle,word\n0,cigar\n1,zzzzz\n")
    assert "a.csv: The past answer to puzzle 1" in refusal("assist", "--answers", "a.csv")


@pytest.mark.parametrize("command", [("compare", "moist"), ("review", "tarse"), ("assist",)])
def test_a_damaged_database_stops_no_command_that_can_do_without_it(tmp_path, command):
    (tmp_path / "wordpar.db").write_text("This is no database.")
    result = wordpar(*command)
    assert result.exit_code == 0 and "Going on without the past answers" in result.stderr
