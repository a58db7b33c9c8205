import re

from tests.shares import TODAY, share_of


async def test_a_review_is_private_and_its_share_has_no_words(club):
    await club.start()
    finished = await club.play(club.ann, "crane slope moist")
    review = await club.click(club.ann, finished.message, "Review")
    assert review.ephemeral
    assert "would have saved" in review.text
    assert "someone else's" in (await club.click(club.bob, review.message, "Share")).text
    await club.restart()

    assert "rank-one" not in review.text
    picks = await club.click(club.ann, review.message, "Turn by turn")
    assert picks.ephemeral
    assert "`SLATE` rank-one" in picks.text
    progress = await club.click(club.ann, review.message, "My progress")
    assert progress.ephemeral
    assert "Chart of 1 game, from 16 Dec 2026" in progress.files[0].description

    shared = await club.click(club.ann, review.message, "Share")
    assert not shared.ephemeral
    assert "Wordle 2,006 · 3/6" in shared.text
    assert "Best play averages 3.55" in shared.text
    await club.click(club.ann, finished.message, "Post result")
    stats = await club.slash(club.ann, "stats")
    assert stats.ephemeral
    assert "1 reviewed game" in stats.text
    opener = await club.slash(club.ann, "opener", word="crane")
    assert opener.ephemeral
    assert "3.58 guesses" in opener.text
    assert "reviewed" not in (await club.slash(club.bob, "stats", player=club.ann)).text
    assert not (await club.click(club.ann, stats.message, "Share")).ephemeral
    words = set(re.findall(r"\b[A-Z]{5}\b", review.text))
    assert {"CRANE", "MOIST", "SLOPE"} <= words
    assert not {word.lower() for word in words} & set(re.findall(r"\w+", club.public_text()))


async def test_the_menu_checks_the_words_against_ones_own_grid(club):
    await club.start()
    message = await club.paste(club.ann, share_of(TODAY, "crane sloth moist"))
    assert "Wordle 2,006" in (await club.slash(club.ann, "review")).text
    assert "no game here yet" in (await club.slash(club.bob, "review")).text
    assert "someone else's" in (await club.context_menu(club.bob, "Review Wordle", message)).text
    form = await club.context_menu(club.ann, "Review Wordle", message)
    assert "needs 3 words" in (await club.submit(form, {"words": "crane moist"})).text
    assert "Row 2 does not fit" in (await club.submit(form, {"words": "crane audio moist"})).text
    assert "Review of MOIST" in (await club.submit(form, {"words": "Crane, sloth, moist"})).text


async def test_a_lost_game_is_reviewed_once_its_answer_is_given(club):
    words = "batch catch hatch latch match patch"
    await club.start()
    lost = await club.play(club.ann, words, "watch")
    form = await club.click(club.ann, lost.message, "Review")
    assert "does not fit" in (await club.submit(form, {"answer": "moist"})).text
    assert "X/6" in (await club.submit(form, {"answer": "watch"})).text
    assert "needs" not in (await club.slash(club.ann, "review", answer="watch")).text

    message = await club.paste(club.bob, share_of(TODAY, words, "watch"))
    form = await club.context_menu(club.bob, "Review Wordle", message)
    assert "X/6" in (await club.submit(form, {"words": words, "answer": "watch"})).text
