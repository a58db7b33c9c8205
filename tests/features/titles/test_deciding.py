"""When a title is decided, and who gets the champion role for it."""

import json
from dataclasses import replace

import pytest

from bot.features.boards.periods import Length, Period
from bot.features.history import store as history_store
from bot.features.titles.store import Holder
from tests.features.group import ANN, APP, BOB, CY, SERVER, noon_of
from tests.features.headers import played
from tests.features.test_write_order import paused_at
from tests.features.titles.test_titles import announced
from tests.shares import TODAY, share

NOVEMBER, DECEMBER = Period.named("2026-11", TODAY), Period.named("2026-12", TODAY)
LAST = NOVEMBER.puzzles[-1]
CHANNEL, ROLE = 5, 77


async def month_ends(group, month):
    """It is noon on the day after, in a server that has recaps and a champion role."""
    group.clock.now = noon_of(month.puzzles.stop)
    await group.settings_changes.change_settings(
        SERVER, timezone="UTC", channel=CHANNEL, recap_time="9", champion_role=ROLE
    )
    group.sync.caught_up(SERVER, group.sync.ticket())


@pytest.fixture
async def league(group):
    """November has just ended, with Ann first, Bob second and Cy third."""
    for player, score in ((ANN, 3), (BOB, 4), (CY, 5)):
        await played(group, player, dict.fromkeys(NOVEMBER.puzzles[-3:], score))
    await month_ends(group, NOVEMBER)
    return group


async def say_in_channel(group, author, text, at):
    await group.recorder.record(SERVER, replace(group.post(author, text, at), channel=CHANNEL))


async def winners(group):
    leaders = (await group.boards.board(SERVER, NOVEMBER)).leaders
    return leaders and leaders.names


async def disqualify_ann(group):
    for puzzle in (LAST - 1, LAST):
        await group.admin.remove(SERVER, ANN.id, puzzle)


async def test_a_title_waits_for_an_import_to_finish(league):
    await league.imports.begin_import(SERVER, channel=CHANNEL, report_channel=CHANNEL)
    await league.titles.decide(SERVER, NOVEMBER)
    assert await winners(league) is None
    async with league.db.write() as sql:
        await history_store.delete(sql, SERVER)
    await league.titles.decide(SERVER, NOVEMBER)
    assert await winners(league) == ["ann"]


async def test_a_title_waits_only_a_day_for_a_recap_that_the_wordle_app_never_posts(league):
    heading = "**Your group is on a 1 day streak!** Here are yesterday's results:"
    await say_in_channel(league, APP, f"{heading}\n3/6: <@1>", noon_of(LAST))
    league.clock.now = noon_of(LAST + 2)  # a day after the month has ended everywhere
    league.let_pass(minutes=-1)
    await league.titles.decide(SERVER, NOVEMBER)
    assert await winners(league) is None
    league.let_pass(minutes=1)
    await league.titles.decide(SERVER, NOVEMBER)
    assert await winners(league) == ["ann"]


async def test_a_correction_waits_until_the_server_is_in_step(league):
    await announced(league)
    await disqualify_ann(league)
    league.sync.fall_behind(SERVER)
    assert (await announced(league), await winners(league)) == ([], ["ann"])
    league.sync.caught_up(SERVER, league.sync.ticket())
    assert (len(await announced(league)), await winners(league)) == (1, ["bob"])


async def test_a_correction_under_way_gives_no_title_to_someone_who_is_forgotten(league):
    await announced(league)
    await disqualify_ann(league)
    async with paused_at(league.boards, "names", announced(league)):
        await league.privacy.forget(BOB.id)
    assert json.loads(await league.privacy.export(BOB.id))["places"] == []
    await announced(league)
    assert await winners(league) == ["cy"]


async def test_a_weeks_title_gets_no_message_of_its_own(league):
    await announced(league)
    week = Period.around(LAST - 1, Length.WEEK)
    await league.titles.decide(SERVER, week)
    assert (await league.boards.board(SERVER, week)).leaders.names == ["ann"]
    assert await announced(league) == []


async def test_the_role_waits_for_the_announcement_and_goes_to_the_winner_alone(league):
    await league.titles.decide(SERVER, NOVEMBER)
    assert (await winners(league), await league.titles.role_changes()) == (["ann"], [])
    await announced(league)
    assert await league.titles.role_changes() == [(Holder(SERVER, ANN.id, ROLE), True)]


async def test_the_role_passes_to_the_next_months_winner_once_that_is_announced(league):
    ann, bob = Holder(SERVER, ANN.id, ROLE), Holder(SERVER, BOB.id, ROLE)
    await announced(league)
    await league.titles.note_role(ann, held=True)
    for puzzle in DECEMBER.puzzles[-3:]:
        await say_in_channel(league, BOB, share(puzzle, 3, grid=[]), noon_of(puzzle))
    await month_ends(league, DECEMBER)
    await league.titles.decide(SERVER, DECEMBER)
    assert await league.titles.role_changes() == []
    await announced(league)
    assert await league.titles.role_changes() == [(ann, False), (bob, True)]


async def test_a_winning_name_gets_the_role_only_once_it_is_tied_to_a_member(group):
    await group.settings_changes.change_settings(SERVER, timezone="UTC")
    for streak, puzzle in enumerate(NOVEMBER.puzzles[-3:], 1):
        await group.recap("3/6: @Annie", streak=streak, at=noon_of(puzzle + 1))
    await month_ends(group, NOVEMBER)
    await announced(group)
    assert (await winners(group), await group.titles.role_changes()) == (["Annie"], [])
    await group.claims.link(SERVER, "Annie", ANN)
    assert await group.titles.role_changes() == [(Holder(SERVER, ANN.id, ROLE), True)]
