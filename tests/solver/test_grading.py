"""A guess's cost by the kinder of the forecast and equal chances."""

import pytest

from solver import SolverError, grade_guess, review_game, score_guess
from solver.advice import give_advice
from solver.pool import load_pool
from solver.review import strategies_in_place

POOL = load_pool("classic")
FRESH = {"toddy", "moist"}
PAST = [word for word in map(POOL.words.__getitem__, POOL.answers) if word not in FRESH]
GAME = ["choir", "found", "dolly", "podgy", "today", "toddy"]


def rows(words, answer):
    return [(word, score_guess(word, answer)) for word in words]


def test_neither_knowing_past_answers_nor_forgetting_them_is_charged():
    history, past = [("joist", "BGGGG")], [*PAST, "foist"]  # FOIST, HOIST and MOIST are left
    assert grade_guess(history, "moist").cost == 0
    assert grade_guess(history, "hoist", past_answers=past).cost == 0
    trap = [("fight", "BGGGG")]
    fresh_might = [word for word in PAST if word != "might"] + ["bight", "wight"]
    assert grade_guess(trap, "might").cost == 0.5
    assert grade_guess(trap, "might", past_answers=fresh_might).cost == 0


def test_a_review_charges_each_turn_as_a_grade_does_and_adds_up():
    even, kinder = review_game(GAME), review_game(GAME, past_answers=PAST)
    grades = [grade_guess(rows(GAME[:n], "toddy"), GAME[n], past_answers=PAST) for n in range(6)]
    assert [turn.cost for turn in kinder.turns] == [grade.cost for grade in grades]
    assert all(a.cost <= b.cost for a, b in zip(kinder.turns, even.turns, strict=True))
    assert kinder.turns[0] == even.turns[0]
    assert kinder.baseline + kinder.cost - kinder.luck == pytest.approx(6)


def test_no_past_answers_give_the_figures_of_equal_chances():
    assert review_game(GAME, past_answers=[]) == review_game(GAME)


def test_the_better_word_is_an_everyday_one_if_that_is_nearly_the_best():
    grade = grade_guess(rows(GAME[:2], "toddy"), "dolly")
    assert (grade.best, grade.better.word) == ("dedal", "delay")
    assert grade.better.saving == pytest.approx(7 / 23)
    assert grade_guess(rows(GAME[:2], "toddy"), "delay").better is None


def test_of_two_words_that_are_as_good_the_fresh_one_is_suggested():
    history = [("joist", "BGGGG")]
    past = [word for word in PAST if word != "hoist"] + ["moist"]
    assert grade_guess(history, "puppy").better.word == "foist"
    assert grade_guess(history, "puppy", past_answers=past).better.word == "hoist"


def test_a_hint_that_plays_safe_is_not_blamed_for_passing_up_a_gamble():
    history = rows(["sauce", "deter"], "offer")
    past = [word for word in PAST if word not in ("offer", "mover")]
    word = give_advice(history, strategy="forecast", past_answers=past).word
    assert grade_guess(history, word, past_answers=past).better is None


def test_without_past_answers_a_safe_hint_keeps_its_cost_but_is_told_of_no_better_word():
    history = rows(["least"], "parer")
    word = give_advice(history, hard=True).word
    grade = grade_guess(history, word, hard=True)
    assert grade.cost > 0.1
    assert grade.better is None
    assert grade_guess(history, "adage", hard=True).better


def test_only_a_word_with_more_than_an_even_chance_is_the_favorite():
    past = [*PAST, "foist"]  # of FOIST, HOIST and MOIST, only the last is fresh
    review = review_game(["joist", "hoist", "moist"], past_answers=past)
    assert [turn.favorite for turn in review.turns] == [False, False, True]
    assert not review_game(["joist", "moist"]).turns[1].favorite


def test_a_guess_that_breaks_hard_mode_is_refused():
    with pytest.raises(SolverError, match="Hard mode"):
        grade_guess([("joist", "BGGGG")], "crane", hard=True)


def test_forecast_is_among_the_strategies_only_with_past_answers():
    review = review_game(["joist", "moist"])
    assert "forecast" not in strategies_in_place(review)[1]
    assert strategies_in_place(review, past_answers=[*PAST, "foist"])[1]["forecast"] == "moist"
