"""`wordpar league` on a WhatsApp export, and on one ten times as long."""

import asyncio
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from .data import NOW, chat, fill
from .rig import print_machine

SIZES = (100, 20_000, 200_000)  # the first shows what start-up costs


def write_export(path: Path, size: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        for ago, player, text in chat(size, max(1, size // 900), random.Random(0)):
            print(f"{NOW - timedelta(days=ago):%d/%m/%Y, %H:%M} - P{player}: {text}", file=file)


def measure(folder: Path, size: int) -> float:
    write_export(export := folder / "chat.txt", size)
    env = {"WORDPAR_DB": str(folder / "cache.db"), "WORDPAR_ANSWER_URL": "off"}
    command = [sys.executable, "-m", "bot", "league", str(export), "--json"]
    began, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, env=os.environ | env, check=True, capture_output=True).stdout
    wall, after = time.monotonic() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    games = sum(player["games"] for player in json.loads(output)["players"])
    print(f"{size:8,} messages, {games:6,} games: {wall:.2f} s (CPU {cpu:.2f})")
    return cpu


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="wordpar-") as folder:
        asyncio.run(fill(Path(folder, "cache.db"), []))
        start_up, once, tenfold = (measure(Path(folder), size) for size in SIZES)
    print(
        f"Ten times the export takes {tenfold / once:.1f} times the CPU (target: about 10), "
        f"or {(tenfold - start_up) / (once - start_up):.1f} times without start-up"
    )
    print_machine()


if __name__ == "__main__":
    main()
