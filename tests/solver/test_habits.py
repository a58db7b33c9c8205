"""The habit that a costly turn shows, and the second guesses that a player can learn."""

from collections import Counter

import pytest

from solver import SolverError, grade_guess, score_guess, second_guesses, words_left
from solver.clues import hard_mode_breach
from solver.everyday import everyday_words
from solver.habits import BadHabit, habit_of
from solver.pool import Pool, load_pool

RHYMES = ["batch", "catch", "hatch", "latch", "match"]


@pytest.mark.parametrize(
    ("history", "guess", "better", "habit"),
    [
        ([("crane", "BBBBB")], "audio", "sloth", BadHabit.RULED_OUT),
        ([("crane", "BBBBB")], "moods", "sloth", BadHabit.UNLIKELY_WORD),
        ([("crane", "BBBBB")], "fluff", "sloth", BadHabit.REPEATED_LETTER),
        ([("catch", "BGGGG")], "match", "blimp", BadHabit.LOOK_ALIKES),
        ([("catch", "BGGGG")], "match", "patch", None),
        ([("catch", "BGGGG")], "lumpy", "blimp", None),
        ([("crane", "BBBBB")], "jumpy", "sloth", None),
        ([("crane", "BBBBB")], "jumpy", "toils", None),
        ([("crane", "BBBBB")], "audio", "s****", None),
        ([], "mamma", "trace", None),
    ],
)
def test_a_turn_shows_the_habit_that_the_better_word_avoids(history, guess, better, habit):
    assert habit_of(history, guess, better) is habit


def test_second_guesses_are_for_the_commonest_rows_in_order():
    answers = words_left()
    counts = Counter(score_guess("crane", answer) for answer in answers)
    replies = second_guesses(" Crane")
    assert [reply.chance for reply in replies] == [
        count / len(answers) for _, count in counts.most_common(12)
    ]
    assert all(reply.chance == counts[reply.colors] / len(answers) for reply in replies)


@pytest.mark.parametrize("hard", [False, True])
def test_a_second_guess_is_an_everyday_word_that_a_review_calls_good(hard):
    pool = load_pool()
    for reply in second_guesses("slate", hard=hard, top=6):
        history = [("slate", reply.colors)]
        assert everyday_words(pool)[pool.index(reply.guess)]
        assert not (hard and hard_mode_breach(history, reply.guess))
        assert grade_guess(history, reply.guess, hard=hard).better is None


def test_a_trap_gets_a_probe_unless_hard_mode_forbids_it_and_a_win_gets_nothing():
    pool = Pool.of("rhymes", RHYMES, ["climb"])
    [reply] = second_guesses("catch", pool=pool)
    assert (reply.colors, reply.chance, reply.guess) == ("BGGGG", 0.8, "climb")
    assert second_guesses("catch", pool=pool, hard=True)[0].guess in RHYMES


def test_a_list_with_no_everyday_word_still_gets_its_best():
    pool = ["aaaab", "aaaac", "aaaad", "zzzzz"]
    assert second_guesses("zzzzz", pool=pool)[0].guess in pool[:3]


@pytest.mark.parametrize(("opener", "top"), [("crnae", 12), ("crane", 0), ("crane", "3")])
def test_a_bad_opener_or_length_is_refused(opener, top):
    with pytest.raises(SolverError):
        second_guesses(opener, top=top)


def test_a_very_common_row_gets_a_word_that_is_close_to_the_best_in_hard_mode():
    [reply] = second_guesses("lucky", hard=True, top=1)
    assert grade_guess([("lucky", reply.colors)], reply.guess, hard=True).cost < 0.05
