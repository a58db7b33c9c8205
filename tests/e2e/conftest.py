import pytest

from tests.e2e.club import Club
from tests.loopback import FakeFeed
from tests.shares import WORDS


@pytest.fixture
async def club(tmp_path):
    """Set the scene, then `await club.start()`."""
    async with FakeFeed(WORDS) as feed, Club(tmp_path, feed) as club:
        yield club
        if club.process:
            print(club.process.log())  # shown if the test fails
        club.check_manners()
