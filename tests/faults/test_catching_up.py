from tests.shares import TODAY, share


async def test_a_channel_that_discord_forbids_does_not_keep_the_others_unread(club):
    other = club.add_channel("other")
    await club.start()
    await club.kill()
    club.let_pass(hours=1)
    club.seed(club.ann, share(TODAY, 3))
    club.seed(club.bob, share(TODAY, 4), other)
    club.fail(f"GET /channels/{club.channel.id}/messages", 403, times=1000)
    await club.start()
    await club.until_standing((TODAY, club.bob.id, 4))
    club.recover()
    await club.until_standing((TODAY, club.ann.id, 3), (TODAY, club.bob.id, 4))
