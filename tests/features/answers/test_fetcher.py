import asyncio

from tests.features.group import ANN, BOB, SERVER
from tests.shares import TODAY, played, share, share_of


async def word_of(group, puzzle=TODAY):
    return (await group.answers.confirmed(None, [puzzle], None)).get(puzzle)


async def until_word(group, word):
    async with asyncio.timeout(20):
        while await word_of(group) != word:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_grid_that_cannot_fit_has_a_wrong_word_replaced(fed):
    fed.feed.answers[TODAY] = "fuzzy"
    assert await word_of(fed) == "fuzzy"
    fed.feed.answers[TODAY] = "moist"
    await fed.say(BOB, share(TODAY, 2))
    assert await word_of(fed) == "fuzzy"
    await fed.say(ANN, share_of(TODAY, "omits moist"))
    await until_word(fed, "moist")


async def test_a_true_game_is_not_blamed_for_the_feeds_mistake(fed):
    fed.feed.answers[TODAY] = "fuzzy"
    await word_of(fed)
    fed.feed.answers[TODAY] = "moist"
    assert await fed.answers.matching(SERVER, [TODAY], played("crane moist")) == {TODAY: True}


async def test_a_word_is_asked_for_once_more_when_its_day_has_ended(fed):
    await word_of(fed)
    fed.feed.answers[TODAY] = "hoist"
    await fed.answers.fetch_all([TODAY], lambda _: None)
    assert await word_of(fed) == "moist"
    fed.let_pass(days=1)
    for _ in range(2):
        await fed.answers.fetch_all([TODAY], lambda _: None)
    assert await word_of(fed) == "hoist"
    assert fed.feed.asked == [TODAY, TODAY]


async def test_one_bad_day_in_the_feed_costs_no_other_word(fed):
    fed.feed.answers[2005] = "t0o long"
    steps = []
    await fed.answers.fetch_all(range(2003, 2008), steps.append)
    assert sorted(await fed.answers.confirmed(None, range(2003, 2008))) == [2003, 2004, 2006, 2007]
    assert sum(steps) == 4
