"""How long the Wordle app's daily recap takes to store, after a month of them and after years.

One player in five pastes their result too, which is the evidence by which recaps are dated.
"""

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
from bot.core.puzzles import first_id_at, puzzle_on
from bot.features.results.dating import redate
from bot.features.results.intake import parse_post
from bot.features.results.rules import Recorder
from bot.features.results.saving import save

from .data import NOW
from .rig import print_machine

SERVER, PLAYERS, TIMES = 1, range(1, 51), 9


def posts_of(day: int, days: int) -> list[Post]:
    """One day's pastes and then its recap, in an unbroken streak that is `days` long today."""
    rng, at = random.Random(day), NOW - timedelta(days=days - day)
    scores = {10**17 + player: rng.randint(2, 6) for player in PLAYERS}
    played, puzzle = at - timedelta(days=1), puzzle_on(at.date()) - 1
    pastes = [
        Post(first_id_at(played) + n, Person(who, str(who)), f"Wordle {puzzle} {score}/6", played)
        for n, (who, score) in enumerate(list(scores.items())[::5])
    ]
    lines = "\n".join(f"{score}/6: <@{who}>" for who, score in scores.items())
    text = f"Your group is on a {day} day streak! Here are yesterday's results:\n{lines}"
    return [
        *pastes,
        Post(first_id_at(at), Person(WORDLE_APP_ID, "Wordle"), text, at, from_bot=True),
    ]


async def measure(days: int, path: Path) -> None:
    async with open_database(path) as db, open_app(db, None, lambda: NOW) as app:
        each_day = [posts_of(day, days + TIMES) for day in range(1, days + TIMES + 1)]
        earlier = [parse_post(post) for posts in each_day[:days] for post in posts]
        async with db.write() as sql:
            await save(sql, SERVER, earlier, live=False)
            await redate(sql, SERVER)
        taken = []
        for *pastes, recap in each_day[days:]:
            for paste in pastes:
                await app.service(Recorder).record(SERVER, paste)
            began = time.process_time()
            await app.service(Recorder).record(SERVER, recap)
            taken.append(1000 * (time.process_time() - began))
    print(f"After {days:,} days of {len(PLAYERS)} players: median {median(taken):.0f} ms of CPU")


async def main() -> None:
    with tempfile.TemporaryDirectory(prefix="wordpar-") as folder:
        for days in (30, 1826):
            await measure(days, Path(folder, f"{days}.db"))
    print_machine()


if __name__ == "__main__":
    asyncio.run(main())
