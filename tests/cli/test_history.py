import json
from pathlib import Path

import pytest

from bot.core.puzzles import live_puzzles, utc_now
from solver import words_left
from tests.cli.running import printed, printed_json, refusal, wordpar
from tests.pictures import screenshot

ROWS = ("crane", "BGGBG", "slate", "BBGGG")  # they leave GRATE, IRATE and ORATE
FORECAST = ("hint", *ROWS, "--strategy", "forecast", "--answers", "a.csv")


def write_answers(live="cigar", skipped=0):
    others = [word for word in words_left() if not word.endswith("rate")] * 10
    puzzles = live_puzzles(utc_now())
    words = ["cigar", "grate", *others][: puzzles.start - 1] + ["irate"] + [live] * len(puzzles)
    rows = [f"{puzzle},{word}" for puzzle, word in enumerate(words)]
    Path("a.csv").write_text("\n".join(["puzzle,word", *rows[skipped:]]))


def test_candidates_have_their_chances_and_past_answers_their_dates():
    write_answers()
    lines = printed(*FORECAST).splitlines()
    first = lines.index("3 candidates:") + 1
    assert lines[first].startswith("ORATE") and lines[first].endswith("%")
    assert any(line.startswith("GRATE") and line.endswith("on 20 Jun 2021") for line in lines)
    assert printed_json(*FORECAST)["guess"] == "orate"


def test_a_live_word_changes_nothing():
    def everything(live):
        write_answers(live)
        typed = [" ".join(ROWS), "h", "c"]
        assisted = printed("assist", "--answers", "a.csv", typed=typed)
        return printed(*FORECAST), assisted, printed("compare", "orate", "--answers", "a.csv")

    assert everything("orate") == everything("moist")


@pytest.mark.parametrize(("skipped", "key"), [(0, "forecast"), (500, "optimal")])
def test_assist_goes_by_the_forecast_once_the_history_is_nearly_whole(skipped, key):
    write_answers(skipped=skipped)
    result = wordpar("assist", "--answers", "a.csv", typed=["h"])
    assert ("The forecast" in result.stdout) == (key == "forecast")
    assert ("lacks 500" in result.stderr) == bool(skipped)


def test_a_hint_is_optimals_unless_forecast_is_asked_for():
    write_answers()
    assert printed_json("hint", *ROWS, "--answers", "a.csv")["strategy"] == "optimal"


def test_with_nothing_stored_forecast_works_and_says_how_to_get_the_answers():
    result = wordpar("hint", *ROWS, "--strategy", "forecast", "--json")
    assert "no past answers" in json.loads(result.stdout)["why"] and "--fetch" in result.stderr


def test_a_picture_gives_the_hint_that_its_rows_would():
    Path("game.png").write_bytes(screenshot(["crane", "slate"], "orate"))
    assert printed("hint", "--picture", "game.png") == printed("hint", *ROWS)
    assert "not as both" in refusal("hint", *ROWS, "--picture", "game.png")


def test_a_comparison_says_when_forecast_had_little_to_go_by():
    Path("a.csv").write_text("puzzle,word\n0,cigar\n1,rebut\n")
    assert "forecast has only 2 of the past" in printed("compare", "moist", "--answers", "a.csv")
    assert "forecast has no past" in printed("compare", "moist", "--strategy", "forecast")
    write_answers()  # GRATE is the second of them, but none is missing
    assert "has only" not in printed("compare", "grate", "--answers", "a.csv")
