"""A row in each of the first format's tables, written as the bot writes it."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from bot.core import models, notes, sent
from bot.features.answers import store as answers_store
from bot.features.coach import store as coach_store
from bot.features.games import store as games_store
from bot.features.history import store as history_store
from bot.features.privacy import store as privacy_store
from bot.features.recaps import store as recaps_store
from bot.features.results.store import app_recaps, assists, people, results, standings
from bot.features.servers import store as servers_store
from bot.features.strategies import store as strategies_store
from solver import Run

NOW = datetime(2026, 3, 1, tzinfo=UTC)


async def write_everything(sql, server, player):
    await servers_store.arrive(sql, [server], NOW)
    await servers_store.save(sql, models.Server(server, channel=10), NOW)
    await people.note_names(sql, server, [people.Sighting(models.Person(player, "Ann"), NOW, 1)])
    await people.link(sql, server, "Annie", player)
    await results.add(sql, server, [models.Result(1700, player, 4, models.Source.PASTE, 20, NOW)])
    await results.remove(sql, server, 1700, player, NOW)
    await app_recaps.add(sql, server, models.AppRecap(21, 10, NOW, 5, 1700))
    await answers_store.put(sql, server, {1700: "crane"})
    await standings.reveal(sql, server, 1700, NOW)
    await history_store.save(sql, history_store.Import(server, 10, 11, 22, 12))
    await recaps_store.add(sql, server, range(1694, 1701))
    await sent.note_attempt(sql, sent.SentMessage(sent.MessageKey("kind", server, player), 10, NOW))
    game = await games_store.save(sql, models.Game(player, NOW, rows=(("crane", "GGGGG"),)))
    await assists.note(sql, game, NOW)
    review = coach_store.ReviewedGame(
        ("crane",), "crane", False, 0, -2, 0, coach_store.Origin.PLAYED, 1700
    )
    await coach_store.add(sql, player, review, True, NOW)
    key = strategies_store.RunKey("nyt", False, "crane")
    await strategies_store.put(sql, {key: {"optimal": Run(1, ("crane",))}}, {"optimal": 2})
    await notes.put(sql, "key", "value")
    await privacy_store.forget(sql, 99)
    await people.refuse_name(sql, server, "Bob", 99)


def table_names(db):
    query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    return [name for (name,) in db.execute(query)]


def contents(path):
    """Each table's rows, as dicts."""
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        return {
            table: [dict(row) for row in db.execute(f"SELECT * FROM {table}")]
            for table in table_names(db)
        }
