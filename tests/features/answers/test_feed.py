import itertools
import time
from email.utils import formatdate
from importlib.metadata import version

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


async def pause_asked_by(header):
    async with FakeFeed(WORDS) as feed, aiohttp.ClientSession() as session:
        feed.fail(429)
        feed.retry_after = header
        with pytest.raises(FeedError) as refusal:
            await fetch_answer(session, feed.url, TODAY)
    return refusal.value.retry_after


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("9" * 5000, 21_600),
        ("Fri, 31 Dec 2100 23:59:59 GMT", 21_600),
        ("Sun Nov  6 08:49:37 1994", 0),
        ("Fri, 31 Dec 99999 23:59:59 GMT", 0),
        *[(junk, 0) for junk in (None, "", "soon", "-5", "nan")],
    ],
    ids=lambda value: str(value)[:30],
)
async def test_retry_after_is_read_up_to_six_hours(header, seconds):
    assert await pause_asked_by(header) == seconds


async def test_retry_after_may_be_a_date():
    in_an_hour = formatdate(time.time() + 3600, usegmt=True)
    assert await pause_asked_by(in_an_hour) == pytest.approx(3600, abs=60)


async def test_a_feed_that_asks_for_a_pause_gets_it_and_knows_who_is_asking(fed):
    fed.feed.fail(503, times=1)
    fed.feed.retry_after = "3600"
    assert await fed.answers.confirmed(None, range(2003, 2008), None) == {}
    [request] = fed.feed.requests
    assert request.user_agent.startswith(f"Wordpar/{version('wordpar')} ")
