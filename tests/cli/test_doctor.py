import os
import sqlite3
from pathlib import Path

import pytest

from bot.core import notes
from bot.core.sql import Connection
from tests.cli.running import wordpar


def database_line():
    output = " ".join(wordpar("doctor").stdout.split())
    [verdict] = [word for word in ("ok", "FAIL") if f"{word} Database:" in output]
    return verdict, output


def test_doctor_does_not_make_the_real_database():
    verdict, output = database_line()
    assert verdict == "ok"
    assert "will be made" in output
    assert not list(Path(os.environ["WORDPAR_DB"]).parent.glob("wordpar.db*"))


def refuse(*arguments, **options):
    raise TypeError("not on this Python")


@pytest.mark.parametrize(
    ("owner", "name"),
    [(sqlite3, "connect"), (Connection, "run")],
    ids=["connecting", "writing"],
)
def test_doctor_fails_where_the_bot_could_not_use_a_database(monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, refuse)
    verdict, output = database_line()
    assert verdict == "FAIL"
    assert "not on this Python" in output


def test_doctor_fails_where_a_write_is_lost(monkeypatch):
    async def forget(*arguments):
        return []

    monkeypatch.setattr(notes, "put", forget)
    verdict, output = database_line()
    assert verdict == "FAIL"
    assert "lost what was written" in output
