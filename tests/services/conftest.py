import pytest

from bot.services.app import open_services
from bot.store import open_database
from tests.services.league import Group, Hands


@pytest.fixture
async def group(tmp_path):
    clock = Hands()
    async with open_database(tmp_path / "bot.db") as db, open_services(db, None, clock) as services:
        yield Group(services, clock)
