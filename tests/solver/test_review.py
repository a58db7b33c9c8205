import codecs
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import SolverError, best_guess, grading, review_game
from solver.everyday import best_everyday, everyday_words
from solver.hints import words_left
from solver.pool import Pool, load_pool
from solver.position import Position
from solver.search import UNLIMITED
from solver.simulate import run_strategy
from tests.solver.search.brute import Brute, pools

SLUR = codecs.decode("ovgpu", "rot13")
LOST_GAME = ["tarse", "fight", "might", "light", "night", "wight"]


def assert_adds_up(game, score):
    assert game.score == score
    assert game.baseline + game.cost - game.luck == pytest.approx(score, abs=1e-9)
    assert all(turn.cost >= 0 for turn in game.turns)


@given(pools(), st.booleans(), st.randoms(use_true_random=True))
def test_costs_and_luck_agree_with_brute_force(pool, hard, random):
    answer, brute = random.choice(pool.everything.tolist()), Brute(hard=hard, sure=False)
    position, words, values = Position.start(pool, hard=hard), [], []
    while not position.over:
        guess, size = random.choice(position.legal.tolist()), position.candidates.size
        words.append(pool.words[guess])
        values.append({word: total / size for word, (total, _) in brute.values(position).items()})
        position = position.against(guess, answer)
    best = [*(min(value.values()) for value in values), 0 if position.won else 1]

    game = review_game(words, pool=pool, answer=pool.words[answer], hard=hard)

    assert game.proven and game.baseline == pytest.approx(best[0])
    assert_adds_up(game, len(words) if position.won else 7)
    for number, (turn, value) in enumerate(zip(game.turns, values, strict=True)):
        assert value[turn.best] == best[number]
        assert turn.cost == pytest.approx(value[turn.word] - best[number])
        assert turn.luck == pytest.approx(value[turn.word] - 1 - best[number + 1])


def test_a_rare_best_guess_comes_with_the_best_everyday_one():
    answers = words_left([("ratio", "YGYBB")])
    pool = Pool.of("small", answers, ["pects", "empty", "speak", "crane", "moist"])
    values = Brute(hard=False, sure=False).values(Position.start(pool))

    turn = review_game(["crane", "taper"], pool=pool).turns[0]

    assert (turn.best, turn.everyday) == ("pects", "empty")
    gap = values["empty"][0] - values["pects"][0]
    assert turn.everyday_cost == pytest.approx(gap / len(answers)) and gap > 0


@given(pools(), st.booleans())
def test_the_best_everyday_guess_agrees_with_brute_force(pool, hard):
    start = Position.start(pool, hard=hard)
    values = Brute(hard=hard, sure=False).values(start)
    everyday = pool.everything[everyday_words(pool)]
    telling = [pool.words[w] for w in everyday if len(set(pool.patterns(w, pool.answers))) > 1]
    plain = {word: values[word][0] for word in telling}
    if found := best_everyday(start, grading.BUDGET):
        assert plain[pool.words[found[0]]] == found[1] == min(plain.values())
    else:
        assert not plain or start.candidates.size <= 2


def test_a_turn_names_the_words_left_once_there_are_ten_or_fewer():
    first, second, third, last = review_game(["salet", "irons", "hoist", "moist"]).turns
    assert (first.after, first.left, first.listed) == (22, (), False)
    assert set(second.left) == {"foist", "hoist", "joist", "moist", "posit"}
    assert (third.listed, last.left) == (True, ())


def test_an_opener_costs_the_difference_between_selbys_totals():
    game = review_game(["adieu", "about"], pool="classic")
    first = game.turns[0]
    assert (first.best, first.before, first.colors, first.proven) == ("salet", 2315, "GBBBY", True)
    assert (game.baseline, first.cost) == pytest.approx((7920 / 2315, (8370 - 7920) / 2315))


def test_a_reply_proven_in_valuing_the_opener_is_not_sought_again(monkeypatch):
    monkeypatch.setattr(grading, "SECOND_BUDGET", 1)  # too little to prove anything anew
    monkeypatch.setattr("solver.search.values.WORTH_KEEPING", 1)
    best = best_guess([("plaid", "BBBBB")], pool="classic", exhaustive=True).guess
    second = review_game(["plaid", best, "shore"], pool="classic").turns[1]
    assert (second.best, second.cost, second.proven) == (best, 0, True)


