from tests.e2e.club import people_of
from tests.loopback import Intent, Permission, payloads
from tests.shares import TODAY, share, share_of


async def test_a_paste_counts_and_follows_its_edits_and_its_deletion(club):
    await club.start()
    first = await club.paste(club.ann, share(TODAY, 4))
    assert list(first.reactions) == ["✅"]
    assert people_of(await club.board()) == ["1 ann 4 👑"]

    await club.edit(first, share(TODAY, 3, hard=True))
    repost = await club.paste(club.ann, share(TODAY, 2))
    assert people_of(await club.board()) == ["1 ann 3* 👑"]

    await club.edit(first, "never mind")
    await club.until_standing((TODAY, club.ann.id, 2))
    await club.wait_for(lambda: not first.reactions)

    await club.delete(repost)
    await club.until_standing()

    many = [await club.paste(user, share(TODAY, 5)) for user in (club.ann, club.bob)]
    await club.bulk_delete(many)
    await club.a_few_ticks()
    await club.restart()  # and catching up does not take them for single deletes
    await club.hours_pass()
    assert club.standing() == {(TODAY, club.ann.id, 5), (TODAY, club.bob.id, 5)}


async def test_a_day_later_no_edit_delete_catching_up_or_import_changes_a_result(club):
    players = [club.add_user(name) for name in "abcd"]
    await club.start()
    pastes = [await club.paste(player, share(TODAY, 4)) for player in players]
    club.let_pass(hours=24, minutes=1)
    await club.edit(pastes[0], share(TODAY, 2))
    await club.delete(pastes[1])
    await club.a_few_ticks()
    await club.kill()
    await club.edit(pastes[2], "Wordle 2,006 1/6\n⬛⬛⬛⬛⬛")
    await club.delete(pastes[3])
    await club.start()
    await club.slash(club.admin, "admin import")
    report = await club.until_said("finished")
    assert club.standing() == {(TODAY, player.id, 4) for player in players}
    assert club.said() == [report]


async def test_a_refused_paste_gets_its_reason_and_everything_else_gets_silence(club):
    robot = club.add_user("robot", bot=True)
    await club.start()
    quiet = [
        await club.say(club.ann, "Wordle was mean today, 4/6 of us failed"),
        await club.say(robot, share(TODAY, 1)),
        await club.say(club.ann, "> " + share(TODAY, 1).replace("\n", "\n> ")),
    ]
    wrong = await club.say(club.ann, share(TODAY, 4).replace("4/6", "3/6"))
    await club.say(club.bob, share(TODAY + 2, 3))
    await club.say(club.bob, share(TODAY - 4, 3))
    await club.until_said("two days")
    grid, future, old = club.said()
    assert grid.reference is wrong
    assert "2,006" in grid.text
    assert "2,008 is not out yet" in future.text
    assert "12 December 2026" in old.text
    assert not any(message.reactions for message in [*quiet, wrong])
    assert club.standing() == set()

    await club.edit(wrong, share(TODAY, 4).replace("4/6", "5/6"))
    await club.wait_for(lambda: "5/6" in grid.text)
    await club.edit(wrong, share(TODAY, 4))
    await club.until_standing((TODAY, club.ann.id, 4))
    await club.wait_for(lambda: club.said() == [future, old])


async def test_the_text_of_a_refusal_is_not_stored(club):
    await club.start()
    await club.say(club.ann, "Wordle 2,006 2/6\n🟩🟩🟩🟩🟩\n🟩🟩🟩🟩🟩")
    await club.until_said("Not counted")
    assert club.rows("SELECT kind, first_line FROM sent_messages") == {("refusal", "")}


async def test_opening_a_thread_on_a_grid_is_no_paste_and_the_menu_keeps_a_nickname(club):
    cy = club.add_user("cy", nick="Nick")
    await club.start()
    message = await club.paste(cy, share(TODAY, 2))
    notice = payloads.message_event(club, club.seed(club.bob, "Wordle 2,006 2/6"), ~Intent(0))
    await club.dispatch("MESSAGE_CREATE", notice | {"type": 18}, club.guild)
    await club.context_menu(club.ann, "Record Wordle", message)
    assert people_of(await club.board()) == ["1 Nick 2 👑"]


async def test_one_servers_commands_never_touch_anothers_board(club):
    other = club.add_channel("elsewhere", club.add_guild())
    for user in (club.ann, club.admin):
        club.add_member(user, other.guild)
    await club.start()
    await club.paste(club.ann, share(TODAY - 2, 3))
    await club.paste(club.ann, share(TODAY - 2, 5), other)
    await club.slash(club.admin, "admin answer", other, puzzle=TODAY - 2, word="jazzy")
    await club.slash(club.admin, "admin remove", other, player=club.ann, puzzle=TODAY - 2)

    here = await club.slash(club.ann, "leaderboard", puzzle=TODAY - 2)
    there = await club.slash(club.ann, "leaderboard", other, puzzle=TODAY - 2)
    assert " ann " in here.text
    assert "||RUPEE||" in here.text
    assert " ann " not in there.text
    assert "||JAZZY||" in there.text


async def test_without_the_content_intent_it_says_so_and_submit_and_the_menu_still_record(club):
    club.privileged = Intent.MEMBERS
    await club.start()
    assert "Message Content intent is off" in club.process.log()
    assert "intent is off" in (await club.slash(club.ann, "help")).text
    assert "intent is off" in (await club.slash(club.admin, "admin import")).text

    form = await club.slash(club.ann, "submit")
    refused = await club.submit(form, {"result": "hello"})
    assert refused.ephemeral
    assert "no Wordle result" in refused.text
    posted = await club.submit(form, {"result": share_of(TODAY, "crane moist") + " ||MOIST||"})
    assert not posted.ephemeral
    assert "Wordle 2,006 2/6" in posted.text

    message = await club.say(club.bob, share(TODAY, 5))
    assert "bob" in (await club.context_menu(club.ann, "Record Wordle", message)).text
    await club.edit(message, share(TODAY, 5) + "\nphew")  # arrives blank
    await club.a_few_ticks()
    assert club.standing() == {(TODAY, club.ann.id, 2), (TODAY, club.bob.id, 5)}
    assert "moist" not in club.public_text()


async def test_with_a_channel_set_only_it_and_its_threads_count(club):
    other, thread = club.add_channel("other"), club.add_thread("today")
    await club.start()
    await club.slash(club.admin, "admin settings", channel=club.channel)
    await club.say(club.ann, share(TODAY, 2), other)
    await club.paste(club.bob, share(TODAY, 3), thread)
    assert club.standing() == {(TODAY, club.bob.id, 3)}


async def test_it_records_without_asking_for_what_it_may_not_do(club):
    muted = club.add_channel("muted", deny=Permission.SEND | Permission.REACT)
    await club.start()
    await club.say(club.bob, share(TODAY + 9, 3), muted)
    await club.say(club.ann, share(TODAY, 3), muted)
    await club.until_standing((TODAY, club.ann.id, 3))
    await club.a_few_ticks()
    assert {call.status for call in club.calls} <= {200, 204}


async def test_a_channel_that_discord_slows_down_holds_up_no_other(club):
    other = club.add_channel("other")
    await club.start()
    club.fail(f"PUT /channels/{club.channel.id}/*", 429, times=9, retry_after=60)
    slowed = [await club.say(club.ann, share(TODAY, 3), settle=False) for _ in range(9)]
    await club.paste(club.bob, share(TODAY, 3), other)
    assert not any(message.reactions for message in slowed)
