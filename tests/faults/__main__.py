"""The long fault run: `python -m tests.faults [--seed N] [--lives N]`."""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from tests.faults.storm import open_storm


async def main(seed, lives):
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        async with open_storm(Path(folder), seed, lives) as storm:
            await storm.run(lambda life: print(f"Life {life} of {lives}", end="\r", flush=True))
            acknowledged = len(storm.ledger.acknowledged())
    kills = sum(times for name, times in storm.faults.items() if name.startswith("SIGKILL"))
    others = sum(times for name, times in storm.faults.items() if not name.startswith("SIG"))
    print(f"Seed {seed}, {time.monotonic() - began:.0f} s: {kills} kills, {others:,} other faults.")
    print(f"All {acknowledged:,} acknowledged results are there, and none counts twice.")
    for title, counts in (("Faults", storm.faults), ("Traffic", storm.traffic.counts)):
        print(title, *(f"{counts[name]:8,}  {name}" for name in sorted(counts)), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lives", type=int, default=108, help="how often the bot is restarted")
    asyncio.run(main(**vars(parser.parse_args())))
