from datetime import UTC, date, datetime
from statistics import fmean

import pytest

from bot.core.puzzles import day_of
from bot.features.answers.rules import WhyUnknown
from bot.features.boards.periods import Period
from solver import compare_strategies
from tests.features.group import ANN, BOB, CY, SERVER
from tests.shares import TODAY, WORDS, share

WEEK = Period.named("week", TODAY)


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        ("yesterday", (2026, 12, 15), (2026, 12, 15)),
        ("week", (2026, 12, 14), (2026, 12, 20)),
        ("last-week", (2026, 12, 7), (2026, 12, 13)),
        ("month", (2026, 12, 1), (2026, 12, 31)),
        ("last-month", (2026, 11, 1), (2026, 11, 30)),
    ],
)
def test_periods_follow_the_calendar(name, first, last):
    puzzles = Period.named(name, TODAY).puzzles
    assert (day_of(puzzles[0]), day_of(puzzles[-1])) == (date(*first), date(*last))


async def test_a_period_is_ranked_by_strokes_against_par_on_the_words_played(group):
    await group.answers.set(SERVER, {2004: "jazzy", 2005: "crane"})
    await group.played(ANN, {2004: 5, 2006: 4})
    await group.played(BOB, {2005: 4, 2006: 7})
    await group.played(CY, {2006: 1})
    hard, easy = compare_strategies("jazzy"), compare_strategies("crane")
    await group.known_answers.deduce_all(
        SERVER, WEEK.puzzles, lambda _: None
    )  # which finds no word
    board = await group.boards.board(SERVER, WEEK)
    ann, bob, cy = board.players
    assert [(line.name, line.rank) for line in board.players] == [
        ("ann", 1),
        ("bob", 2),
        ("cy", None),
    ]
    assert ann.vs_par == pytest.approx((5 - hard.par + 4 - 4) / 2)
    assert (bob.guesses, bob.failures, sum(bob.record), sum(cy.record)) == (11, 1, 1, 0)
    assert (board.unknown, board.why_unknown) == (1, WhyUnknown.FEED_OFF)
    for line in board.strategies:
        assert line.mean == fmean(len(each.runs[line.name].words[:7]) for each in (hard, easy))


async def test_all_time_needs_ten_games_and_ties_share_a_rank(group):
    await group.played(ANN, dict.fromkeys(range(1970, 2000), 4))
    await group.played(BOB, dict.fromkeys(range(1970, 1980), 4))
    await group.played(CY, dict.fromkeys(range(1970, 1979), 2))
    board = await group.boards.board(SERVER, Period.named("all", TODAY))
    assert [(line.name, line.rank) for line in board.players] == [
        ("ann", 1),
        ("bob", 1),
        ("cy", None),
    ]


@pytest.mark.parametrize(
    ("zone", "over"),
    [
        ("Pacific/Auckland", datetime(2026, 12, 16, 11, tzinfo=UTC)),
        ("UTC-8", datetime(2026, 12, 17, 8, tzinfo=UTC)),
        ("off", datetime(2026, 12, 17, 12, tzinfo=UTC)),
    ],
)
async def test_a_word_is_held_back_until_its_day_has_ended(group, zone, over):
    await group.settings_changes.change_settings(SERVER, timezone=zone)
    await group.answers.set(SERVER, WORDS)
    group.clock.now = over
    group.let_pass(seconds=-1)
    assert (await group.day()).spoilers is None
    group.let_pass(seconds=1)
    assert (await group.day()).spoilers.word == "moist"


async def test_today_is_the_newest_live_puzzle_posted_unless_there_is_a_zone(group):
    assert await group.boards.today(SERVER) == TODAY
    await group.say(ANN, share(TODAY + 1, 3))
    assert await group.boards.today(SERVER) == TODAY + 1
    await group.settings_changes.change_settings(SERVER, timezone="Europe/London")
    assert await group.boards.today(SERVER) == TODAY


async def test_a_word_outside_the_lists_costs_only_the_strategies(group):
    await group.answers.set(SERVER, {TODAY: "qqqqq"})
    await group.say(ANN, share(TODAY, 3))
    board = await group.day()
    assert (len(board.players), board.strategies, board.unlisted) == (1, [], 1)
