"""How long the Wordle app's daily recap takes to store, after a month of them and after years."""

import asyncio
import random
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from statistics import median

from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.models import WORDLE_APP_ID, Person, Post
from bot.core.puzzles import first_id_at
from bot.features.results.dating import redate
from bot.features.results.intake import parse_post
from bot.features.results.rules import Recorder
from bot.features.results.saving import save

from .data import NOW
from .rig import print_machine

SERVER, PLAYERS, TIMES = 1, range(1, 51), 9


def recap(day: int, days: int) -> Post:
    """That of one day in an unbroken streak, which is `days` long today."""
    rng, at = random.Random(day), NOW - timedelta(days=days - day)
    scores = "\n".join(f"{rng.randint(2, 6)}/6: <@{10**17 + player}>" for player in PLAYERS)
    text = f"Your group is on a {day} day streak! Here are yesterday's results:\n{scores}"
    return Post(first_id_at(at), Person(WORDLE_APP_ID, "Wordle"), text, at, from_bot=True)


async def measure(days: int, path: Path) -> None:
    async with open_database(path) as db, open_app(db, None, lambda: NOW) as app:
        posts = [recap(day, days + TIMES) for day in range(1, days + TIMES + 1)]
        async with db.write() as sql:
            await save(sql, SERVER, list(map(parse_post, posts[:days])), live=False)
            await redate(sql, SERVER)
        taken = []
        for post in posts[days:]:
            began = time.process_time()
            await app.service(Recorder).record(SERVER, post)
            taken.append(1000 * (time.process_time() - began))
    print(f"After {days:,} days of {len(PLAYERS)} players: median {median(taken):.0f} ms of CPU")


async def main() -> None:
    with tempfile.TemporaryDirectory(prefix="wordpar-") as folder:
        for days in (30, 1826):
            await measure(days, Path(folder, f"{days}.db"))
    print_machine()


if __name__ == "__main__":
    asyncio.run(main())
