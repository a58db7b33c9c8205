import pytest

from bot.core.app import open_app
from bot.core.database import open_database
from tests.features.group import FakeClock, Group


@pytest.fixture
async def group(tmp_path):
    clock = FakeClock()
    async with open_database(tmp_path / "bot.db") as db, open_app(db, None, clock) as app:
        yield Group(app, clock)
