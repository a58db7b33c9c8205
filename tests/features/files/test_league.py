"""The terminal's league and a server's import make the same of one file."""

import json

import pytest

from bot.core.models import WORDLE_APP_ID
from bot.features.files.league import SERVER as LEAGUE
from bot.features.files.league import League
from bot.reading.files.history import open_history
from tests.features.group import SERVER
from tests.shares import NOW, TODAY, share

DAY = TODAY - 1


def whatsapp(*posts):
    return "".join(f"[1/2, 9:00] {name}: {text}\n" for name, text in posts)


def discord_export(*posts):
    messages = [
        {
            "id": n,
            "timestamp": NOW.isoformat(),
            "content": text,
            "author": {"id": who, "name": name},
        }
        for n, (who, name, text) in enumerate(posts, start=1)
    ]
    return json.dumps({"messages": messages})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            whatsapp(
                ("Ann", f"Wordle {DAY} 5/6"),
                ("Ann", share(DAY, 3)),
                ("+1 555 010 0100", share(DAY, 4)),
                ("Bo", share(TODAY + 9, 1)),
            ),
            {(DAY, "Ann", 3, "file"), (DAY, "Phone …0100", 4, "file")},
        ),
        (
            discord_export(
                (1, "ann", share(TODAY, 3)),
                (WORDLE_APP_ID, "Wordle", "Here are yesterday's results:\n3/6: @ann\n5/6: @Di"),
            ),
            {(TODAY, "ann", 3, "file"), (TODAY, "Di", 5, "file")},
        ),
    ],
    ids=["WhatsApp", "Discord"],
)
async def test_a_league_and_an_import_give_the_same_names_scores_and_sources(group, text, expected):
    group.let_pass(days=5)
    await League(group.app).load(open_history(text.encode(), "chat"), {})
    await group.files.bring_in(SERVER, text.encode(), "chat")
    query = (
        "SELECT puzzle, name, score, source FROM standing JOIN players USING (server, player) "
        "WHERE server = ?"
    )
    assert LEAGUE != SERVER
    for server in (LEAGUE, SERVER):
        assert set(await group.db.reader.run(query, (server,))) == expected
