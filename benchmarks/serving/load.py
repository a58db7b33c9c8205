"""1,000 servers, 20,000 players and a million stored results, under steady pastes and commands.

The load begins as soon as the bot is ready, while it is still catching up in every server. From
half-time on, the largest server imports a channel and asks for its all-time board every 2 s.
"""

import argparse
import asyncio
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Coroutine
from pathlib import Path
from statistics import fmean
from typing import Any

from bot.core.puzzles import first_id_at

from .crowd import MIX, Crowd
from .data import NOW, TODAY
from .rig import Rig, open_rig, print_machine, spread
from .schedules import RECAPS, TITLES

# Each second, at a scale of 1.
PASTES, TALK, COMMANDS, APP_GAMES, SPOILERS = 100, 100, sum(MIX.values()) / 5, 1, 0.2
TODAYS = (
    "SELECT count(*) FROM results WHERE server IN (SELECT id FROM servers) "  # along the key
    f"AND puzzle = {TODAY} AND source = "
)
DRAIN = 90  # seconds for the last results to be stored

Action = Callable[[], Coroutine[Any, Any, None]]


async def stream(action: Action, rate: float, start: float, stop: float) -> list[float]:
    """Act at random moments, `rate` times a second, however slowly the bot answers.

    Gives how late each action began, which shows whether the stand-in itself kept up.
    """
    rng = random.Random(action.__name__)
    moments = sorted(rng.uniform(start, stop) for _ in range(round(rate * (stop - start))))
    delays = []
    async with asyncio.TaskGroup() as tasks:
        for moment in moments:
            await asyncio.sleep(moment - time.monotonic())
            delays.append(time.monotonic() - moment)
            tasks.create_task(action())
    return delays


async def giant(crowd: Crowd, start: float, stop: float) -> None:
    await asyncio.sleep(start - time.monotonic())
    await asyncio.gather(crowd.giant_import(), stream(crowd.giant_board, 0.5, start, stop))


async def watch_memory(rig: Rig, samples: list[float]) -> None:
    while True:
        samples.append(rig.megabytes())
        await asyncio.sleep(0.5)


async def drain(rig: Rig, wanted: dict[str, int]) -> None:
    """Wait until so many results from each source are stored."""
    began = time.monotonic()
    for source, count in wanted.items():
        query = f"{TODAYS}'{source}'"
        while (stored := rig.count(query)) < count and time.monotonic() - began < DRAIN:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        print(
            f"Stored: {stored:,} of {count:,} {source}s, in {time.monotonic() - began:.1f} s more"
        )


def report_commands(crowd: Crowd, half_time: float) -> None:
    answered = crowd.answered
    acks = [each.acknowledged for each in answered if each.acknowledged is not None]
    print(f"Acknowledged: {spread(acks)}")
    print(
        f"  {len(answered) - len(acks)} not within 3 s (target: 0), "
        f"{sum(ack <= 1 for ack in acks) / len(answered):.1%} within 1 s (target: 99%), "
        f"{sum(each.refused for each in answered)} refused or unanswered"
    )
    served = [each.acknowledged for each in answered if not each.refused]
    prompt = sum(ack is not None and ack <= 1 for ack in served)
    print(f"  {prompt / len(answered):.1%} both acknowledged within 1 s and carried out")
    carried_out = [each for each in answered if not each.refused]
    print("Until the whole answer, for those that were carried out:")
    for kind in (*MIX, "giant's board"):
        print(f"  {kind:14}{spread([each.seconds for each in carried_out if each.kind == kind])}")
    drawn = [each.charts for each in answered if each.kind in ("stats", "month")]
    print(f"  {drawn.count(0)} of {len(drawn)} stats and month boards were refused or had no chart")
    hints = [each for each in carried_out if each.kind == "hint"]
    boards = [
        each for each in carried_out if each.kind in ("week", "month", "all", "giant's board")
    ]
    print(
        f"`forecast` gave {sum(hint.forecast for hint in hints)} of {len(hints)} hints, and was on "
        f"{sum(board.forecast for board in boards)} of {len(boards)} boards of a week or more"
    )
    print(
        f"Hints before the giant's work: {spread([h.seconds for h in hints if h.at < half_time])}"
    )
    print(f"Hints beside it: {spread([h.seconds for h in hints if h.at >= half_time])}")


