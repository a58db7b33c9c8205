"""The long fault run: `python -m tests.faults [--seed N] [--lives N]`.

It runs the real bot, on Linux, under the traffic of three servers on the stand-in for Discord. A
life is one run of the process. It ends in SIGKILL or SIGTERM at a random moment, and up to ten
hours of downtime follow. Meanwhile requests fail, the gateway drops, the database is locked, the
disk fills, the feed gives wrong words, and the bot loses Message Content, a channel or a server.
After the last life, file imports meet a full disk and a kill. The month turns, the bot is killed as
its announcements go out, and an earlier backup is restored. Then a restore, a backup and two
erasures are killed. The seed fixes the order of the faults; the machine, where each lands.

The ledger notes what people did and what the bot acknowledged. These invariants have to hold:

- Always: the bot logs no traceback, never ends by itself, and ends cleanly on SIGTERM.
- After each kill, before the bot can catch up, and while the database is locked or the disk is
  full: every acknowledged result is in the file, every game is as the bot last showed it or as an
  unanswered command left it, no announcement has gone out twice, and no challenge shows a word.
- After an import while Message Content is withdrawn: every acknowledged result is still there.
- Every fourth life once the faults pause, and after the restore: the stored results are exactly
  those of the messages that still exist, the answered `/submit`s and the imports, and those that
  outlast their message: settled ones, and those of bulk deletes and deleted threads. No paste that
  has been mended keeps its reply. No file but the operator's backup holds an erased name or id.
- After each file import: all of its rows count or none does, as the admin was told.
- At the end: `/admin export` matches the ledger, each announcement that was due went out once, a
  forward is told why it does not count, three presses of Share post once, every stored word is the
  true one, every ended challenge shows its result, and SQLite's integrity check passes.
"""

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
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lives", type=int, default=108, help="how often the bot is restarted")
    asyncio.run(main(**vars(parser.parse_args())))
