from tests.features.group import ANN, BOB, CY, SERVER, post_game
from tests.shares import TODAY, share, share_of


async def test_a_posted_game_lends_its_word_to_one_server_until_something_disagrees(group):
    await post_game(group, ANN, "crane fuzzy")
    assert not (await group.known_answers.of(SERVER, [TODAY]))[TODAY].confirmed
    assert await group.known_answers.of(SERVER + 1, [TODAY]) == {}
    misfit = await group.say(BOB, share(TODAY, 2, grid=["YYYYY", "GGGGG"]))
    assert await group.known_answers.of(SERVER, [TODAY]) == {}
    await group.recorder.delete(SERVER, [misfit.id])
    await group.say(BOB, share_of(TODAY, "buzzy fuzzy"))
    assert TODAY in await group.known_answers.of(SERVER, [TODAY])
    await post_game(group, CY, "moist")
    assert await group.known_answers.of(SERVER, [TODAY]) == {}
    await group.admin.set_answer(SERVER, TODAY, "moist")
    assert (await group.known_answers.of(SERVER, [TODAY]))[TODAY].confirmed
