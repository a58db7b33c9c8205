"""Past months and years, missed days, late results and ties. With no word known, par is 4."""

from datetime import date

import pytest

from bot.core.errors import RequestError
from bot.core.models import Missed, Person
from bot.core.puzzles import day_of
from bot.features.boards.periods import Period
from bot.features.boards.text import board_text, legend_text
from bot.features.results.rules import Feat
from bot.features.titles.text import records_text
from solver import compare_strategies
from tests.features.group import ANN, BOB, CY, SERVER
from tests.features.headers import played
from tests.shares import TODAY, WORDS, share

WEEK = Period.named("week", TODAY)  # from 2004; TODAY is its Wednesday


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        *[
            (text, (2024, 2, 1), (2024, 2, 29))
            for text in ("2024-02", "2024/2", " 2.2024", "Feb 2024", "february, 2024")
        ],
        ("2024", (2024, 1, 1), (2024, 12, 31)),
        ("August", (2026, 8, 1), (2026, 8, 31)),
        ("Last Year", (2025, 1, 1), (2025, 12, 31)),
        ("2021-06", (2021, 6, 1), (2021, 6, 30)),
    ],
)
def test_a_season_is_read_however_it_is_written(text, first, last):
    puzzles = Period.named(text, TODAY).puzzles
    assert (day_of(puzzles[0]), day_of(puzzles[-1])) == (date(*first), date(*last))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[(text, "such as 2026-08") for text in ("2026-13", "2026-00", "2026-08-01", "8", "9999")],
        ("ju 2026", "such as 2026-08"),
        ("2021-05", "began in June 2021"),
        ("2027-01", "not begun"),
    ],
)
async def test_a_season_that_cannot_be_is_refused_with_the_cause(group, text, cause):
    with pytest.raises(RequestError, match=cause):
        await group.boards.period(SERVER, text, None)


@pytest.mark.parametrize(
    ("rule", "figures"),
    [
        (Missed.SKIP, [("ann", -1), ("cy", 0), ("bob", 0.33)]),
        (Missed.PAR_PLUS_ONE, [("ann", -0.33), ("cy", 0), ("bob", 0.33)]),
        (Missed.FAIL, [("cy", 0), ("ann", 0.33), ("bob", 0.33)]),
    ],
)
async def test_a_day_is_missed_once_it_has_ended_and_only_after_a_first_result(
    group, rule, figures
):
    await played(group, Person(9, "absent"), {1995: 1})
    await played(group, ANN, {1990: 4, 2005: 3, 2006: 3})  # she missed Monday
    await played(group, BOB, {2004: 4, 2005: 5, 2006: 4})
    await played(group, CY, {2005: 4, 2006: 4})  # new on Tuesday
    await group.settings_changes.change_settings(SERVER, timezone="UTC", missed=rule)
    board = await group.boards.board(SERVER, WEEK)
    assert sorted((line.name, round(line.vs_par, 2)) for line in board.players) == sorted(figures)
    assert board.players[0].name == figures[0][0]
    assert next((e.games, e.guesses) for e in board.players if e.name == "ann") == (2, 6)


async def test_neither_today_nor_a_day_that_nobody_played_is_missed(group):
    await played(group, ANN, {2004: 3})
    await played(group, BOB, {2004: 4, 2006: 4})
    await group.settings_changes.change_settings(SERVER, timezone="UTC", missed=Missed.FAIL)
    assert [line.missed for line in (await group.boards.board(SERVER, WEEK)).players] == [0, 0]
    group.let_pass(days=1)
    board = await group.boards.board(SERVER, WEEK)
    assert [(line.name, line.missed) for line in board.players] == [("bob", 0), ("ann", 1)]
    assert "A missed day counts as a fail." in legend_text(board)


async def test_a_day_played_in_normal_mode_is_not_missed_on_a_hard_board(group):
    await group.say(ANN, share(2004, 3, hard=True))
    await group.say(ANN, share(2005, 6))
    await group.say(BOB, share(2005, 4, hard=True))
    board = await group.boards.board(SERVER, WEEK, hard=True, missed=Missed.FAIL)
    assert [(line.name, line.vs_par) for line in board.players] == [("ann", -1), ("bob", 0)]


