import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.core.puzzles import ends_at
from tests.shares import TODAY, share


async def set_up(club, zone, where=None):
    where = where or club.channel
    settings = {"timezone": zone, "channel": where, "recap_time": "9am"}
    assert "at 09:00" in (await club.slash(club.admin, "admin settings", where, **settings)).text


@pytest.mark.parametrize(
    ("zone", "nine"),
    [
        ("Pacific/Auckland", datetime(2026, 12, 16, 20, tzinfo=UTC)),
        ("America/Los_Angeles", datetime(2026, 12, 17, 17, tzinfo=UTC)),
    ],
)
async def test_the_recap_goes_out_once_on_time_and_takes_in_later_results(club, zone, nine):
    await club.start()
    await club.paste(club.ann, share(TODAY, 2))
    await set_up(club, zone)
    club.set_time(nine.replace(hour=nine.hour - 1, minute=59))
    await club.a_few_ticks()
    assert club.said() == []

    club.set_time(nine)
    recap = await club.until_said("Wordle 2,006 recap")
    assert "**2/6** 👑 **ann**" in recap.text
    assert "||MOIST||" in recap.text
    assert "MOIST" not in re.sub(r"\|\|.*?\|\|", "", recap.text)

    await club.a_few_ticks()
    await club.restart()
    club.set_time(max(nine, ends_at(TODAY, None)) + timedelta(minutes=1))
    await club.paste(club.bob, share(TODAY, 1))
    await club.until_said("bob")
    assert "**1/6** bob (late)\n**2/6** 👑 **ann**" in recap.text
    club.let_pass(days=1)  # nobody plays
    await club.a_few_ticks()
    assert club.said() == [recap]


async def test_a_recap_that_went_out_just_before_a_crash_is_not_sent_again(club):
    await club.start()
    await club.paste(club.ann, share(TODAY - 1, 3))
    await set_up(club, "UTC")
    recap = await club.until_said("recap")
    await club.kill()
    with closing(sqlite3.connect(club.db)) as db, db:
        db.execute("UPDATE sent_messages SET message = NULL")
    await club.start()
    await club.paste(club.bob, share(TODAY - 1, 4))
    await club.until_said("bob")
    assert club.said() == [recap]
    assert len([call for call in club.calls if call.route.startswith("POST /channels")]) == 1


async def test_a_deleted_channel_stops_no_other_recap_and_monday_names_the_weeks_winner(club):
    other = club.add_channel("other", club.add_guild())
    for user in (club.ann, club.admin):
        club.add_member(user, other.guild)
    club.set_time(datetime(2026, 12, 20, 15, tzinfo=UTC))  # a Sunday
    await club.start()
    for where in (club.channel, other):
        await set_up(club, "UTC", where)
        await club.paste(club.ann, share(TODAY + 4, 3), where)
    await club.delete_channel(club.channel)
    club.fail("POST /channels/*/messages", 503)
    club.let_pass(days=1)
    recap = await club.until_said("recap", other)
    assert "**ann** won the week of 14 Dec 2026" in recap.text
    assert "its channel is gone" in club.process.log()
