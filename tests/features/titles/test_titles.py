"""Titles, recaps and records for November 2026. With no word known, par is 4."""

import asyncio
from dataclasses import replace

import pytest

from bot.core.models import Missed
from bot.features.answers.rules import WhyUnknown
from bot.features.boards.periods import Period
from bot.features.recaps.rules import DueRecap
from bot.features.recaps.text import recap_text
from bot.features.titles.store import Holder, message_key
from bot.features.titles.text import records_text, title_text
from tests.features.group import ANN, BOB, CY, SERVER, noon_of
from tests.features.headers import played
from tests.shares import TODAY, share

NOVEMBER = Period.named("2026-11", TODAY)
LAST = NOVEMBER.puzzles[-1]  # 1990, a Monday
ROLE = 77


@pytest.fixture
async def league(group):
    """Ann leads Bob by one guess, at noon on the first of December."""
    await played(group, ANN, {LAST - 2: 3, LAST - 1: 4, LAST: 4})
    await played(group, BOB, {LAST - 2: 4, LAST - 1: 4, LAST: 4})
    group.clock.now = noon_of(LAST + 1)
    await group.settings_changes.change_settings(SERVER, timezone="UTC", channel=5, recap_time="9")
    group.sync.caught_up(SERVER, group.sync.ticket())
    return group


async def say(league, player, text):
    league.let_pass(minutes=1)
    post = replace(league.post(player, text), channel=5)
    await league.recorder.record(SERVER, post)
    return post


async def announced(league):
    """What the job would send now."""
    titles, sent = league.titles, []
    for server, period in await titles.undecided(await league.recaps.ended_periods()):
        await titles.decide(server, period)
    for title in await titles.corrected():
        await titles.review(title)
    for title, _ in await titles.unannounced():
        sent.append(title_text(await titles.report(title)))
        await league.note_sent(message_key(title))
    return sent


async def recap_of(league, puzzle):
    return recap_text(await league.recaps.prepare(DueRecap(SERVER, puzzle, 5)))


async def champions(league):
    return (await league.records.of(SERVER)).seasons[0].champions


async def message_of(league, player, puzzle):
    query = "SELECT message FROM results WHERE player = ? AND puzzle = ?"
    return await league.db.reader.value(query, (player.id, puzzle))


async def test_a_month_ends_with_one_message_that_has_its_podium(league):
    [text] = await announced(league)
    assert "**ann** won November 2026, 0.33 guesses a game better than a typical player" in text
    assert "🥈 `+0.00` **bob** · 3 games" in text
    assert "chance" not in text
    assert await announced(league) == []


async def test_only_an_admins_correction_changes_a_title_and_it_is_announced(league):
    await announced(league)
    await say(league, CY, share(LAST, 1) + "\n" + share(LAST - 1, 1))
    await league.settings_changes.change_settings(SERVER, missed=Missed.FAIL)
    assert await announced(league) == []
    assert await champions(league) == ["ann"]

    await league.admin.remove(SERVER, ANN.id, LAST)  # which only helps her
    assert await announced(league) == []
    await league.admin.remove(SERVER, ANN.id, LAST - 1)  # and now she has too few games
    [text] = await announced(league)
    assert "passes from **ann**" in text
    assert "**bob** won" in text
    assert "one break of up to 7 days is free" in text
    assert await champions(league) == ["bob"]
    assert await announced(league) == []


async def test_a_weeks_winner_outlasts_a_late_paste_and_a_take_back(league):
    league.clock.now = noon_of(LAST)
    await league.answers.set(SERVER, {LAST - 1: "qqqqq"})  # a word to show, with no par
    await league.day(LAST - 1)
    await say(league, CY, share(LAST - 1, 1))
    assert "**ann** won the week of 23 Nov 2026" in await recap_of(league, LAST - 1)
    await league.recorder.take_back(SERVER, ANN.id, await message_of(league, ANN, LAST - 2))
    assert "**ann** won the week of 23 Nov 2026" in await recap_of(league, LAST - 1)


@pytest.mark.parametrize(
    "why_unknown", [WhyUnknown.FETCHING, WhyUnknown.FEED_DOWN, WhyUnknown.DEDUCING]
)
async def test_a_title_waits_for_its_words_but_not_for_ever(league, why_unknown, monkeypatch):
    monkeypatch.setattr(league.answers, "why_unknown", lambda *_: why_unknown)
    assert await announced(league) == []
    assert "winner will be named here" in await recap_of(league, LAST - 1)
    league.let_pass(days=6)
    assert len(await announced(league)) == 1


async def test_a_title_waits_until_the_server_is_in_step(league):
    league.sync.fall_behind(SERVER)
    assert await announced(league) == []
    league.sync.caught_up(SERVER, league.sync.ticket())
    assert len(await announced(league)) == 1


async def test_a_title_waits_for_the_wordle_apps_recap_of_the_last_day(group):
    await group.settings_changes.change_settings(SERVER, timezone="UTC")
    for puzzle in (LAST - 2, LAST - 1):
        await group.recap("👑 4/6: @ann @bob", streak=puzzle - 1980, at=noon_of(puzzle + 1))
    group.clock.now = noon_of(LAST + 1)
    group.sync.caught_up(SERVER, group.sync.ticket())
    await group.titles.decide(SERVER, NOVEMBER)
    assert (await group.boards.board(SERVER, NOVEMBER)).leaders is None
    await group.recap("👑 2/6: @bob\n4/6: @ann", streak=LAST - 1980)
    await group.titles.decide(SERVER, NOVEMBER)
    assert (await group.boards.board(SERVER, NOVEMBER)).leaders.names == ["bob"]

    await group.claims.link(SERVER, "bob", CY)
    assert (await group.boards.board(SERVER, NOVEMBER)).leaders.names == ["cy"]


