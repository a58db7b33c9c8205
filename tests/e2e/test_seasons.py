import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from tests.e2e.club import people_of, rows_of
from tests.loopback import Permission
from tests.shares import TODAY, share

LAST = TODAY - 16  # 30 November


async def test_a_month_ends_once_passes_its_role_and_is_corrected_in_the_open(club):
    role = club.add_role("champion", position=1)
    club.set_time(datetime(2026, 11, 30, 15, tzinfo=UTC))
    club.feed.answers[LAST] = "crane"
    await club.start()
    await club.grant(Permission.MANAGE_ROLES)
    settings = {"timezone": "UTC", "channel": club.channel, "recap_time": "9am"}
    await club.slash(club.admin, "admin settings", **settings, champion_role=role)
    await club.paste(club.ann, share(LAST, 3))
    await club.paste(club.bob, share(LAST, 4))
    club.fail("POST /channels/*/messages", 400)  # the recap, which the title has to follow
    club.let_pass(days=1)
    title = await club.until_said("**ann** won November 2026")
    assert title.files[0].data.startswith(b"\x89PNG")
    await club.wait_for(lambda: set(role.holders) == {club.ann})

    await club.kill()
    with closing(sqlite3.connect(club.db)) as db, db:
        # As if it died just after sending.
        db.execute("UPDATE sent_messages SET message = NULL WHERE kind = 'title'")
    await club.start()
    await club.slash(club.admin, "admin remove", player=club.ann, puzzle=LAST)
    correction = await club.until_said("**bob** won November 2026")
    await club.wait_for(lambda: set(role.holders) == {club.bob})
    recap, *titles = club.said()
    assert titles == [title, correction]

    assert "||CRANE||" in (await club.click(club.bob, recap, "Strategies")).text
    assert "`Nov 2026` **bob**" in (await club.slash(club.ann, "records")).text
    rows = await club.board(season="2026-11", strategies=False)
    assert [row.split()[:2] for row in rows if "par" not in row] == [["1", "bob"]]

    await club.click(
        club.bob, (await club.slash(club.bob, "privacy forget")).message, "Delete my data"
    )
    await club.wait_for(lambda: not role.holders)


async def test_a_board_fills_in_when_its_word_arrives_and_its_buttons_switch_the_period(club):
    club.feed.fail(503)
    await club.start()
    await club.paste(club.ann, share(TODAY - 1, 3))
    empty = await club.slash(club.ann, "leaderboard")
    await club.click(club.ann, empty.message, "Yesterday")
    assert rows_of(empty.message.text) == ["1 ann 3 👑"]
    await club.slash(club.admin, "admin answer", puzzle=TODAY - 1, word="waste")
    await club.wait_for(lambda: "optimal" in empty.message.text, 60)

    await club.click(club.ann, empty.message, "Month")
    assert ("December 2026" in empty.message.text, len(empty.message.files)) == (True, 1)
    await club.click(club.ann, empty.message, "Week")
    assert ("Week of" in empty.message.text, len(empty.message.files)) == (True, 0)
    copy = await club.click(club.bob, empty.message, "All time")
    assert copy.ephemeral
    assert people_of(rows_of(copy.text))[0].startswith("1 ann")
    assert "Week of" in empty.message.text


async def test_a_correction_is_found_after_a_crash_however_much_was_said_since_the_title(club):
    club.set_time(datetime(2026, 11, 30, 15, tzinfo=UTC))
    club.feed.answers[LAST] = "crane"
    await club.start()
    await club.slash(
        club.admin, "admin settings", timezone="UTC", channel=club.channel, recap_time="9am"
    )
    await club.paste(club.ann, share(LAST, 3))
    await club.paste(club.bob, share(LAST, 4))
    club.let_pass(days=1)
    await club.until_said("won November 2026")
    for _ in range(1050):
        club.seed(club.bob, "chat")
    club.let_pass(hours=2)
    await club.slash(club.admin, "admin remove", player=club.ann, puzzle=LAST)
    await club.until_said("title has changed")
    await club.hours_pass()
    await club.kill()
    club.rows("UPDATE sent_messages SET message = NULL WHERE detail = 'month 1'")
    await club.start()
    await club.wait_for(
        lambda: not club.rows("SELECT 1 FROM sent_messages WHERE message IS NULL"), 60
    )
    assert sum("title has changed" in message.text for message in club.said()) == 1
