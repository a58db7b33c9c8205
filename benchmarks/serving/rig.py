"""The real bot process beside the stand-ins, and the means to measure it."""

import gc
import os
import sqlite3
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

from bot.cli import BLAS_THREADS
from tests.loopback import FakeDiscord, FakeFeed

from .data import NOW, answers

PROBED = Path(__file__).with_name("probed_bot.py")


class Rig:
    def __init__(self, discord: Any, feed: Any, folder: Path) -> None:
        self.discord, self.db = discord, folder / "wordpar.db"
        self._feed, self._lags = feed, folder / "lags"
        self._shift = NOW - datetime.now(UTC)
        discord.now = lambda: datetime.now(UTC) + self._shift

    async def start(self) -> None:
        gc.freeze()  # or the stand-in's own pauses would pass for the bot's
        command = [sys.executable, str(PROBED), str(self._shift.total_seconds()), str(self._lags)]
        env = {"WORDPAR_DB": str(self.db), "WORDPAR_ANSWER_URL": self._feed.url}
        env |= dict.fromkeys(BLAS_THREADS, "1")  # as the `wordpar` command does
        self._bot = await self.discord.launch(
            command, env=env, ready="Wordpar is ready", timeout=300
        )

    async def stop(self, since: float) -> list[float]:
        """Stop the bot, and give its event loop's lags from `since` until now."""
        until = time.monotonic()
        if await self._bot.stop(timeout=120) or "Traceback" in self._bot.log():
            raise RuntimeError("The bot did not run and stop cleanly.")
        samples = (map(float, line.split()) for line in self._lags.read_text().splitlines())
        return [lag for at, lag in samples if since <= at <= until]

    def megabytes(self) -> float:
        """Resident now, in the bot and its children."""
        pages = sum(int(stat[21]) for stat in self._stats())
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self) -> float:
        ticks = sum(int(stat[11]) + int(stat[12]) for stat in self._stats())
        return ticks / os.sysconf("SC_CLK_TCK")

    def count(self, query: str, *values: int | str) -> int:
        with closing(sqlite3.connect(self.db)) as db:
            return int(db.execute(query, values).fetchone()[0])

    def _stats(self) -> list[list[str]]:
        """The fields of /proc/PID/stat that follow the name."""
        pid = self._bot.handle.pid
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        pids = [pid, *(child for path in lists for child in path.read_text().split())]
        return [Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split() for each in pids]


@asynccontextmanager
async def open_rig(route_limits: float | None = None) -> AsyncIterator[Rig]:
    with tempfile.TemporaryDirectory(prefix="wordpar-") as folder:
        async with (
            FakeFeed(answers()) as feed,  # type: ignore[no-untyped-call]
            FakeDiscord(quiet=0, rate_limit=50, route_limits=route_limits) as discord,  # type: ignore[no-untyped-call]
        ):
            yield Rig(discord, feed, Path(folder))


def spread(seconds: Sequence[float]) -> str:
    if not seconds:
        return "none"
    median, high, most = 1000 * np.percentile(seconds, [50, 99, 100], method="higher")
    return f"median {median:,.0f} ms, 99% {high:,.0f} ms, most {most:,.0f} ms (of {len(seconds):,})"


def print_machine() -> None:
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")
