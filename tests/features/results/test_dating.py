from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.models import AppRecap
from bot.core.puzzles import ends_at
from bot.features.results.dating import date_recaps
from tests.features.group import ANN, BOB, SERVER
from tests.shares import NOW, TODAY, share

AUCKLAND = ZoneInfo("Pacific/Auckland")


def recaps_of(zone, hours, first=1900):
    """One for each puzzle from `first`, sent so many hours into the group's next day."""
    return [
        AppRecap(day, 1, ends_at(first + day, zone) + timedelta(hours=hour), day + 5, 0)
        for day, hour in enumerate(hours)
    ]


@given(st.timezones(), st.lists(st.floats(0, 22.9), min_size=1, max_size=9))
def test_with_the_servers_zone_every_recap_is_dated_right(zone, hours):
    assert date_recaps(recaps_of(zone, hours), {}, zone) == {n: 1900 + n for n in range(len(hours))}


def test_without_a_zone_one_telling_time_dates_the_whole_streak():
    dates = date_recaps(recaps_of(ZoneInfo("America/Los_Angeles"), [19, 19, 19, 0.5, 19]), {}, None)
    assert list(dates.values()) == [1900, 1901, 1902, 1903, 1904]


def test_a_day_that_nobody_solved_does_not_land_on_its_neighbor():
    *streak, lost = recaps_of(AUCKLAND, [20, 20, 8])
    recaps = [*streak, AppRecap(lost.message, 1, lost.sent_at, None, 0)]
    assert list(date_recaps(recaps, {}, None).values()) == [1900, 1901, 1902]


@pytest.mark.parametrize(("matches", "first"), [(2, 1900), (3, 1899)])
def test_a_chance_match_or_two_does_not_move_a_streak_off_the_servers_zone(matches, first):
    agreement = {(day, 1899 + day): 1 for day in range(matches)}
    assert date_recaps(recaps_of(AUCKLAND, [8] * 40), agreement, AUCKLAND)[0] == first


async def test_agreement_with_a_paste_outweighs_the_default(group):
    await group.say(ANN, share(TODAY, 2), NOW - timedelta(hours=14))
    await group.recap("2/6: <@1>\n6/6: @kiwi")
    assert await group.scores(TODAY) == {"ann": 2, "kiwi": 6}
    assert await group.scores(TODAY - 1) == {}


async def test_setting_the_zone_dates_old_recaps_again(group):
    await group.recap("6/6: @kiwi")
    assert await group.scores(TODAY - 1) == {"kiwi": 6}
    await group.settings_changes.change_settings(SERVER, timezone="auckland")
    assert await group.scores(TODAY) == {"kiwi": 6}


async def test_a_new_recap_that_tells_against_its_streak_dates_all_of_it_again(group):
    for day in range(1, 61):
        await group.recap("4/6: @ann", streak=day, at=NOW - timedelta(days=61 - day))
    query = "SELECT min(puzzle) FROM results WHERE source = 'recap'"
    assert await group.db.reader.value(query) == TODAY - 61
    await group.say(BOB, share(TODAY, 2))
    await group.recap(f"2/6: <@{BOB.id}>", streak=61)
    assert await group.db.reader.value(query) == TODAY - 60
