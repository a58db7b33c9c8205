import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.boards.ranking import chance_of_gap
from solver import compare_strategies
from tests.features.group import ANN, BOB, SERVER
from tests.shares import WORDS


@given(st.lists(st.tuples(st.integers(1, 7), st.integers(1, 7)), min_size=1, max_size=9))
def test_the_chance_of_a_gap_is_the_share_of_swaps_that_match_it(scores):
    gaps = [first - second for first, second in scores]
    totals = [abs(sum(swap)) for swap in itertools.product(*((gap, -gap) for gap in gaps))]
    expected = sum(total >= abs(sum(gaps)) for total in totals) / len(totals)
    assert chance_of_gap(scores) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("scores", "streaks"),
    [
        ({2000: 3, 2001: 3, 2002: 3, 2004: 3, 2005: 3}, (2, 3)),
        ({2003: 3, 2004: 3}, (0, 2)),
        ({2004: 3, 2005: 3, 2006: 7}, (0, 2)),
        ({2006: 7}, (0, 0)),
    ],
)
async def test_a_miss_or_a_failure_ends_a_streak_but_today_is_still_open(group, scores, streaks):
    await group.played(ANN, scores)
    stats = await group.stats.of(SERVER, ANN, own=True)
    assert (stats.streak, stats.best_streak) == streaks


async def test_records_use_only_the_words_that_the_player_played(group):
    await group.answers.set(SERVER, WORDS)
    await group.played(ANN, {2002: 2, 2003: 1, 2005: 7})
    await group.played(BOB, {2003: 4, 2004: 4, 2005: 7})
    rival = (await group.stats.of(SERVER, ANN, own=False)).matchups["frequency"]
    runs = [compare_strategies(word).runs["frequency"].guesses for word in ("cigar", "waste")]
    assert rival.mean == sum(runs) / 2
    assert (rival.record.wins, sum(rival.record)) == (1, 2)
    versus = await group.stats.versus(SERVER, ANN, BOB)
    assert (versus.scores, versus.record) == ([(1, 4), (7, 7)], (1, 1, 0))
