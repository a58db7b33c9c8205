"""Every way to learn whether a word is a live puzzle's shares one limit."""

import asyncio

import pytest

from bot.core.app import open_app
from bot.core.errors import RequestError
from bot.core.puzzles import day_of
from bot.reading.pictures import read_screenshot
from tests.features.group import ANN, BOB, SERVER, Group
from tests.pictures import screenshot
from tests.shares import TODAY, WORDS, played, share

WRONG = ("hoist", "joist", "foist")


@pytest.fixture(autouse=True)
async def words(group):
    await group.answers.set(SERVER, WORDS)


async def typed(group, rows, player=ANN):
    text = " ".join(f"{word} {colors}" for word, colors in rows)
    return (await group.games.start(player.id, hard=False, rows=text)).game


async def by_post_result(group, word, player=ANN):
    return await group.posting.puzzle_of(SERVER, await typed(group, played(word), player)) == TODAY


async def by_puzzle_number(group, word):
    game = await typed(group, played(word))
    return bool(await group.posting.post(SERVER, group.post(ANN, ""), game, TODAY))


async def by_screenshot(group, word):
    shot = read_screenshot(screenshot([word], word))
    return (await group.screenshots.result(SERVER, group.post(ANN, ""), shot)).puzzle == TODAY


async def by_grid_review(group, word):
    await group.say(ANN, share(TODAY, 2))
    return bool(await group.grids.open(SERVER, ANN.id, TODAY, word))


async def by_review_of_words(group, word):
    await group.reviews.of_words(ANN.id, SERVER, word, None, False)
    return bool((await group.backlog.progress(ANN.id)).games)


async def by_review_of_game(group, word):
    await group.reviews.of_game(SERVER, await typed(group, played(word)), None)
    return (await group.stats.of(SERVER, ANN, own=True)).coaching is not None


async def by_assisted_mark(group, word):
    await group.games.start(ANN.id, hard=False, rows="crane BBBBB")
    await group.hints.candidates(ANN.id)
    await group.games.guess(ANN.id, word, "GGGGG")
    group.let_pass(minutes=1)
    post = await group.say(ANN, "Wordle 2,006 2/6")
    [(assisted,)] = await group.db.reader.run("SELECT assisted FROM standing")
    await group.recorder.take_back(SERVER, ANN.id, post.id)
    return bool(assisted)


REVIEWS = [by_review_of_words, by_review_of_game]
OTHERS = [by_post_result, by_puzzle_number, by_screenshot, by_grid_review, by_assisted_mark]


async def reply(way, group, word):
    try:
        return await way(group, word)
    except RequestError as refusal:
        return str(refusal)


async def miss(group, words=WRONG):
    for word in words:
        with pytest.raises(RequestError, match="does not match"):
            await by_post_result(group, word)


@pytest.mark.parametrize("way", REVIEWS + OTHERS)
async def test_a_first_try_tells_the_word_from_another(group, way):
    assert await reply(way, group, "hoist") is not True
    assert await reply(way, group, "moist") is True


@pytest.mark.parametrize("way", REVIEWS + OTHERS)
async def test_after_three_tries_the_word_gets_the_same_reply_as_any_other(group, way):
    await miss(group)
    assert await reply(way, group, "ghost") == await reply(way, group, "moist")


@pytest.mark.parametrize("way", OTHERS)
async def test_tries_that_are_spent_one_way_are_gone_for_posting(group, way):
    for word in WRONG:
        await reply(way, group, word)
    with pytest.raises(RequestError, match=r"only 3 words.*Share button"):
        await by_post_result(group, "moist")
    assert await by_post_result(group, "moist", BOB)


@pytest.mark.parametrize("way", REVIEWS)
async def test_reviews_leave_a_try_for_posting(group, way):
    for word in (*WRONG, "moist"):
        assert await reply(way, group, word) is not True
    assert await by_post_result(group, "moist")


async def test_a_review_made_after_the_tries_counts_once_its_puzzle_has_ended(group):
    await group.say(ANN, share(TODAY - 2, 3))
    await miss(group)
    for word in ("ghost", "moist"):
        await group.reviews.of_words(ANN.id, SERVER, word, None, False)
    await group.reviews.date_unchecked()
    with pytest.raises(RequestError, match="nothing to chart"):
        await group.backlog.progress(ANN.id)
    group.let_pass(days=1)
    await group.reviews.date_unchecked()
    assert [game.day for game in (await group.backlog.progress(ANN.id)).games] == [day_of(TODAY)]


async def test_tries_outlast_a_restart_and_being_forgotten(group):
    await miss(group)
    await group.privacy.forget(ANN.id)
    await group.privacy.rejoin(ANN.id)
    async with open_app(group.db, None, group.clock) as restarted:
        with pytest.raises(RequestError, match="only 3 words"):
            await by_post_result(Group(restarted, group.clock), "moist")


async def test_requests_sent_together_get_no_more_tries(group):
    games = [await typed(group, played(word)) for word in (*WRONG, "ghost", "boost")]
    asked = (group.posting.puzzle_of(SERVER, game) for game in games)
    refusals = await asyncio.gather(*asked, return_exceptions=True)
    assert sum("does not match" in str(refusal) for refusal in refusals) == 3


async def test_a_puzzle_that_has_ended_needs_no_try(group):
    await miss(group)
    assert await group.posting.puzzle_of(SERVER, await typed(group, played("waste"))) == TODAY - 1
    group.let_pass(days=1)
    assert await by_post_result(group, "moist")


async def test_todays_word_takes_none_of_tomorrows_tries(group):
    await miss(group, WRONG[:2])
    assert await by_post_result(group, "moist")
    assert await group.posting.puzzle_of(SERVER, await typed(group, played("fjord"))) == TODAY + 1


async def test_a_lost_game_with_two_slips_in_its_colors_is_posted_and_spares_tomorrow(group):
    *rows, (last, _) = right = played("crane fuzzy kayak queue puppy vivid", "moist")
    for slip in ("BGBBB", "BBBGB"):
        game = await typed(group, [*rows, (last, slip)])
        assert await group.posting.puzzle_of(SERVER, game) is None
        with pytest.raises(RequestError, match="Correct"):
            await group.posting.post(SERVER, group.post(ANN, ""), game, TODAY)
    game = await typed(group, right)
    assert await group.posting.puzzle_of(SERVER, game) == TODAY
    await group.posting.post(SERVER, group.post(ANN, ""), game, TODAY)
    assert await group.scores() == {"ann": 7}
    assert await group.posting.puzzle_of(SERVER, await typed(group, played("fjord"))) == TODAY + 1
