"""What the servers and their players have asked the bot to do by the clock."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from datetime import time, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from bot.core import day_stamps, sent
from bot.core.database import open_database
from bot.core.models import Server
from bot.features.recaps import store as recaps_store
from bot.features.reminders import store as reminders_store
from bot.features.reminders.store import Reminder
from bot.features.results.store import results as results_store
from bot.features.results.store import standings
from bot.features.servers import store as servers_store

from .data import NOW, TODAY

RECAPS = 100  # servers whose recap falls due as the load begins
TITLES = 10  # and others, far to the east, whose month has just ended too
REMINDED = 2000  # players, of whom one falls due each second
HOME, FAR_EAST = ZoneInfo("UTC"), ZoneInfo("Pacific/Auckland")


async def set_up(path: Path, discord: Any, homes: Sequence[Any], people: Sequence[Any]) -> None:
    """Every server has a Wordle channel and a daily recap. Most had today's some hours ago."""
    long_ago, morning = NOW - timedelta(days=30), NOW - timedelta(hours=6)
    rest = iter(homes)
    async with open_database(path) as db, db.write() as sql:
        for zone, count in ((HOME, RECAPS), (FAR_EAST, TITLES)):
            for home in itertools.islice(rest, count):
                due = Server(home.guild, zone, home.id, NOW.astimezone(zone).time())
                await servers_store.save(sql, due, long_ago)
                if zone is FAR_EAST:  # a title waits until its regulars have played the last day
                    results = await standings.of_puzzle(sql, home.guild, TODAY - 1)
                    again = (
                        replace(each, puzzle=TODAY, message=each.message + 10**6, grid=())
                        for each in results
                    )
                    await results_store.add(sql, home.guild, again)
        for home in rest:
            await servers_store.save(
                sql, Server(home.guild, HOME, home.id, morning.time()), long_ago
            )
            message = discord.seed(discord.bot, "A recap", home, at=morning)
            key = recaps_store.message_key(home.guild, TODAY - 1)
            await sent.note_attempt(
                sql, sent.SentMessage(key, home.id, morning, message=message.id)
            )
            await recaps_store.add(sql, home.guild, range(TODAY - 1, TODAY))
            await recaps_store.note_drawn(sql, home.guild, TODAY - 1, await day_stamps.latest(sql))
        for second, (user, home) in enumerate(people[:: len(people) // REMINDED]):
            due_at = NOW + timedelta(seconds=second)
            at = time(due_at.hour, due_at.minute)
            await reminders_store.save(sql, Reminder(user.id, home.guild, at, HOME, TODAY, due_at))
