"""Reminders when Discord refuses them."""

from tests.shares import TODAY


def openings(club):
    return [call for call in club.calls if call.route == "POST /users/@me/channels"]


def ended(club):
    return club.rows("SELECT player, ended FROM reminders WHERE ended NOT NULL")


async def test_dm_channels_are_opened_slowly_and_only_once(club):
    players = [club.add_user(f"player{number}") for number in range(12)]
    await club.start()
    for player in players:
        await club.slash(player, "remind", time="4pm", settle=False)
    club.dm_openings = 7
    club.let_pass(hours=2)
    await club.wait_for(lambda: len(openings(club)) >= 10)
    calls = openings(club)
    assert [call.code for call in calls[:10]] == [None] * 7 + [40003] * 3
    # The least that they can be apart: a tick after five, and then pauses that double.
    pauses = [calls[place].at - calls[place - 1].at for place in (5, 8, 9)]
    assert all(pause >= least for pause, least in zip(pauses, (0.09, 0.09, 0.19), strict=True))

    club.dm_openings = 5
    for player in players:
        await club.until_said(f"Wordle {TODAY:,}", club.dm(player))
    await club.kill()
    before = len(openings(club))
    club.let_pass(days=1)
    await club.start()
    for player in players:
        await club.until_said(f"Wordle {TODAY + 1:,}", club.dm(player))
    assert (len(openings(club)), ended(club)) == (before, set())
    assert {len(club.said(club.dm(player))) for player in players} == {2}


async def test_only_closed_dms_end_a_reminder(club):
    shy, gone = club.add_user("shy", dms_closed=True), club.add_user("gone")
    await club.start()
    for player in (club.ann, shy, gone):
        await club.slash(player, "remind", time="4pm")
    club.remove_member(gone, club.guild)
    for status, code in (400, 40003), (403, 50001), (404, 10003):
        club.fail(f"POST /channels/{club.dm(club.ann).id}/messages", status, code=code)
    club.let_pass(hours=2)
    await club.until_said(f"Wordle {TODAY:,}", club.dm(club.ann))
    assert {40003, 50001, 10003, 50007, 50278} <= {call.code for call in club.calls}
    assert ended(club) == {(shy.id, "closed"), (gone.id, "closed")}
