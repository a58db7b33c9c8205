"""What holds for every strategy that is registered."""

import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_info

from solver.clues import hard_mode_breach
from solver.errors import UnknownStrategyError
from solver.feedback import score_guess
from solver.pool import POOLS, load_pool, masked
from solver.position import Position
from solver.simulate import seeded
from solver.strategies import STRATEGIES, find_strategy
from tests.solver.strategies.playing import after, choice

PUBLISHED = ["rank-one", "seed-words", "letter-chain", "spectral-q", "frequency"]
LONGEST_GAME = 30

places = st.integers(0, 10**6)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("key", STRATEGIES)
@settings(max_examples=20)
@given(pool=st.sampled_from(POOLS), answer=places, own_rows=st.lists(places, max_size=3))
def test_any_allowed_word_is_found_from_any_position_within_the_rules(
    key, hard, pool, answer, own_rows
):
    position, rng = Position.start(load_pool(pool), hard=hard), seeded(key)
    words = position.pool.words
    answer %= len(words)
    for place in own_rows:
        position = position.against(position.legal[place % position.legal.size], answer)
        if position.won:
            return
    while not position.won:
        guess = words[STRATEGIES[key].choose(position, rng).guess]
        assert guess not in dict(position.history)
        assert not (hard and hard_mode_breach(position.history, guess))
        position = position.against(position.pool.index(guess), answer)
        assert len(position.moves) <= LONGEST_GAME
    assert position.history[-1][0] == words[answer]


@pytest.mark.parametrize("key", [*PUBLISHED, "rank-one-counts", "random"])
def test_no_reason_names_a_slur_even_when_one_is_the_guess(key):
    pool = load_pool()
    for slur in np.flatnonzero(pool.slurs).tolist():
        position = Position.start(pool).against(pool.index("crane"), slur)
        while not position.won:
            made = STRATEGIES[key].choose(position, seeded())
            assert made.why
            assert all(masked(word) == word for word in re.findall(r"[a-z]+", made.why.lower()))
            position = position.against(made.guess, slur)


@pytest.mark.parametrize("key", PUBLISHED)
def test_runners_up_are_other_words_that_fit(key):
    guess, _, others = choice(STRATEGIES[key], after("fuzzy jiffy mummy", "stare"))
    words = [guess, *dict(others)]
    assert len(set(words)) == len(words) > 1
    assert {score_guess("fuzzy", word) for word in words} == {"BBBBB"}


def test_the_five_published_strategies_are_credited_and_on_boards():
    abouts = [strategy.about for strategy in STRATEGIES.values()]
    assert [about.key for about in abouts if about.credit] == PUBLISHED
    assert [about.key for about in abouts if about.on_boards] == [*PUBLISHED, "entropy", "optimal"]


def test_an_unknown_key_is_told_the_valid_ones():
    assert find_strategy(" Rank-One ") is STRATEGIES["rank-one"]
    with pytest.raises(UnknownStrategyError, match=r'"rank1".*rank-one, .*frequency, .*optimal'):
        find_strategy("rank1")


def test_threads_choose_as_one_does_and_leave_blas_as_it_was():
    positions = [after("fuzzy", answer) for answer in ("stare", "mount", "flask", "early")] * 4
    expected = [choice(STRATEGIES["spectral-q"], position) for position in positions]
    before = threadpool_info()
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(choice, [STRATEGIES["spectral-q"]] * 16, positions)) == expected
    assert threadpool_info() == before
