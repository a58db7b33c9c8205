"""Boards for 1,000 players who all played every day for a year, from query to message."""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median

from bot.services.app import Services, open_services
from bot.store import open_database
from bot.views.boards import board_reply

from .data import NOW, YEAR, fill
from .rig import print_machine

SERVER, PLAYERS, TIMES = 1, range(1, 1001), 9
TARGETS = {"yesterday": "", "month": " (target: 200)", "all": " (target: 1,000)"}


async def measure(services: Services, name: str) -> None:
    walls, cpus = [], []
    for _ in range(TIMES):
        wall, cpu = time.perf_counter(), time.process_time()
        period = await services.boards.period(SERVER, name, None)
        board = await services.boards.show(SERVER, period)
        board_reply(board, PLAYERS[-1], public=True)
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (time.process_time() - cpu))
    print(
        f"{name:10}{sum(line.games for line in board.players):8,} results: "
        f"median {median(walls):.0f} ms (CPU {median(cpus):.0f}), first {walls[0]:.0f}, "
        f"most {max(walls):.0f}{TARGETS[name]}"
    )


async def main() -> None:
    with tempfile.TemporaryDirectory(prefix="wordpar-") as folder:
        await fill(path := Path(folder, "wordpar.db"), [(SERVER, 1, PLAYERS, YEAR)])
        async with open_database(path) as db, open_services(db, None, lambda: NOW) as services:
            for name in TARGETS:
                await measure(services, name)
    print_machine()


if __name__ == "__main__":
    asyncio.run(main())
