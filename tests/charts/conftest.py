import pytest

from bot.charts import fonts, lettering


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch, tmp_path):
    """So that the tests say the same on any machine. Fonts put in `tmp_path` count as installed."""
    monkeypatch.setattr(fonts, "_FOLDERS", (str(tmp_path), str(tmp_path / "absent")))
    caches = (fonts._installed, fonts._first_with, lettering._line, lettering._font)
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()
