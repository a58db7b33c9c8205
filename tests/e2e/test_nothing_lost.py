"""What happens while the bot cannot see, and what people are told."""

from tests.loopback import Permission
from tests.shares import TODAY, share

WRONG = share(TODAY, 4).replace("4/6", "3/6")


async def test_a_second_result_a_take_back_an_admins_result_and_a_share(club):
    await club.start()
    posted = await club.submit(await club.slash(club.ann, "submit"), {"result": share(TODAY, 4)})
    second = await club.paste(club.ann, share(TODAY, 5))
    assert list(second.reactions) == ["🔁"]

    [message] = posted.messages
    assert "someone else's" in (await club.click(club.bob, message, "Take back")).text
    await club.click(club.ann, message, "Take back")
    assert "took back" in message.text
    await club.wait_for(lambda: list(second.reactions) == ["✅"])

    added = await club.slash(club.admin, "admin add", player=club.bob, puzzle=TODAY, score="X")
    assert "Wordle 2,006 X/6" in added.text
    assert club.standing() == {(TODAY, club.ann.id, 5), (TODAY, club.bob.id, 7)}

    ace = await club.paste(club.admin, share(TODAY, 1))
    await club.wait_for(lambda: list(ace.reactions) == ["✅", "⛳"])
    forward = await club.forward(club.bob, ace)
    assert (await club.until_said("forwarded message")).reference is forward

    [stats] = (await club.slash(club.ann, "stats")).messages
    assert not (await club.click(club.ann, stats, "Share")).ephemeral
    again = await club.click(club.ann, stats, "Share")
    assert (again.ephemeral, "already" in again.text) == (True, True)


async def test_withheld_text_deletes_nothing_and_is_read_once_it_is_given(club):
    await club.start()
    await club.paste(club.ann, share(TODAY, 3))
    with club.content_withdrawn(live_too=True):
        await club.slash(club.admin, "admin import")
        assert "Message Content" in (await club.until_said("stopped")).text
        await club.say(club.bob, share(TODAY, 4))
        club.let_pass(hours=5)
        await club.wait_for(lambda: "withholding" in club.process.log())
        assert club.standing() == {(TODAY, club.ann.id, 3)}
    await club.until_standing((TODAY, club.ann.id, 3), (TODAY, club.bob.id, 4))


async def test_it_catches_up_in_a_channel_that_reopens_and_a_server_that_invites_it_again(club):
    await club.start()
    await club.hours_pass()  # so that the start's own catching up is over
    await club.deny(club.channel, Permission.VIEW)
    await club.wait_for(lambda: club.rows("SELECT * FROM unread_channels"))
    missed = await club.say(club.ann, share(TODAY, 3))
    await club.hours_pass()
    await club.restart()
    await club.hours_pass()
    assert club.standing() == set()
    await club.deny(club.channel, Permission(0))
    await club.wait_for(lambda: missed.reactions)
    await club.hours_pass()

    await club.remove_bot(club.guild)
    await club.wait_for(lambda: club.rows("SELECT * FROM servers WHERE left_at NOT NULL"))
    club.seed(club.bob, share(TODAY, 4))
    club.let_pass(hours=6)
    await club.add_bot(club.guild)
    await club.until_standing((TODAY, club.ann.id, 3), (TODAY, club.bob.id, 4))
    assert 403 not in {call.status for call in club.calls}


async def test_deleted_threads_keep_their_results_and_mended_pastes_count_after_downtime(club):
    first, second = club.add_thread("first"), club.add_thread("second")
    await club.start()
    await club.paste(club.ann, share(TODAY - 1, 3), first)
    await club.paste(club.bob, share(TODAY - 1, 4), second)
    await club.delete_channel(first)
    slipping = (club.ann, club.add_user("cy"), club.add_user("di"))
    mended, deleted, left = [await club.say(user, WRONG) for user in slipping]
    await club.wait_for(lambda: len(club.said()) == 3)
    await club.hours_pass()

    await club.kill()
    await club.delete_channel(second)
    await club.edit(mended, share(TODAY, 4))
    await club.delete(deleted)
    missed = club.seed(club.bob, WRONG)
    club.fail("DELETE /channels/*", 503)
    await club.start()
    await club.until_standing(
        (TODAY - 1, club.ann.id, 3), (TODAY - 1, club.bob.id, 4), (TODAY, club.ann.id, 4)
    )
    await club.wait_for(lambda: [reply.reference for reply in club.said()] == [left, missed], 30)