@pytest.mark.parametrize("answer", ["jolly", "waver", "cigar", "boxer", "salve"])
def test_following_optimal_costs_nothing(answer):
    words = run_strategy("optimal", answer, pool="classic").words
    game = review_game(words, pool="classic")
    assert [(turn.best, turn.cost) for turn in game.turns] == [(word, 0) for word in words]


def test_a_lost_game_counts_seven_and_its_last_best_word_is_a_candidate():
    game = review_game(LOST_GAME, answer="bight")
    assert_adds_up(game, 7)
    assert game.turns[-1].best in ("bight", "wight") and "a lost game" in game.summary


def test_an_unlisted_answer_is_not_slipped_into_the_candidates():
    game = review_game(["crane", "loris"])
    assert_adds_up(game, 2)
    assert game.turns[1].before == best_guess([("crane", "BYBBB")]).candidates
    assert game.turns[1].cost > 0


def test_a_hard_mode_baseline_does_not_depend_on_the_opener():
    best, other = (review_game([word], hard=True) for word in ("salet", "tarse"))
    assert best.baseline == other.baseline == 11584 / 3158
    assert other.turns[0].best == "salet"
    assert other.turns[0].cost == pytest.approx((11601 - 11584) / 3158)


def test_hard_mode_has_its_own_baseline():
    game = review_game(["salet", "stale"], pool="classic", hard=True)
    assert game.hard and 7920 < game.baseline * 2315 <= 8122


def test_a_guess_that_the_search_missed_costs_nothing_rather_than_less(monkeypatch):
    best = best_guess([("fjord", "BBBYB")], pool="classic", exhaustive=True).guess
    monkeypatch.setattr("solver.search.values.WORTH_KEEPING", UNLIMITED)
    hasty = grading.best_lines
    monkeypatch.setattr(grading, "best_lines", lambda p, **how: hasty(p, **how | {"budget": 1}))
    turn = review_game(["fjord", best, "rival"], pool="classic").turns[1]
    assert (turn.best, turn.cost, turn.proven) == (best, 0, False)


def test_a_turn_names_the_ignored_clue_and_what_the_published_strategies_play():
    first, second, _ = review_game(["crane", "sheep", "ghost"]).turns
    assert (first.ignored, second.ignored) == (None, "CRANE showed no E")
    assert len(second.others) == 5
    for key, word in second.others.items():
        assert word == best_guess([("crane", "BBBBB")], strategy=key).guess


def test_the_best_word_is_never_a_slur_and_passing_one_over_costs_nothing():
    pool = Pool.of("small", ["bears", "tears", "hears", "wears"], [SLUR])
    for opener in (SLUR, "bears"):
        turn = review_game([opener, "wears"], pool=pool).turns[0]
        assert turn.best != SLUR and turn.cost == 0


@pytest.mark.parametrize("words", [["salet"], ["crane", "moist"], LOST_GAME[1:]])
def test_the_summary_adds_up_as_shown_and_has_no_playable_word(words):
    summary = review_game(words, pool="classic").summary
    baseline, cost, luck, score = map(float, re.findall(r"\d(?:\.\d\d)?", summary))
    luck *= -1 if "bad luck" in summary else 1
    assert baseline + cost - luck == pytest.approx(score) == len(words)
    assert not [word for word in re.findall(r"\w+", summary.lower()) if word in load_pool()]


def test_words_may_be_one_string_in_any_case():
    assert review_game("Tarse, MOIST") == review_game(["tarse", "moist"])


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        ([], {}, "no game to review"),
        (["crane", "qqqqq"], {}, "QQQQQ is not in the nyt word list"),
        (["crane"], {"answer": "qqqqq"}, "QQQQQ is not in the nyt word list"),
        (["crane", "cat"], {}, "five letters"),
        ([*LOST_GAME, "bight"], {}, "at most six guesses, but that is 7"),
        (["crane", "moist", "crane"], {}, "won with CRANE"),
        (["crane", "moist"], {"answer": "crane"}, "won with CRANE"),
        (["crane", "moist", "crate"], {"hard": True}, "Hard mode does not allow MOIST"),
        (["crane", "moist"], {"answer": "hoist"}, "not over"),
        (["crane"], {"pool": "big"}, "no pool"),
    ],
)
def test_bad_input_is_refused_with_the_reason(words, options, message):
    with pytest.raises(SolverError, match=message):
        review_game(words, **options)