async def test_a_month_that_ended_long_ago_is_in_the_records_but_is_not_announced(league):
    league.let_pass(days=14)
    assert await announced(league) == []
    assert await champions(league) == ["ann"]


async def test_the_role_follows_the_announced_title(league):
    await league.settings_changes.change_settings(SERVER, champion_role=ROLE)
    assert await league.titles.role_changes() == []
    await announced(league)
    ann, bob = Holder(SERVER, ANN.id, ROLE), Holder(SERVER, BOB.id, ROLE)
    assert await league.titles.role_changes() == [(ann, True)]
    await league.titles.note_role(ann, True)
    for puzzle in (LAST - 2, LAST - 1):
        await league.admin.remove(SERVER, ANN.id, puzzle)
    await announced(league)
    assert await league.titles.role_changes() == [(ann, False), (bob, True)]


async def test_a_forgotten_champion_is_named_nowhere(league):
    await announced(league)
    await league.privacy.forget(ANN.id)
    assert "ann" not in records_text(await league.records.of(SERVER))
    assert await announced(league) == []


async def test_a_recap_says_who_moved_and_the_two_rarest_things(group):
    await played(group, ANN, dict.fromkeys(range(1991, 2001), 4) | {2001: 3})
    await played(group, BOB, dict.fromkeys(range(1992, 2001), 4) | {1995: 3, 2001: 5})
    assert "A 10-day winning streak for **bob**" in await recap_of(group, 2001)
    await played(group, CY, {2001: 1})
    text = await recap_of(group, 2001)
    assert "**cy** got it in one" in text
    assert "personal best for **ann**: a first 3/6" in text
    assert "streak" not in text
    assert "🥇 `-0.09` ann ▲1\n🥈 `+0.00` bob ▼1" in text


async def test_records_come_from_the_whole_history(group):
    await group.answers.set(SERVER, {1991: "jazzy"})  # which takes optimal more than two
    await played(group, ANN, {1950: 1, 1951: 4, 1952: 7, 1953: 4, 1980: 5, 1991: 2})
    await played(group, BOB, {1951: 4, 1952: 4, 1953: 5, 1954: 4, 1980: 3, 1991: 7})
    hall = await group.records.of(SERVER)
    assert [(s.champions, s.vs_par) for s in hall.seasons] == [(["bob"], -1), (["ann"], 0)]
    assert hall.best_month.period == NOVEMBER
    assert hall.crowns.leaders == [("ann", 4), ("bob", 4)]
    assert hall.aces.leaders == [("ann", 1)]
    assert hall.streaks.leaders == [("bob", 4), ("ann", 2)]
    assert hall.wins.leaders == [("ann", 1)]


async def test_a_title_waits_for_a_paste_that_is_still_being_saved(league):
    async with league.db.write():
        ace = replace(league.post(CY, f"{share(LAST, 1)}\n{share(LAST - 1, 1)}"), channel=5)
        saving = asyncio.create_task(league.recorder.record(SERVER, ace))
        deciding = asyncio.create_task(league.titles.decide(SERVER, NOVEMBER))
        await asyncio.wait([deciding], timeout=0.3)
    await asyncio.gather(saving, deciding)
    await announced(league)
    assert await champions(league) == ["cy"]


async def test_a_title_goes_by_the_score_that_a_paste_had_when_the_word_was_shown(league):
    league.clock.now = noon_of(LAST)
    await say(league, CY, share(LAST - 2, 3) + "\n" + share(LAST - 1, 3))
    league.let_pass(hours=11)
    failure = await say(league, CY, share(LAST, 7))
    league.clock.now = noon_of(LAST + 1)
    await league.answers.set(SERVER, {LAST: "qqqqq"})  # a word to show, with no par
    await league.day(LAST)
    for score in (2, 1):
        league.let_pass(minutes=1)
        edit = replace(failure, text=share(LAST, score), edited_at=league.clock.now)
        await league.recorder.record(SERVER, edit, edit=True)
    first = (await league.day(LAST)).players[0]
    assert (first.name, first.guesses, first.late) == ("cy", 1, True)
    [text] = await announced(league)
    assert "**ann** won" in text
    assert "🥉 `+0.33` **cy** · 3 games" in text

    await league.recorder.delete(SERVER, [failure.id])
    await league.admin.set_answer(SERVER, LAST, "jazzy")
    assert await announced(league) == []


async def test_a_correction_takes_in_no_delete_from_after_the_title_but_can_undo_one(league):
    await announced(league)
    for puzzle in (LAST - 2, LAST - 1):
        await league.recorder.take_back(SERVER, ANN.id, await message_of(league, ANN, puzzle))
    await league.admin.set_answer(SERVER, LAST - 1, "jazzy")
    assert await announced(league) == []
    removed = [await league.admin.remove(SERVER, ANN.id, p) for p in (LAST - 2, LAST - 1)]
    assert removed == [3, 4]  # which leaves her too few games
    [text] = await announced(league)
    assert "**bob** won" in text


async def test_an_assisted_game_that_is_taken_back_still_counts_as_par_in_a_correction(league):
    league.let_pass(hours=-1)  # the last puzzle is still live
    await say(league, CY, share(LAST - 1, 4, grid=[]))
    await league.games.guess(CY.id, "crane", "BBBBB")
    await league.hints.candidates(CY.id)
    post = await say(league, CY, share(LAST, 2))
    league.let_pass(days=1)
    [decided] = await announced(league)
    assert "**ann** won" in decided
    assert "**cy**" in decided
    await league.recorder.take_back(SERVER, CY.id, post.id)
    await league.admin.add(SERVER, league.post(BOB, ""), LAST, "4*")
    assert await announced(league) == []
