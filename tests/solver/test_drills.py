"""Made drills, and the verdict on a guess in a drill."""

import random
import re

import numpy as np
import pytest

from solver import grade_guess, review_game, score_guess, second_guesses, words_left
from solver.drills import Drill, Kind, is_fair, judge, make_drill, solution, turns_to_retry
from solver.everyday import everyday_words
from solver.pool import Pool, load_pool
from solver.position import Position
from tests.solver.search.brute import Brute

POOL = load_pool()
ANSWERS = [POOL.words[word] for word in POOL.answers]
MADE = (Kind.SECOND_GUESS, Kind.TRAP, Kind.FIND)


def made(kind, seed, opener="crane", hard=False):
    return make_drill(kind, np.random.default_rng(seed), opener, hard=hard)


def fitting(rows, words):
    return [word for word in words if all(score_guess(g, word) == colors for g, colors in rows)]


def least_guesses(guess, answers):
    """The total of a guess and best play after it, by trying every word that the rest allow."""
    groups = {}
    for answer in answers:
        if answer != guess:
            groups.setdefault(score_guess(guess, answer), []).append(answer)
    return len(answers) + sum(map(best_total, groups.values()))


def best_total(answers):
    """For three words or fewer, where a probe that tells them all apart is no help."""
    assert len(answers) <= 3
    return min(least_guesses(guess, answers) for guess in answers)


@pytest.mark.parametrize("seed", range(20))
def test_a_verdict_agrees_with_brute_force_over_every_legal_word(seed):
    rng = random.Random(seed)
    left = []
    while len(left) != 3:
        answer, *words = rng.sample(ANSWERS, 3)
        rows = tuple((word, score_guess(word, answer)) for word in words)
        left = words_left(rows)
    best = min(least_guesses(word, left) for word in POOL.words)
    for guess in (*left, *rng.sample(POOL.words, 5)):
        verdict = judge(Drill(Kind.OWN_TURN, rows), guess)
        assert verdict.proven
        assert verdict.cost == pytest.approx((least_guesses(guess, left) - best) / 3)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_a_grade_agrees_with_brute_force_in_a_small_pool(seed, hard):
    rng = random.Random(seed)
    words = rng.sample([word for word in ANSWERS if word.endswith(("ch", "ck"))], 12)
    pool, answer = Pool.of("small", words[:9], words), rng.choice(words[1:9])
    rows = [(words[0], score_guess(words[0], answer))]
    position = Position.of(pool, rows, hard=hard)
    values = Brute(hard=hard, sure=False).values(position)
    best = min(total for total, _ in values.values())
    for word, (total, _) in values.items():
        cost = grade_guess(rows, word, pool=pool, hard=hard).cost
        assert cost == pytest.approx((total - best) / position.candidates.size)


@pytest.mark.parametrize("seed", range(8))
def test_a_verdict_charges_what_the_review_did(seed):
    rng, hard = random.Random(seed), seed % 2 == 1
    answer, past = rng.choice(ANSWERS), rng.sample(ANSWERS, 1500) if seed % 4 < 2 else None
    words, rows = ["slate"], []
    while words[-1] != answer and len(words) < 6:
        rows.append((words[-1], score_guess(words[-1], answer)))
        words.append(rng.choice(words_left(rows)))
    review = review_game(words, answer=answer, hard=hard, past_answers=past)
    for played, turn in enumerate(review.turns[1:], 1):
        verdict = judge(Drill(Kind.OWN_TURN, tuple(rows[:played]), hard), turn.word, past)
        assert (verdict.cost, verdict.passed) == (turn.cost, turn.better is None)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("kind", MADE)
def test_a_made_drill_has_a_proven_everyday_solution_after_the_opener(kind, hard):
    for seed in range(4):
        drill = made(kind, seed, hard=hard)
        word = solution(drill).word
        grade = grade_guess(drill.rows, word, hard=drill.hard)
        assert (drill.rows[0][0], drill.hard) == ("crane", hard)
        assert grade.proven and grade.cost <= 0.1
        assert everyday_words(POOL)[POOL.index(word)]


@pytest.mark.parametrize("opener", ["slate", "salet", "audio"])
def test_a_second_guess_drill_teaches_the_word_on_the_list(opener):
    listed = {reply.colors: reply.guess for reply in second_guesses(opener)}
    for seed in range(8):
        drill = made(Kind.SECOND_GUESS, seed, opener)
        assert solution(drill).word == listed[drill.rows[0][1]]


@pytest.mark.parametrize("seed", range(4))
def test_just_one_legal_word_fits_a_word_to_find(seed):
    drill = made(Kind.FIND, seed)
    assert fitting(drill.rows, POOL.words) == [solution(drill).word]


@pytest.mark.parametrize("seed", range(4))
def test_no_look_alike_escapes_a_trap_and_no_reason_names_one(seed):
    drill = made(Kind.TRAP, seed)
    left = fitting(drill.rows, ANSWERS)
    assert len(left) >= 4
    for word in left:
        verdict = judge(drill, word)
        assert not verdict.passed
        assert not set(re.findall("[a-z]+", verdict.reason.lower())) & {*left, solution(drill).word}


@pytest.mark.parametrize("kind", MADE)
def test_even_a_useless_opener_gets_a_drill(kind):
    assert solution(made(kind, 0, "qajaq")).passed


def test_a_miss_is_told_which_clue_it_broke_or_what_a_better_word_leaves():
    canoe = Drill(Kind.FIND, (("crane", "GBYYG"),))
    assert judge(canoe, "dance").reason == (
        "It can't be the answer: CRANE showed that C is the first letter."
    )
    trap = Drill(Kind.TRAP, (("guide", "BBBBB"), ("fatty", "BGGGG")), better="crisp")
    assert judge(trap, "patty").reason.endswith("the other 4. A better word leaves at most 2.")


def test_a_turn_is_retried_from_a_quarter_of_a_guess_and_never_the_opener():
    assert turns_to_retry([0.9, 0.25, 0.24, 0.5]) == [4, 2]


def test_a_turn_whose_better_word_is_obscure_is_not_fair():
    rows = (("choir", "BBYBB"), ("found", "BGBBY"))
    assert is_fair(Drill(Kind.OWN_TURN, rows, better="delay"))
    assert not is_fair(Drill(Kind.OWN_TURN, rows, better="dedal"))
