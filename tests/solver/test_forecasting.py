import random

import pytest

from solver import (
    SolverError,
    best_guess,
    candidate_chances,
    compare_strategies,
    forecast,
    review_game,
    words_left,
)
from solver.chances import percent
from solver.simulate import run_forecast

CLASSIC = words_left(pool="classic")
ADDED = sorted(set(words_left()) - set(CLASSIC))
PAST = random.Random(0).sample(CLASSIC, 1500)
ORATE = [("crane", "BGGBG"), ("slate", "BBGGG")]


def share(chances, words):
    return sum(chances[word] for word in set(words))


@pytest.mark.parametrize("past", [[], ["cigar"], ["cigar"] * 3, PAST, words_left() * 2])
def test_every_legal_guess_has_a_chance_and_they_add_up(past):
    chances = forecast(past)
    assert len(chances) == 14_855 and min(chances.values()) > 0
    assert sum(chances.values()) == pytest.approx(1)


def test_one_past_answer_is_no_reason_to_expect_it_again():
    assert forecast(["cigar"])["cigar"] < forecast([])["cigar"]


def test_used_words_are_unlikely_until_the_editor_reuses_them():
    assert share(forecast(PAST), PAST) < 0.01
    assert share(forecast(PAST + random.Random(1).sample(PAST, 90)), PAST) > 0.7


def test_it_follows_the_editor_to_the_added_words():
    assert share(forecast(PAST), ADDED) < 0.05 < 0.7 < share(forecast(PAST + ADDED[:90]), ADDED)


def test_age_matters_only_if_the_repeats_have_been_old_words():
    def old_to_new(repeats):
        chances = forecast(PAST + repeats)
        return share(chances, PAST[101:301]) / share(chances, PAST[1201:1401])

    assert old_to_new(PAST[:100:4]) > 100
    assert old_to_new(PAST[::60]) == pytest.approx(1, abs=0.3)


def test_a_gap_does_no_harm():
    whole = forecast(PAST)
    gappy = forecast({n: word for n, word in reversed(list(enumerate(PAST))) if n % 40})
    fresh = set(CLASSIC) - set(PAST)
    assert share(gappy, fresh) == pytest.approx(share(whole, fresh), abs=0.06)


@pytest.mark.parametrize(
    ("past", "cause"),
    [
        (["cigar", "rebux"], "puzzle 1 is wrong: REBUX"),
        (["cigar", "no"], "five letters"),
        ([None], "puzzle 0"),
        ([["cigar"]], "puzzle 0"),
        ("cigar", "list of words"),
        ({"cigar", "rebut"}, "oldest first"),
        ({-1: "cigar"}, "puzzle numbers"),
        (["cigar"] * 50_001, "puzzle numbers"),
    ],
)
def test_a_bad_history_is_refused_with_the_cause(past, cause):
    with pytest.raises(SolverError, match=cause):
        forecast(past)


@pytest.mark.parametrize(("used", "fresh"), [("irate", "grate"), ("grate", "irate")])
def test_the_hint_and_the_chances_put_the_unused_word_first(used, fresh):
    past = [word for word in PAST if word not in (used, fresh)] + ["orate", used]
    assert best_guess(ORATE, strategy="forecast", past_answers=past).guess == fresh
    first, *rest = candidate_chances(ORATE, past)
    assert (first.word, first.puzzle) == (fresh, None) and first.chance > 0.9
    assert {c.word: c.puzzle for c in rest} == {"orate": len(past) - 2, used: len(past) - 1}


def test_a_hint_says_when_it_has_little_to_go_by():
    whys = [best_guess(ORATE, strategy="forecast", past_answers=PAST[:n]).why for n in (0, 9, 1500)]
    assert "no past answers" in whys[0] and "only 9 of" in whys[1] and "go by" not in whys[2]


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("word", [PAST[-1], "loris"])
def test_no_word_is_ruled_out(word, hard):
    assert run_forecast(word, PAST, hard=hard).words[-1] == word


def test_a_comparison_plays_a_past_answer_as_on_its_day():
    on_its_day = run_forecast(PAST[1400], PAST[:1398])
    assert compare_strategies(PAST[1400], past_answers=PAST).runs["forecast"] == on_its_day
    assert "forecast" not in compare_strategies(PAST[1400]).runs


def test_trying_a_used_word_in_place_of_the_fresh_one_is_noted_but_costs_nothing():
    past = [word for word in PAST if word != "grate"] + ["crane", "orate", "irate"]
    review = review_game([word for word, _ in ORATE] + ["irate", "grate"], past_answers=past)
    repeat = review.repeats[-1]
    assert (repeat.turn, repeat.puzzle, repeat.instead) == (3, len(past) - 1, "grate")
    assert 0.9 < repeat.cost < 1
    assert review.turns[2].cost == 0


def test_a_chance_is_never_shown_as_impossible_or_certain():
    shown = [percent(chance) for chance in (1e-6, 0.004, 0.0099, 0.12, 0.999, 1)]
    assert shown == ["<0.1%", "0.4%", "1%", "12%", ">99%", "100%"]
