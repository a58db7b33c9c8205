from dataclasses import replace

import pytest

from bot.features.coach.text import lessons
from solver import Review, Turn

MISS = Turn("crane", "BYBBG", 3158, 47, "crane", 0.0, 0.0, True, None, {})
WIN = Turn("horse", "GGGGG", 4, 1, "horse", 0.0, 0.0, True, None, {})


def game(*turns):
    return Review("horse", 3.55, turns, len(turns), False, "", listed=True)


@pytest.mark.parametrize(
    ("cost", "luck", "sentence"),
    [
        (0.0, 0.1, "You played perfectly, and luck evened out."),
        (0.1, -0.5, "You played very well, but luck went against you."),
        (0.4, 0.5, "You played well, and luck was on your side."),
        (0.9, 0.5, "Some of your choices were costly, but luck was on your side."),
    ],
)
def test_the_verdict_tells_play_from_luck(cost, luck, sentence):
    assert lessons.verdict(game(replace(MISS, cost=cost, luck=luck), WIN)) == sentence


def test_a_costly_choice_matters_more_than_any_luck():
    lucky = replace(WIN, luck=1.2)
    assert lessons.turning_point(game(replace(MISS, cost=0.1), lucky)) == (
        "Guess 2 mattered most: HORSE hit the answer with 4 words to choose from."
    )
    assert lessons.turning_point(game(replace(MISS, cost=0.45), lucky)) == (
        "Guess 1 mattered most: CRANE gave away 0.45 guesses."
    )


@pytest.mark.parametrize(
    ("everyday_cost", "ending"),
    [
        (0.0, "So was the everyday CHILD."),
        (0.05, "The best everyday word, CHILD, is 0.05 behind it."),
        (0.2, "No everyday word beats yours."),
    ],
)
def test_a_rare_best_word_is_followed_by_the_everyday_one(everyday_cost, ending):
    turn = replace(MISS, best="trild", cost=0.2, everyday="child", everyday_cost=everyday_cost)
    told = lessons.better_guesses(turn, str.upper)
    assert told == f"TRILD was 0.20 guesses better on average. {ending}"


def test_a_guess_off_the_list_is_told_so_unless_it_won():
    assert "not on the list" in lessons.no_chance(replace(MISS, listed=False))
    assert not lessons.no_chance(replace(WIN, listed=False))
    careless = replace(MISS, listed=False, cost=0.4, ignored="SOARE showed an O")
    assert lessons.no_chance(careless) == (
        "It could not be the answer: SOARE showed an O. "
        "It is also not on the list of likely answers."
    )
