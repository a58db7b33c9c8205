from dataclasses import fields

import pytest

from solver import Hint, score_guess
from solver.pool import read_list
from tests.cli.running import printed, printed_json, refusal


def fitting(word, colors):
    return [a for a in read_list("nyt-answers.txt") if score_guess(word, a) == colors]


def test_json_has_the_fields_of_a_hint_and_the_known_best_opener():
    hint = printed_json("hint", "--strategy", "optimal", "--pool", "classic")
    assert list(hint) == [field.name for field in fields(Hint)]
    assert (hint["guess"], hint["candidates"], hint["total"]) == ("salet", 2315, 7920)


@pytest.mark.parametrize(
    ("typed", "colors"),
    [
        ("-y--g", "BYBBG"),
        ("-----", "BBBBB"),
        ("--Y--", "BBYBB"),
        ("--gbb", "BBGBB"),
        ("-x._0", "BBBBB"),
        ("⬛🟨⬛⬛🟩", "BYBBG"),
    ],
)
def test_colors_may_begin_with_a_dash_and_options_may_follow(typed, colors):
    hint = printed_json("hint", "CRANE", typed, "--strategy", "minimax")
    assert (hint["strategy"], hint["candidates"]) == ("minimax", len(fitting("crane", colors)))


def test_a_few_candidates_are_listed_with_the_rows_and_the_hint():
    lines = printed("hint", "crane", "gggbg", "--strategy", "entropy").splitlines()
    words = fitting("crane", "GGGBG")
    assert lines[:2] == ["1 CRANE GGGBG", f"{len(words)} candidates:"]
    assert sorted(lines[2].lower().split()) == words
    assert lines[4].startswith("Try ")
    assert lines[6].startswith("Runners-up: ")


def test_the_text_leads_with_an_everyday_word_and_json_gives_the_very_best():
    shown, best = printed("hint", "light", "wwwww"), printed_json("hint", "light", "-w-w-")["guess"]
    assert f"Try {best.upper()}" not in shown
    assert f"{best.upper()} is " in shown and " tests " in shown


def test_a_hard_mode_hint_keeps_the_greens():
    guess = printed_json("hint", "crane", "gggbg", "--hard")["guess"]
    assert (guess[:3], guess[4]) == ("cra", "e")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("crane", "1 word but 0 rows"),
        ("crane byb", "five colors"),
        ("crnae bbbbb", "CRNAE is not in the nyt word list"),
        ("crane bbbbb horse bbbbg", "CRANE showed no E"),
        ("crane ggggg", "won with CRANE"),
        ("crane gbbbb split bbbbb --hard", "the first letter must be C"),
        ("--strategy best", 'no strategy "best"'),
        ("--pool old", "nyt or classic"),
        ("--hrad", '"--hrad" is neither five colors nor an option'),
    ],
)
def test_bad_input_gets_one_message_with_the_cause(args, cause):
    assert cause in refusal("hint", *args.split())


def test_json_has_the_real_word_and_the_text_masks_it():
    args = ("hint", "salet", "YBBBB", "mucho", "BBBBB", "brisk", "BBBGB", "--pool", "classic")
    word = printed_json(*args)["guess"]
    assert score_guess("brisk", word) == "BBBGB"
    assert "Try G****" in printed(*args) and word not in printed(*args).lower()


def test_a_value_of_the_wrong_type_gets_one_message_that_names_its_option():
    assert "'--seed'" in refusal("play", "--seed", "abc")
