import codecs
import subprocess
import sys

import pytest

from solver import best_guess
from solver.pool import Pool, load_pool
from solver.position import Position
from solver.simulate import play
from solver.strategies import optimal
from solver.strategies.optimal import Optimal

SLUR = codecs.decode("ovgpu", "rot13")


@pytest.mark.parametrize(
    ("pool", "hard", "guess", "total"),
    [
        ("classic", False, "salet", 7920),
        ("classic", True, "salet", 8122),
        ("nyt", False, "tarse", 11219),
        ("nyt", True, "tarse", 11627),
    ],
)
def test_the_first_hint_is_the_known_best_opener(pool, hard, guess, total):
    hint = best_guess(pool=pool, hard=hard)
    assert (hint.strategy, hint.guess, hint.total, hint.proven) == ("optimal", guess, total, True)
    assert "No opener is better" in hint.why


@pytest.mark.parametrize("exhaustive", [False, True])
def test_a_hint_has_its_expected_guesses_and_runners_up(exhaustive):
    hint = best_guess([("crane", "BBYBY")], pool="classic", exhaustive=exhaustive)
    assert (hint.total, hint.expected, hint.win_chance) == (111, 111 / 46, 1)
    assert len({hint.guess, *(other.guess for other in hint.runners_up)}) == 4


def test_where_no_play_is_sure_to_win_the_hint_says_so_and_gives_its_chance():
    # Seven of the nine words are SHA.E, and hard mode can try only one of those a turn.
    hint = best_guess([("house", "YBBYG")], pool="classic", hard=True)
    assert hint.why.startswith("No play is sure to win.")
    assert (hint.total, hint.proven, hint.win_chance) == (None, True, pytest.approx(7 / 9))


def test_a_sure_win_that_was_not_found_in_time_is_not_called_impossible(monkeypatch):
    monkeypatch.setattr(optimal, "BUDGET", 1)
    hint = best_guess([("style", "BBBBY")], hard=True)
    assert hint.why.startswith("No sure win was found.")
    assert not hint.proven and hint.total is None and 0.9 < hint.win_chance < 1


def test_the_last_guess_is_a_candidate():
    pool = Pool.of("small", ["batch", "catch", "hatch"], ["fuzzy", "climb"])
    choice = Optimal().choose(Position.of(pool, [("fuzzy", "BBBBB")] * 5), None)
    assert choice.guess in pool.answers
    assert (choice.expected, choice.win_chance) == pytest.approx((5 / 3, 1 / 3))


def test_a_lost_game_is_played_to_its_end():
    pool = Pool.of("small", [letter + "ight" for letter in "befhlmnrstw"])
    start = Position.start(pool, hard=True)
    lengths = [len(play(Optimal(), start, answer, None)) for answer in pool.answers]
    assert sorted(lengths) == list(range(1, 12))


@pytest.mark.parametrize("word", ["loris", "kefir", "xylyl"])
@pytest.mark.parametrize("hard", [False, True])
def test_a_word_outside_the_answers_is_reached(word, hard):
    pool = load_pool("nyt")
    guesses = play(Optimal(), Position.start(pool, hard=hard), pool.index(word), None)
    assert pool.words[guesses[-1]] == word and len(guesses) <= 7


@pytest.mark.parametrize("terse", [False, True])
def test_passing_over_a_better_slur_is_no_proof(terse):
    pool = Pool.of("small", ["bears", "tears", "hears", "wears"], [SLUR])
    rude, polite = (
        Optimal(terse=terse).choose(Position.start(pool, polite=polite), None)
        for polite in (False, True)
    )
    assert (pool.words[rude.guess], rude.total, rude.proven) == (SLUR, 8, True)
    assert polite.guess in pool.answers and (polite.total, polite.proven) == (10, False)


def test_nothing_compiles_or_loads_after_the_warm_up():
    script = """
import solver
from numba.core.dispatcher import Dispatcher
solver.warm_up()
Dispatcher.compile = None
solver.review_grid(["BBBBB", "BGBGG", "GGGGG"], "moist")
solver.likely_answers([["BBBBB", "GGGGG"], ["YBBBB", "GGGGG"]])
for hard in (False, True):
    solver.compare_strategies("loris", hard=hard)
    solver.review_game(["ocean", "nymph"], hard=hard)
    solver.best_guess([("crane", "BBYBY")], pool="classic", hard=hard, exhaustive=True)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
