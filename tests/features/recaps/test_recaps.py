from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.core.models import Server
from bot.core.puzzles import day_of, ends_at
from bot.features.recaps.rules import puzzle_due
from tests.features.group import ANN, SERVER, noon_of


def first_due(server, start, days=3):
    """When each puzzle's recap first falls due, looking every five minutes."""
    seen = {}
    for step in range(days * 288):
        now = start + timedelta(minutes=5 * step)
        if (puzzle := puzzle_due(server, now)) is not None:
            seen.setdefault(puzzle, now)
            assert now >= ends_at(puzzle, server.zone)
    return seen


@pytest.mark.parametrize(
    ("start", "at", "times"),
    [
        ((2026, 3, 7, 5), time(2, 30), ["07 07:30", "08 07:30", "09 06:30"]),  # 02:30 is skipped
        ((2026, 10, 31, 4), time(1, 30), ["31 05:30", "01 05:30", "02 06:30"]),  # 01:30 comes twice
    ],
)
def test_each_day_has_one_recap_across_both_clock_changes(start, at, times):
    zone = ZoneInfo("America/New_York")
    seen = first_due(Server(1, zone, 1, at), datetime(*start, tzinfo=UTC))
    assert [f"{when:%d %H:%M}" for when in seen.values()] == times
    for puzzle, when in seen.items():
        assert day_of(puzzle + 1) == when.astimezone(zone).date()


def test_without_a_zone_the_recap_waits_for_a_puzzle_that_has_ended_everywhere():
    seen = first_due(Server(1, None, 1, time(9)), datetime(2026, 12, 25, tzinfo=UTC), days=1)
    assert seen == {2013: datetime(2026, 12, 25, 9, tzinfo=UTC)}


def test_a_recap_missed_before_midnight_is_made_up_unless_it_was_only_just_set():
    now = datetime(2026, 12, 25, 1, tzinfo=UTC)
    server = Server(1, ZoneInfo("UTC"), 1, time(23), now - timedelta(days=9))
    assert puzzle_due(server, now) == 2013
    assert puzzle_due(replace(server, changed_at=now), now) is None


async def test_a_week_whose_last_day_nobody_played_is_closed_by_the_next_recap(group):
    weeks = {}
    await group.played(ANN, {1988: 3, 1990: 3, 1991: 3})  # a Saturday, a Monday and a Tuesday
    await group.settings_changes.change_settings(SERVER, timezone="UTC", channel=5, recap_time="9")
    for puzzle in range(1988, 1992):
        group.clock.now = noon_of(puzzle + 1)
        for due in await group.recaps.due():
            recap = await group.send_recap(due)
            weeks[puzzle] = recap.week and recap.week.period.puzzles
    assert weeks == {1988: None, 1990: range(1983, 1990), 1991: None}


async def test_a_late_result_from_earlier_in_the_week_has_its_winner_drawn_again(group):
    await group.settings_changes.change_settings(SERVER, timezone="UTC", recap_time="9")
    await group.played(ANN, {2010: 3})  # a Sunday
    await group.settings_changes.change_settings(SERVER, channel=5)
    group.clock.now = noon_of(2011)
    [due] = await group.recaps.due()
    await group.send_recap(due)
    assert await group.recaps.due() == []
    await group.settings_changes.change_settings(SERVER, any_channel=True)
    await group.played(ANN, {2005: 3})
    assert [due.puzzle for due in await group.recaps.due()] == [2010]


async def test_after_set_up_the_first_recap_and_title_wait_for_the_next_recap_time(group):
    await group.played(ANN, {1990: 3, 1991: 3, 1992: 3})  # from 30 November
    group.clock.now = noon_of(1992)
    await group.settings_changes.change_settings(SERVER, timezone="UTC", channel=5, recap_time="9")
    await group.first_boards.begin(SERVER, 5, 5)
    assert (
        await group.recaps.due(),
        await group.titles.undecided(await group.recaps.ended_periods()),
    ) == ([], [])
    group.let_pass(hours=21)
    assert [due.puzzle for due in await group.recaps.due()] == [1992]
    assert [
        month.puzzles[-1]
        for _, month in await group.titles.undecided(await group.recaps.ended_periods())
    ] == [1990]
