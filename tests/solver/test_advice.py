"""The word that a hint leads with, the reason for a guess, the nudge, and the likely slip."""

import random
import re

import pytest

from solver import best_guess, score_guess, words_left
from solver.advice import give_advice
from solver.errors import NoWordFitsError
from solver.everyday import everyday_words
from solver.feedback import parse_colors
from solver.pool import load_pool
from solver.position import Position
from solver.reasons import explain_guess
from solver.search import UNLIMITED, best_lines, line_from
from solver.strategies import find_strategy

ATCH = [("crane", "YBYBB"), ("hoist", "YBBBY")]  # BATCH, LATCH, MATCH, PATCH and WATCH
PAST = dict(enumerate(random.Random(1).sample(words_left(pool="classic"), 1500)))


def histories(count):
    """Two or three rows of everyday words, which leave a game open."""
    rng, words = random.Random(5), words_left(pool="classic")
    for _ in range(count):
        answer, *guesses = rng.sample(words, rng.choice([3, 4]))
        yield [(guess, score_guess(guess, answer)) for guess in guesses]


def reason(rows, word):
    return explain_guess(Position.of(load_pool(), rows), load_pool().index(word))


@pytest.mark.parametrize("strategy", ["optimal", "forecast"])
def test_the_leading_word_is_an_everyday_one_whenever_that_is_within_a_tenth(strategy):
    pool, swapped = load_pool(), 0
    everyday = everyday_words(pool)
    for rows in histories(60):
        advice = give_advice(rows, strategy=strategy, past_answers=PAST)
        assert advice.hint.guess == best_guess(rows, strategy=strategy, past_answers=PAST).guess
        position = Position.of(pool, rows)
        if strategy == "forecast":
            position = find_strategy(strategy, PAST).weigh(position)
        best = best_lines(position, sure=False, budget=UNLIMITED).lines[0].total

        def cost(guess, position=position, best=best):
            line = line_from(position, guess, sure=False, budget=UNLIMITED).lines[0]
            return (line.total - best) / position.weight

        if advice.word != advice.hint.guess:
            swapped += 1
            assert everyday[pool.index(advice.word)] and cost(pool.index(advice.word)) <= 0.1
            assert advice.hint.guess.upper() in advice.aside
        elif not everyday[pool.index(advice.word)]:
            assert all(cost(word) > 0.1 for word in position.candidates if everyday[word])
    assert swapped


@pytest.mark.parametrize("hard", [False, True])
def test_the_opening_hint_is_an_everyday_word_within_a_tenth(hard):
    advice, start = give_advice(hard=hard), Position.start(load_pool(), hard=hard)
    line = line_from(start, start.pool.index(advice.word), sure=False, budget=1).lines[0]
    assert (advice.word, advice.hint.guess) == ("least" if hard else "trace", "tarse")
    assert line.total / start.weight - advice.hint.expected <= 0.1


def test_a_published_strategy_keeps_its_own_word_and_reason():
    rows = [("crane", "BBBBB")]
    advice, own = give_advice(rows, strategy="rank-one"), best_guess(rows, strategy="rank-one")
    assert (advice.word, advice.why, advice.aside) == (own.guess, own.why, "")


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        (
            "blimp",
            "It can't be the answer, but it tests B, L, M and P. That beats trying 5 words like "
            "?ATCH one by one. After it, one word will be left.",
        ),
        (
            "watch",
            "It could be the answer (1 in 5), and it tests W. It is one of 5 words like ?ATCH, "
            "so a miss may leave the other 4.",
        ),
        ("bound", "It can't be the answer, but it tests B. At worst, 4 words will be left."),
        ("crane", "It can't be the answer, and it tests nothing new."),
    ],
)
def test_the_reason_for_a_good_or_a_bad_guess_in_a_trap(word, expected):
    assert reason(ATCH, word) == expected


def test_the_reason_for_any_guess_is_true_of_the_words_left():
    rng, guesses = random.Random(3), load_pool().words
    for rows in histories(150):
        left = words_left(rows)
        for word in (rng.choice(guesses), rng.choice(left)) if len(left) > 1 else ():
            said = reason(rows, word)
            colors = [score_guess(word, answer) for answer in left]
            assert ("could be the answer" in said) == (word in left)
            assert ("tests nothing new" in said) == (len(set(colors)) == 1)
            if worst := re.search(r"At worst, (\d+)", said):
                assert int(worst[1]) == max(map(colors.count, colors))
            if "one word will be left" in said:
                assert len(set(colors)) == len(left)
            tested = re.search(r"it tests (.*?)(where|another|nothing|\.)", said)[1]
            doubted = {c for c in word if 0 < sum(c in answer for answer in left) < len(left)}
            assert set(re.findall("[A-Z]", tested)) == set(map(str.upper, doubted))


def test_a_nudge_names_no_word_and_its_letters_never_single_one_out():
    lettered = 0
    for rows in histories(120):
        advice, left = give_advice(rows), words_left(rows)
        letters = {letter.lower() for letter in re.findall(r"\b[A-Z]\b", advice.nudge)}
        assert not re.search("[A-Z?]{2}", advice.nudge)
        assert letters < set(advice.word) and len(letters) <= 3
        if letters and advice.word in left:
            lettered += 1
            assert sum(letters <= set(word) for word in left) > 1
    assert lettered


@pytest.mark.parametrize(
    ("rows", "slip"),
    [
        ("crane BBBBY sloth YBYYB moist GGGGG", "row 1, CRANE"),
        ("crane BBBBB sloth YBYYB moist GGGGB", "row 3, MOIST"),
        ("crane BBBBG moist BGBBB dodgy GGGGG", "row 1, CRANE"),
    ],
)
def test_no_word_fits_names_the_row_with_the_wrong_color(rows, slip):
    parts = rows.split()
    history = list(zip(parts[::2], parts[1::2], strict=True))
    with pytest.raises(NoWordFitsError, match=f"likely slip is in {slip}"):
        Position.of(load_pool(), history)


def test_w_and_the_white_square_are_gray():
    assert parse_colors("wYW⬜g") == "BYBBG"
