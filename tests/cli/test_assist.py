import re

from solver import score_guess
from tests.cli.running import complaints, printed, refusal, wordpar

ASSIST = ("assist", "--strategy", "entropy", "--pool", "classic")


def test_colors_alone_go_with_the_hinted_word():
    shown = printed(*ASSIST, typed=["", "b b y b b"])
    hinted = re.search(r"Try (\w+)", shown)[1]
    assert f"1 {hinted} BBYBB" in shown


def test_undo_returns_to_the_position_before():
    shown = printed(*ASSIST, typed=["crane gggbg", "crate gggbg", "UNDO", "c", "/undo"])
    assert re.findall(r"([\d,]+) candidate", shown) == ["3", "2", "3", "3", "2,315"]
    assert "CRAZE" in shown


def test_a_mistake_gets_its_reason_and_leaves_the_game_as_it_was():
    typed = ["undo", "crane bbbbb", "split bbbbb horse bbbbg", "blah", "split bbbbb"]
    result = wordpar(*ASSIST, typed=typed)
    no_row, clash, no_word = complaints(result)
    assert "no row to take back" in no_row
    assert "CRANE showed no E" in clash
    assert "five letters" in no_word
    assert result.stdout.count("2 SPLIT BBBBB") == 1


def test_a_won_game_takes_no_more_rows_until_a_new_one():
    result = wordpar(*ASSIST, typed=["crane ggggg", "split bbbbb", "new", "split bbbbb"])
    assert "Solved in 1." in result.stdout
    assert "won with CRANE" in complaints(result)[0]
    assert "1 SPLIT BBBBB" in result.stdout


def test_a_lost_game_shows_what_was_left():
    words = ["batch", "catch", "hatch", "latch", "match", "patch"]
    shown = printed(*ASSIST, typed=[f"{word} {score_guess(word, 'watch')}" for word in words])
    assert "That was the last guess.\n1 candidate:\nWATCH\n" in shown


def test_quit_leaves_the_rest_unread():
    assert "1 CRANE" not in printed(*ASSIST, typed=["quit", "crane bbbbb"])


def test_a_wrong_strategy_is_refused_before_the_game():
    assert "no strategy" in refusal("assist", "--strategy", "best")


def test_colors_alone_go_with_a_hint_that_was_masked():
    shown = printed(*ASSIST, typed=["salet ybbbb mucho bbbbb brisk bbbgb", "", "ggggg"])
    assert "Try G****" in shown and "Solved in 4." in shown


def test_the_list_of_a_few_candidates_names_the_other_words_that_fit():
    shown = printed("assist", typed=["crane bggbg irate bgggg grate bgggg", "c"])
    assert "PRATE fits too" in shown


def test_a_won_game_ends_with_the_comparison_and_a_review():
    shown = printed(*ASSIST, typed=["crane bbbbb", "moist ggggg"])
    assert "Par for MOIST" in shown and "for 2 in all" in shown


def test_a_lost_game_gets_its_review_once_an_answer_that_fits_is_given():
    words = ["batch", "catch", "hatch", "latch", "match", "patch"]
    rows = [f"{word} {score_guess(word, 'watch')}" for word in words]
    result = wordpar(*ASSIST, typed=[*rows, "moist", "watch"])
    assert "Row 1 does not fit" in complaints(result)[0]
    assert "Par for WATCH" in result.stdout and "(a lost game)" in result.stdout


def test_an_idea_names_no_word():
    shown = printed("assist", typed=["crane ybybb hoist ybbby", "i"])
    assert "5 words differ by just one letter" in shown and "Try" not in shown
