from datetime import UTC, datetime, timedelta

import pytest

from bot.core.errors import RequestError
from bot.features.reminders.store import Ending, message_key
from tests.features.group import ANN, SERVER
from tests.shares import TODAY, share


async def nudges(group, *, days=0, hours=0):
    """What is sent as so much time passes, by the half hour."""
    sent = []
    for _ in range(48 * days + 2 * hours):
        group.let_pass(minutes=30)
        for reminder in await group.reminders.due():
            if nudge := await group.reminders.to_send(reminder):
                assert await group.reminders.is_wanted(nudge)
                await group.note_sent(message_key(ANN.id, nudge.puzzle))
                await group.reminders.note_sent(nudge)
                sent.append((nudge.puzzle, f"{group.clock.now:%H:%M}", nudge.last))
    return sent


async def remind(group, time=None, zone=None):
    return await group.reminders.change(ANN.id, SERVER, time, zone)


async def test_it_comes_at_the_servers_hour_and_only_on_days_without_a_result(group):
    await group.settings_changes.change_settings(SERVER, timezone="Chicago")
    await remind(group, "8pm")
    await group.recorder.record(SERVER + 1, group.post(ANN, share(TODAY, 4)))
    assert await nudges(group, days=2) == [(TODAY + 1, "02:00", False)]


async def test_a_later_time_brings_no_second_one_that_day_even_by_way_of_off(group):
    await remind(group, "16:00")
    assert len(await nudges(group, hours=2)) == 1
    await remind(group, "off")
    await remind(group, "18:00")
    assert await nudges(group, days=1, hours=2) == [(TODAY + 1, "18:00", False)]


async def test_a_week_of_silence_ends_it_and_the_last_one_says_so(group):
    await remind(group, "16:00")
    sent = await nudges(group, days=10)
    assert [(puzzle - TODAY, last) for puzzle, _, last in sent] == [(n, n == 6) for n in range(7)]
    assert (await remind(group)).ended is Ending.SILENCE


async def test_playing_after_the_last_one_keeps_it_going(group):
    await remind(group, "16:00")
    assert (await nudges(group, days=6, hours=2))[-1] == (TODAY + 6, "16:00", True)
    await group.say(ANN, share(TODAY + 6, 3))
    assert await nudges(group, days=1) == [(TODAY + 7, "16:00", False)]


async def test_one_that_was_missed_is_made_up_only_on_its_own_day(group):
    await remind(group, "16:00")
    group.let_pass(hours=3)
    assert await nudges(group, hours=1) == [(TODAY, "18:30", False)]
    group.let_pass(hours=32)
    assert await nudges(group, hours=14) == [(TODAY + 2, "16:00", False)]


@pytest.mark.parametrize("first_day", [datetime(2027, 3, 27), datetime(2027, 10, 30)])  # noqa: DTZ001
async def test_an_hour_that_summer_time_skips_or_repeats_has_one(group, first_day):
    group.clock.now = first_day.replace(tzinfo=UTC) - timedelta(hours=1)
    await remind(group, "1:30", "London")
    puzzles = [puzzle for puzzle, _, _ in await nudges(group, days=3)]
    assert puzzles == [puzzles[0] + n for n in range(3)]


@pytest.mark.parametrize("stop", ["reminders.stop", "privacy.forget"])
async def test_stopping_just_as_one_is_due_calls_it_off(group, stop):
    await remind(group, "16:00")
    group.let_pass(hours=1)
    nudge = await group.reminders.to_send(*await group.reminders.due())
    service, method = stop.split(".")
    await getattr(getattr(group, service), method)(ANN.id)
    assert not await group.reminders.is_wanted(nudge)
    await group.reminders.note_sent(nudge)
    assert await nudges(group, days=1) == []


async def test_a_zone_of_ones_own_outlasts_a_new_time_and_a_mistake(group):
    await remind(group, "9", "Tokyo")
    with pytest.raises(RequestError, match="not a time of day"):
        await remind(group, "teatime")
    assert (await remind(group, "10")).due_at == datetime(2026, 12, 17, 1, tzinfo=UTC)


async def test_the_dm_channel_outlasts_a_change_of_time_and_a_stop(group):
    await remind(group, "16:00")
    group.let_pass(hours=2)
    [reminder] = await group.reminders.due()
    await group.reminders.note_channel(await group.reminders.to_send(reminder), 77)
    await remind(group, "off")
    assert (await remind(group, "18:00")).dm_channel == 77
