import pytest

from bot.core.app import open_app
from bot.core.database import open_database
from bot.features.answers import fetcher
from tests.features.group import FakeClock, Group
from tests.loopback import FakeFeed
from tests.shares import WORDS


@pytest.fixture
async def fed(tmp_path, monkeypatch):
    """A group whose services have a feed, `fed.feed`, which they ask without pausing."""
    monkeypatch.setattr(fetcher, "BETWEEN_REQUESTS", 0)
    clock = FakeClock()
    async with (
        FakeFeed(WORDS) as feed,
        open_database(tmp_path / "bot.db") as db,
        open_app(db, feed.url, clock) as app,
    ):
        group = Group(app, clock)
        group.feed = feed
        yield group
