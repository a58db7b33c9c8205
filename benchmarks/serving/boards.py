"""Boards and records for 1,000 players who played every day for years, from query to message."""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median

from bot.core.app import App, open_app
from bot.core.database import open_database
from bot.core.models import Missed
from bot.features.boards.rules import Boards
from bot.features.boards.views import board_reply
from bot.features.setup.rules import SettingsChanges
from bot.features.titles.records import Records
from bot.features.titles.text import records_text

from .data import NOW, YEAR, fill
from .rig import print_machine

SERVER, PLAYERS, TIMES = 1, range(1, 1001), 9
TARGETS = {"month": 200, "all": 300, "records": 1000}  # milliseconds


async def board(app: App, name: str) -> None:
    period = await app.service(Boards).period(SERVER, name, None)
    board_reply(await app.service(Boards).show(SERVER, period), PLAYERS[-1], public=True)


async def records(app: App) -> None:
    records_text(await app.service(Records).of(SERVER))


async def measure(name: str, work: Callable[[], Awaitable[None]]) -> None:
    walls, cpus = [], []
    for _ in range(TIMES):
        wall, cpu = time.perf_counter(), time.process_time()
        await work()
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (time.process_time() - cpu))
    target = f" (target: {TARGETS[name]:,})" if name in TARGETS else ""
    print(
        f"{name:10} median {median(walls):.0f} ms (CPU {median(cpus):.0f}), "
        f"first {walls[0]:.0f}, most {max(walls):.0f}{target}"
    )


async def main(years: int) -> None:
    with tempfile.TemporaryDirectory(prefix="wordpar-") as folder:
        await fill(path := Path(folder, "wordpar.db"), [(SERVER, 1, PLAYERS, years * YEAR)])
        async with open_database(path) as db, open_app(db, None, lambda: NOW) as app:
            # The rule that takes the most work.
            await app.service(SettingsChanges).change_settings(SERVER, missed=Missed.FAIL)
            for name in ("yesterday", "month", "all"):
                await measure(name, partial(board, app, name))
            await measure("records", partial(records, app))
    print_machine()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--years", type=int, default=5, choices=range(1, 6))
    asyncio.run(main(**vars(parser.parse_args())))
