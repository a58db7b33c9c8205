from tests.shares import TODAY, share

WRONG = share(TODAY, 4).replace("4/6", "3/6")


async def test_a_second_slip_gets_a_reaction_that_help_explains_until_it_is_mended(club):
    await club.start()
    await club.say(club.ann, WRONG)
    again = await club.say(club.ann, WRONG)
    await club.wait_for(lambda: "❓" in again.reactions)
    [reply] = club.said()

    link = f"https://discord.com/channels/{club.guild}/{club.channel.id}/{again.id}"
    answer = await club.slash(club.ann, "help")
    assert answer.ephemeral and link in answer.text and "does not fit its score" in answer.text
    assert "Not counted" not in (await club.slash(club.bob, "help")).text

    await club.restart()
    await club.edit(again, share(TODAY, 4).partition("\n")[2])
    unnumbered = await club.until_said("no puzzle number")
    await club.wait_for(lambda: not again.reactions)
    assert club.said() == [reply, unnumbered]

    await club.edit(again, WRONG)
    await club.wait_for(lambda: "3/6" in unnumbered.text)
    third = await club.say(club.ann, WRONG)
    await club.wait_for(lambda: "❓" in third.reactions)
    await club.edit(third, share(TODAY, 4))
    await club.wait_for(lambda: "❓" not in third.reactions and "✅" in third.reactions)
