from dataclasses import replace

import pytest

from bot.features.coach.text import lessons
from solver import Review, Turn
from solver.grading import Better
from solver.review import Repeat

MISS = Turn("crane", "BYBBG", 3158, 47, "crane", 0.0, 0.0, True, None, {})
WIN = Turn("horse", "GGGGG", 4, 1, "horse", 0.0, 0.0, True, None, {})


def game(*turns):
    return Review("horse", 3.55, turns, len(turns), False, "", listed=True)


def costing(cost, turn=MISS, **changes):
    better = Better("delay", cost, can_win=True, most_left=4, most_left_by_guess=9)
    return replace(turn, cost=cost, better=better, **changes)


@pytest.mark.parametrize(
    ("cost", "luck", "sentence"),
    [
        (0.0, 0.1, "You played perfectly, and luck evened out."),
        (0.1, -0.5, "Every guess was good, but luck went against you."),
        (0.3, 0.5, "You played well, and luck was on your side."),
        (0.4, 0.5, "One guess was costly, but luck was on your side."),
    ],
)
def test_the_verdict_tells_play_from_luck(cost, luck, sentence):
    turn = costing(cost) if cost > 0.1 else replace(MISS, cost=cost)
    assert lessons.verdict(game(replace(turn, luck=luck), WIN)) == sentence


def test_each_poor_turn_gets_one_better_word_and_the_costliest_a_reason():
    assert lessons.by_turn(game(costing(0.2), costing(0.35), WIN), str.upper) == [
        "DELAY would have saved a fifth of a guess.",
        "DELAY would have saved a third of a guess. It leaves at most 4 words, and yours up to 9.",
        "",
    ]


def test_with_few_words_left_the_reason_is_that_the_guess_could_not_win():
    careless = costing(0.5, before=3, ignored="SOARE showed an O")
    [lesson, _] = lessons.by_turn(game(careless, WIN), str.upper)
    assert lesson.endswith("Yours could not be the answer: SOARE showed an O.")


def test_passing_up_the_last_word_is_told_as_that_and_not_as_a_saving():
    horse = Better("horse", 1.0, can_win=True, most_left=1, most_left_by_guess=1)
    review = game(replace(MISS, before=1, cost=1.0, better=horse), WIN)
    assert lessons.by_turn(review, str.upper)[0] == "HORSE was the only likely word left."


def test_luck_is_told_once_and_only_the_way_that_the_game_went():
    review = game(replace(MISS, luck=-0.6), replace(MISS, luck=0.6), replace(WIN, luck=0.8))
    assert lessons.by_turn(review, str.upper) == ["", "", "Lucky: it was one of 4 words."]


def test_a_win_that_a_hint_called_likely_is_not_called_a_long_shot():
    review = game(MISS, replace(WIN, luck=0.8, favorite=True))
    assert lessons.by_turn(review, str.upper)[1] == (
        "The forecast made it the favorite of 4 words, which counts as luck."
    )


def test_a_turn_that_has_no_better_word_is_good_whatever_it_cost():
    safe = replace(MISS, cost=0.35)
    assert lessons.choice(safe) == "Good"
    assert lessons.verdict(game(safe, WIN)) == "Every guess was good, and luck evened out."


def test_nobody_is_blamed_for_finding_a_rare_word():
    found = costing(1.0, WIN, listed=False)
    assert lessons.choice(found) == "Well found"
    assert lessons.by_turn(game(MISS, found), str.upper) == ["", ""]


@pytest.mark.parametrize(
    ("word", "cost", "told"), [("hoist", 0.25, True), ("hoist", 0.2, False), ("delay", 0.9, False)]
)
def test_a_past_answer_is_mentioned_only_if_it_mattered_and_was_not_suggested(word, cost, told):
    review = replace(game(costing(0.2), MISS, WIN), repeats=(Repeat(2, word, 0, cost, "horse"),))
    assert ("had been the answer on 19 Jun 2021" in lessons.past_answer(review)) == told
