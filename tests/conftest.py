import pytest
from hypothesis import settings

from tests.loopback.process import CHECKOUT

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def nothing_but_loopback(monkeypatch, tmp_path):
    """The defaults are Discord, the NYT and the user's own database. No test may reach them."""
    monkeypatch.setenv("WORDPAR_ANSWER_URL", "off")
    monkeypatch.setenv("WORDPAR_DB", str(tmp_path / "wordpar.db"))
    monkeypatch.setenv("DISCORD_API_BASE", "http://127.0.0.1:9/api/v10")
    monkeypatch.setenv("DISCORD_GATEWAY_URL", "ws://127.0.0.1:9/gateway")
    monkeypatch.setenv("DISCORD_CDN_BASE", "http://127.0.0.1:9/cdn")
    monkeypatch.setenv("PYTHONPATH", CHECKOUT)  # for any process that a test starts
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.chdir(tmp_path)  # away from a developer's .env
