"""Missed days, hints and late results in November 2026. With no word known, par is 4."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.core.models import Missed
from bot.core.puzzles import ends_at
from bot.features.boards.periods import Length, Period
from bot.features.recaps.text import recap_text
from bot.features.results.intake import parse_post
from bot.features.results.saving import save
from tests.features.group import ANN, BOB, CY, SERVER, noon_of
from tests.features.headers import played
from tests.features.titles.test_titles import announced
from tests.shares import TODAY, share

NOVEMBER = Period.named("2026-11", TODAY)
LAST = NOVEMBER.puzzles[-1]
SUNDAY = LAST - 1
WEEK = Period.around(SUNDAY, Length.WEEK)


async def entries(group, period):
    return {entry.name: entry for entry in (await group.boards.board(SERVER, period)).players}


async def play_all_but(group, player, period, days_off):
    days = enumerate(period.puzzles)
    await played(group, player, {puzzle: 4 for day, puzzle in days if day not in days_off})


@pytest.mark.parametrize(
    ("period", "days_off", "counted"),
    [
        (NOVEMBER, [5], 0),
        (NOVEMBER, [5, 9, 20], 2),
        (NOVEMBER, [3, *range(10, 17)], 1),
        (NOVEMBER, range(10, 20), 3),
        (NOVEMBER, [2, 3, 27, 28, 29], 2),
        (NOVEMBER, [*range(9), 15], 0),  # nobody misses a day before their first
        (WEEK, [2, 3], 0),
        (WEEK, [2, 3, 4], 1),
        (WEEK, [1, 3, 4], 1),
    ],
)
async def test_a_missed_day_is_one_over_par_but_for_the_longest_break(
    group, period, days_off, counted
):
    await play_all_but(group, ANN, period, [])
    await play_all_but(group, BOB, period, days_off)
    bob, games = (await entries(group, period))["bob"], len(period.puzzles) - len(days_off)
    assert (bob.games, bob.mean) == (games, 4)
    assert bob.vs_par == pytest.approx(counted / (games + counted))


@pytest.mark.parametrize("length", [Length.YEAR, Length.ALL])
async def test_longer_boards_skip_missed_days(group, length):
    await play_all_but(group, ANN, NOVEMBER, [])
    await play_all_but(group, BOB, NOVEMBER, [5, 9, 20])
    assert (await entries(group, Period.around(LAST, length)))["bob"].vs_par == 0


@pytest.mark.parametrize(("rule", "winner"), [(None, "ann"), (Missed.SKIP, "bob")])
async def test_hiding_bad_days_does_not_win_by_default(group, rule, winner):
    await group.settings.present_in([SERVER], and_no_others=False)
    await group.settings_changes.change_settings(SERVER, missed=rule)
    await played(group, ANN, {puzzle: 4 - (puzzle % 10 == 0) for puzzle in NOVEMBER.puzzles})
    bobs = {puzzle: [3, 4, 4, 6][day % 4] for day, puzzle in enumerate(NOVEMBER.puzzles)}
    await played(group, BOB, {puzzle: score for puzzle, score in bobs.items() if score < 6})
    assert next(iter(await entries(group, NOVEMBER))) == winner


async def test_an_assisted_game_is_no_better_than_par_on_a_period_and_in_its_title(group):
    await played(group, ANN, {LAST - 2: 4, LAST - 1: 4, LAST: 3})
    await played(group, BOB, {LAST - 2: 2, LAST - 1: 2, LAST: 6})
    async with group.db.write() as sql:
        await sql.run("UPDATE results SET assisted = 1 WHERE player = ?", (BOB.id,))
    bob = (await entries(group, NOVEMBER))["bob"]
    assert (bob.rank, bob.guesses, bob.vs_par) == (2, 10, pytest.approx(2 / 3))
    race = await group.boards.race(await group.boards.board(SERVER, NOVEMBER))
    assert [strokes for _, strokes in dict(race.players)["bob"]] == [0, 0, 2]
    assert (await group.records.of(SERVER)).seasons[0].champions == ["ann"]


@pytest.fixture
async def sydney(group):
    """At 09:00 on Monday in Sydney, which is 17:00 on Sunday in New York. Bob has yet to play."""
    await played(group, ANN, dict.fromkeys(WEEK.puzzles, 4))
    await played(group, BOB, dict.fromkeys(WEEK.puzzles[:-1], 4))
    await group.answers.set(SERVER, {SUNDAY: "qqqqq"})  # a word to show, with no par
    group.clock.now = noon_of(SUNDAY)
    await group.settings_changes.change_settings(
        SERVER, timezone="Sydney", channel=5, recap_time="9"
    )
    group.sync.caught_up(SERVER, group.sync.ticket())
    group.let_pass(hours=10)
    return group


async def paste(group, player, score):
    group.let_pass(minutes=1)
    await group.recorder.record(
        SERVER, replace(group.post(player, share(SUNDAY, score)), channel=5)
    )


async def late(group):
    board = await group.boards.board(SERVER, Period.around(SUNDAY, Length.DAY))
    return {entry.name for entry in board.players if entry.late}


async def test_a_public_word_makes_people_late_only_once_its_puzzle_has_ended_everywhere(sydney):
    assert (await sydney.day(SUNDAY)).spoilers
    await paste(sydney, BOB, 3)
    sydney.clock.now = ends_at(SUNDAY, None)
    await paste(sydney, CY, 3)
    assert await late(sydney) == {"cy"}


async def test_a_private_look_makes_only_its_viewer_late(sydney):
    await sydney.boards.show(SERVER, Period.around(SUNDAY, Length.DAY), viewer=CY.id)
    await paste(sydney, CY, 3)
    sydney.clock.now = ends_at(SUNDAY, None)
    await paste(sydney, BOB, 3)
    assert await late(sydney) == {"cy"}


@pytest.mark.parametrize(
    ("bob_plays", "winner"), [(True, "**bob**"), (False, "**ann** and **bob**")]
)
async def test_a_title_waits_for_a_regular_and_is_then_edited_into_the_recap(
    sydney, bob_plays, winner
):
    [due] = await sydney.recaps.due()
    assert "winner will be named here" in recap_text(await sydney.send_recap(due))
    sydney.clock.now = ends_at(SUNDAY, None) - timedelta(minutes=2)
    await announced(sydney)
    assert await sydney.recaps.due() == []
    if bob_plays:
        await paste(sydney, BOB, 3)
    else:
        sydney.let_pass(minutes=2)
    await announced(sydney)
    [due] = await sydney.recaps.due()
    assert due.is_out
    assert f"🏆 {winner} won the week" in recap_text(await sydney.send_recap(due))


async def test_a_title_does_not_wait_for_someone_who_could_not_be_ranked(sydney):
    await paste(sydney, BOB, 5)
    await sydney.recorder.record(SERVER, replace(sydney.post(CY, share(SUNDAY - 1, 2)), channel=5))
    [due] = await sydney.recaps.due()
    assert "**ann** won the week" in recap_text(await sydney.send_recap(due))


async def test_forgetting_and_rejoining_cannot_drop_the_bad_days(group):
    await play_all_but(group, ANN, NOVEMBER, [])
    group.clock.now = noon_of(LAST + 1)
    await group.privacy.forget(BOB.id)
    await group.privacy.rejoin(BOB.id)
    await played(group, BOB, dict.fromkeys(NOVEMBER.puzzles[10:], 3))
    assert (await group.records.of(SERVER)).seasons[0].champions == ["ann"]
    await group.say(BOB, share(LAST + 1, 3))
    assert (await group.day(LAST + 1)).players[0].crown


async def test_a_result_that_an_import_finds_edited_in_long_afterwards_is_late(group):
    post = replace(
        group.post(BOB, share(SUNDAY, 2), noon_of(SUNDAY)), edited_at=noon_of(SUNDAY + 9)
    )
    async with group.db.write() as sql:
        await save(sql, SERVER, [parse_post(post)], live=False)
    assert await late(group) == {"bob"}


@pytest.mark.parametrize(("caps_assisted", "winner"), [(0, "bob"), (1, "ann")])
async def test_a_correction_keeps_the_rule_on_hints_that_a_title_was_decided_by(
    group, caps_assisted, winner
):
    await played(group, ANN, {LAST - 1: 4, LAST: 3})
    await played(group, BOB, {LAST - 1: 2, LAST: 2})
    group.sync.caught_up(SERVER, group.sync.ticket())
    await group.titles.decide(SERVER, NOVEMBER)
    async with group.db.write() as sql:
        await sql.run("UPDATE results SET assisted = 1 WHERE player = ?", (BOB.id,))
        await sql.run("UPDATE titles SET caps_assisted = ?", (caps_assisted,))
    await group.admin.add(SERVER, group.post(CY, ""), LAST, "6")
    await announced(group)
    assert (await group.records.of(SERVER)).seasons[0].champions == [winner]