def report_unasked(rig: Rig) -> None:
    began = first_id_at(NOW)
    recaps, titles, nudges = (
        rig.count("SELECT count(*) FROM sent_messages WHERE kind = ? AND message > ?", kind, began)
        for kind in ("recap", "title", "reminder")
    )
    print(
        f"Sent: {recaps} of {RECAPS + TITLES} recaps, {titles} of {TITLES} titles, "
        f"{nudges} reminders"
    )


async def measure(scale: float, seconds: float) -> float:
    """Report on one run, and return the bot's seconds of CPU."""
    async with open_rig() as rig:
        crowd = Crowd(rig.discord)
        await crowd.store(rig.db)
        stored, began = rig.count("SELECT count(*) FROM results"), time.monotonic()
        await rig.start()
        print(f"{stored:,} results stored; ready in {time.monotonic() - began:.1f} s")
        print(
            f"Each second for {seconds:.0f} s: {scale * PASTES:.0f} pastes, "
            f"{scale * TALK:.0f} other messages, {scale * COMMANDS:.0f} commands, "
            f"{scale * APP_GAMES:g} games in the app, {scale * SPOILERS:.1f} screenshots"
        )
        start, cpu, own_cpu = time.monotonic(), rig.cpu_seconds(), time.process_time()
        half_time, stop = start + seconds / 2, start + seconds
        memory: list[float] = []
        watching = asyncio.create_task(watch_memory(rig, memory))
        delays, *_ = await asyncio.gather(
            stream(crowd.command, scale * COMMANDS, start, stop),
            stream(crowd.paste, scale * PASTES, start, stop),
            stream(crowd.talk, scale * TALK, start, stop),
            stream(crowd.app_game, scale * APP_GAMES, start, stop),
            stream(crowd.spoiler, scale * SPOILERS, start, stop),
            giant(crowd, half_time, stop),
        )
        last = max(each.at + each.seconds for each in crowd.answered)
        print(f"The last answer came {max(0, last - stop):.1f} s after the end")
        cards, shots = (round(scale * rate * seconds) for rate in (APP_GAMES, SPOILERS))
        await drain(rig, {"paste": len(crowd.pasted), "screenshot": shots, "card": cards})
        watching.cancel()
        print(f"The stand-in's delay in sending a command: {spread(delays)}")
        cpu, own_cpu = rig.cpu_seconds() - cpu, time.process_time() - own_cpu
        report_commands(crowd, half_time)
        report_unasked(rig)
        read = rig.count("SELECT total(tally ->> 'messages') FROM imports")
        print(
            f"The giant's import had read {read:,} messages" if read else "No import is under way"
        )
        ticked = sum(bool(message.reactions) for message in crowd.pasted)
        print(f"Requests over 50 a second: {rig.discord.breaches}; pastes ticked: {ticked:,}")
        quarter = len(memory) // 4
        means = (f"{fmean(memory[n * quarter : (n + 1) * quarter]):.0f}" for n in range(4))
        print(f"Memory by quarter: {', '.join(means)} MB; most {max(memory):.0f} (target: 430)")
        print(f"CPU: the bot {cpu:.0f} s, the stand-in {own_cpu:.0f} s")
        print(f"Event-loop lag: {spread(await rig.stop(start))}")
    print_machine()
    return cpu


def measure_other(checkout: Path, scale: float, seconds: float) -> float:
    """Run another copy's own load, with its own stored runs, and return its bot's CPU."""
    folder = Path(tempfile.gettempdir(), f"wordpar-benchmark-{checkout.name}")
    folder.mkdir(exist_ok=True)
    report = subprocess.check_output(
        [
            sys.executable,
            "-m",
            "benchmarks.serving.load",
            f"--scale={scale}",
            f"--seconds={seconds}",
        ],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout), "TMPDIR": str(folder)},
        text=True,
    )
    print(f"\nIn {checkout}:\n{report}")
    return float(re.findall(r"CPU: the bot (\d+)", report)[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies every rate")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--checkout", type=Path, metavar="FOLDER", help="another copy of Wordpar")
    given = parser.parse_args()
    ours = asyncio.run(measure(given.scale, given.seconds))
    if given.checkout:
        theirs = measure_other(given.checkout.resolve(), given.scale, given.seconds)
        print(f"Ratio of CPU: {ours / theirs:.2f}")
