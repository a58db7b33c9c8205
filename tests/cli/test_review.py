import json

import pytest

from bot.cli.review import show_review
from solver import Review
from solver.grading import Better
from solver.review import Turn
from tests.cli.running import printed, printed_json, refusal, wordpar
from tests.pictures import screenshot


def shown(capsys, *, proven):
    south = Better("south", 0.28, can_win=True, most_left=5, most_left_by_guess=9)
    turns = (
        Turn("crane", "BYBBG", 3158, 47, "tarse", 0.031, -0.001, proven, None, {}),
        Turn("split", "YBBBB", 47, 6, "south", 0.28, -0.28, True, "a clue", {}, better=south),
    )
    show_review(Review("horse", 3.55, turns, 4, False, "The summary.", listed=True))
    return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]


def test_each_turn_has_its_figures_and_the_summary_comes_last(capsys):
    lines = shown(capsys, proven=True)
    assert lines[3:5] == [
        "1 CRANE BYBBG 3,158 47 Good 0.03 +0.00",
        "2 SPLIT YBBBB 47 6 Fair 0.28 -0.28",
    ]
    assert lines[-1] == "The summary."
    assert "~" not in "".join(lines)


def test_the_verdict_comes_first_and_only_a_turn_that_was_not_good_gets_a_better_word(capsys):
    lines = shown(capsys, proven=True)
    assert lines[0] == "You played well, but luck went against you."
    assert "SPLIT: SOUTH would have saved a quarter of a guess." in " ".join(lines)
    assert "TARSE" not in " ".join(lines)


def test_the_strategies_are_shown_only_when_asked_for():
    assert "entropy" not in printed("review", "crane", "moist")
    assert "entropy" in printed("review", "crane", "moist", "--strategies")


def test_only_values_that_are_not_proven_are_marked(capsys):
    lines = shown(capsys, proven=False)
    assert lines[3].endswith("~0.03 ~+0.00")
    assert "~" not in lines[4]
    assert any(line.startswith("~ marks") for line in lines)


def test_json_of_a_lost_game_adds_up_to_seven():
    words = ("salet,catch", "hatch", "latch", "match", "patch")
    review = printed_json("review", *words, "--answer", "watch", "--pool", "classic")
    net = sum(turn["cost"] - turn["luck"] for turn in review["turns"])
    assert review["baseline"] == pytest.approx(7920 / 2315)
    assert review["baseline"] + net == pytest.approx(7)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("crane --answer horse", "not over"),
        ("crane horse --answer crane", "won with CRANE"),
        ("", "no game to review"),
        ("crane hors", "five letters"),
        ("horse split crane --hard", "Hard mode does not allow SPLIT"),
        ("crane " * 7, "at most six"),
    ],
)
def test_bad_input_gets_one_message_with_the_cause(args, cause):
    assert cause in refusal("review", *args.split())


def test_past_answers_mark_only_the_guesses_that_were_used_before_that_game(tmp_path):
    answers = tmp_path / "answers.csv"
    answers.write_text("puzzle,word\n0,hoist\n1,moist\n2,joist\n")
    game = ("review", "salet", "hoist", "joist", "moist", "--answers", str(answers))
    [repeat] = printed_json(*game)["repeats"]
    assert (repeat["turn"], repeat["word"], repeat["puzzle"]) == (2, "hoist", 0)
    assert len(printed_json(*game, "--puzzle", "3")["repeats"]) == 2


def test_a_screenshot_is_reviewed_as_its_words_are_and_what_was_read_is_told(tmp_path):
    (picture := tmp_path / "game.png").write_bytes(screenshot(["crane", "moist"], "moist"))
    result = wordpar("review", "--picture", str(picture), "--json")
    assert json.loads(result.stdout) == printed_json("review", "crane", "moist")
    assert "CRANE BBBBB MOIST GGGGG" in result.stderr
    assert "wordpar review crane moist" in result.stderr
    assert "not both" in refusal("review", "crane", "--picture", str(picture))


def test_a_screenshot_of_an_unfinished_game_gets_a_hint(tmp_path):
    (picture := tmp_path / "game.png").write_bytes(screenshot(["crane", "sloth"], "moist"))
    text = printed("review", "--picture", str(picture), "--answer", "moist")
    assert "Try FOIST" in text
    assert "Best play" not in text


def test_a_game_on_ones_own_words_is_reviewed_against_them(tmp_path):
    (words := tmp_path / "words.txt").write_text("zzzza\nzzzzb\nzzzzc\n")
    review = printed_json("review", "zzzza", "zzzzb", "--pool", str(words))
    assert review["baseline"] == (1 + 2 + 3) / 3
    assert review["turns"][0]["left"] == ["zzzzb", "zzzzc"]
