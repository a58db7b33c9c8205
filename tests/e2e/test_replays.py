from tests.e2e.test_screenshots import picture
from tests.features.replays.test_replays import ANNS, BOBS, share_of
from tests.loopback import File


async def test_games_opens_with_the_word_and_shows_only_what_each_player_lets_it(club):
    await club.start()
    await club.paste(club.ann, share_of(ANNS))
    await club.paste(club.bob, share_of(BOBS, with_words=False))
    board = (await club.slash(club.ann, "leaderboard")).message

    async def games(word="moist"):
        form = await club.click(club.admin, board, "Games")
        return await club.submit(form, {"The word of Wordle 2,006": word})

    assert "SLOTH" not in (await games("hoist")).text
    first = await games()
    assert first.ephemeral
    assert "SLOTH" in first.text
    assert "Not shown: bob" in first.text

    review = await club.slash(club.bob, "review", words=BOBS)
    shown = await club.click(club.bob, review.message, "Show my words")
    assert "**bob** played FOIST" in (await games()).text
    await club.click(club.bob, shown.message, "Hide my words")
    assert "Not shown: bob" in (await games()).text
    assert "moist" not in club.public_text()


async def test_words_go_from_games_with_their_picture_or_in_a_purge_and_the_results_stay(club):
    await club.start()
    await club.slash(club.admin, "admin settings", channel=club.channel)
    note = File("note.txt", b"hello")
    shot = await club.paste(club.ann, "", files=[picture(ANNS), note])
    purged = [await club.paste(club.bob, share_of(BOBS)), await club.say(club.bob, "hello")]
    board = (await club.slash(club.ann, "leaderboard")).message

    async def games():
        form = await club.click(club.admin, board, "Games")
        return (await club.submit(form, {"The word of Wordle 2,006": "moist"})).text

    assert "**ann** played SLOTH; **bob** played FOIST" in await games()
    await club.edit(shot, files=shot.files[1:])
    await club.bulk_delete(purged)
    assert "Not shown: ann and bob" in await games()
