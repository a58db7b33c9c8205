import itertools

import aiohttp
import pytest

from bot.core.app import open_app
from bot.core.database import open_database
from bot.features.answers.feed import FeedError, fetch_answer
from bot.features.answers.rules import Answers
from tests.loopback import FakeFeed
from tests.shares import NOW, TODAY, WORDS


@pytest.mark.parametrize("fault", [403, 429, 503, "html", "junk", "wrong-date", "bad-word", "drop"])
async def test_anything_but_a_sound_answer_means_try_later(fault):
    async with FakeFeed(WORDS) as feed, aiohttp.ClientSession() as session:
        feed.fail(fault)
        with pytest.raises(FeedError):
            await fetch_answer(session, feed.url, TODAY)
        feed.recover()
        assert await fetch_answer(session, feed.url, TODAY) == "moist"
        assert await fetch_answer(session, feed.url, 5) is None


async def test_answers_are_fetched_once_slowly_and_never_ahead_of_time(tmp_path):
    async with FakeFeed(WORDS | {TODAY + 2: "later"}) as feed:
        feed.fail(503, times=1)
        for _ in range(2):
            async with (
                open_database(tmp_path / "bot.db") as db,
                open_app(db, feed.url, lambda: NOW) as app,
            ):
                assert await app.service(Answers).confirmed(None, range(2003, 2020), None) == WORDS
    assert sorted(feed.asked) == [2003, 2004, 2005, 2006, 2007, 2007]
    assert all(b.at - a.at >= 0.2 for a, b in itertools.pairwise(feed.requests))
