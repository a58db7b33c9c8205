from tests.features.replays.test_replays import ANNS, BOBS, share_of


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