async def test_players_shown_with_the_same_figure_share_a_rank(group):
    await played(group, ANN, dict.fromkeys(range(1980, 1997), 4) | {1997: 3})  # -1/18
    await played(group, BOB, dict.fromkeys(range(1980, 1996), 4) | {1997: 3})  # -1/17
    board = await group.boards.board(SERVER, Period.named("all", TODAY))
    assert board_text(board, 0, 0).count("-0.06") == 2
    assert [line.rank for line in board.players] == [1, 1]


async def test_a_late_result_is_marked_on_a_periods_board_which_says_who_leads_without_it(group):
    await group.answers.set(SERVER, WORDS)
    await played(group, ANN, {2004: 4, 2005: 3})
    await played(group, BOB, {2004: 5})
    await group.say(CY, "Wordle 2005 6/6")
    await group.day(2005)  # which shows its word
    group.let_pass(minutes=1)
    await group.say(BOB, share(2005, 1))
    await group.say(CY, share(2005, 6))  # the grid of a score that was in time
    board = await group.boards.board(SERVER, WEEK)
    assert [(e.name, e.late) for e in board.players] == [
        ("bob", True),
        ("ann", False),
        ("cy", False),
    ]
    text = board_text(board, 0, 0)
    assert "bob‡" in text
    assert "First without the late results: **ann**" in text


async def test_a_live_puzzle_shows_no_par_or_strategy_until_someone_there_has_played(group):
    await group.answers.set(SERVER, WORDS)
    await group.recorder.record(SERVER + 1, group.post(BOB, share(TODAY, 3)))
    board = await group.day()
    assert (board.par, board.strategies, board.facts.answers) == (None, [], {})
    assert (await group.day(TODAY - 1)).strategies
    await group.say(ANN, share(TODAY, 3))
    assert (await group.day()).strategies
    assert not (await group.day(TODAY + 1)).strategies


async def test_an_empty_board_says_what_would_fill_it(group):
    assert "/admin import" in board_text(await group.day(), 0, 0)
    await played(group, ANN, {TODAY - 1: 3})
    assert "latest are for Wordle 2,005" in board_text(await group.day(), 0, 0)
    await group.say(ANN, share(TODAY + 1, 3))
    assert "have come in for Wordle 2,007" in board_text(await group.day(), 0, 0)
    assert "hard mode. Leave" in board_text(await group.boards.board(SERVER, WEEK, hard=True), 0, 0)


async def test_a_person_can_draw_with_a_strategy_that_has_chance_in_it(group):
    await group.answers.set(SERVER, WORDS)
    run = compare_strategies(WORDS[TODAY]).runs["letter-chain"]
    assert run.guesses % 1
    await played(group, ANN, {TODAY: len(run.words)})
    assert (await group.stats.of(SERVER, ANN, own=False)).matchups["letter-chain"].record == (
        0,
        1,
        0,
    )


async def test_only_an_ace_or_a_win_over_optimal_in_time_is_a_feat(group):
    async def feat(player, puzzle, score):
        outcome = await group.recorder.record(SERVER, group.post(player, share(puzzle, score)))
        return await group.recorder.feat(SERVER, outcome.new[0])

    await group.answers.set(SERVER, WORDS)
    rival = int(compare_strategies(WORDS[TODAY]).runs["optimal"].guesses)
    assert await feat(ANN, TODAY, 1) is Feat.ACE
    assert await feat(BOB, TODAY, rival - 1) is Feat.BEAT_RIVAL
    assert await feat(CY, TODAY, rival) is None
    await group.day(TODAY - 1)
    group.let_pass(minutes=1)
    assert await feat(ANN, TODAY - 1, 1) is None


async def test_a_word_that_arrives_while_a_board_is_drawn_leaves_it_due_an_update(
    group, monkeypatch
):
    await played(group, ANN, {2004: 4, 2005: 3})
    read_matrix, words = group.boards.matrix, [{2004: "rupee"}, {2005: "waste"}]

    async def as_a_word_arrives(*args, **options):
        await group.answers.set(SERVER, words.pop())
        return await read_matrix(*args, **options)

    monkeypatch.setattr(group.boards, "matrix", as_a_word_arrives)
    assert "will update itself" in board_text(await group.boards.board(SERVER, WEEK), 0, 0)
    assert "will update itself" in records_text(await group.records.of(SERVER))
