"""How late the bot's event loop runs while every thread is kept busy with searches and reviews."""

import asyncio
import itertools
import random
import time
from collections.abc import Iterator
from typing import Any

from .data import fill, game
from .rig import open_rig, print_machine, spread

SECONDS = 20
ASKERS = 3  # for each kind, which is more than there are threads
WEAK_OPENERS = ("fuzzy", "mamma", "vivid", "jiffy", "kayak", "queue", "puppy", "civic")

Rows = list[tuple[str, str]]


async def search(discord: Any, user: Any, rows: Rows, rng: random.Random) -> Any:
    """A hint after a poor opener, which leaves the most to search."""
    opening = f"{rng.choice(WEAK_OPENERS)} BBBBB" if rng.random() < 0.5 else " ".join(rows[0])
    await discord.slash(user, "new", hard=rng.random() < 0.5, rows=opening)
    return await discord.slash(user, "hint")


async def review(discord: Any, user: Any, rows: Rows, rng: random.Random) -> Any:
    words = [rng.choice(WEAK_OPENERS), *(word for word, _ in rows[-5:])]
    return await discord.slash(user, "review", words=" ".join(words))


async def keep_asking(discord: Any, ask: Any, games: Iterator[Rows], until: float) -> list[float]:
    rng, waits = random.Random(str(next(games))), []
    while (began := time.monotonic()) < until:
        reply = await ask(discord, discord.add_user("asker"), next(games), rng)
        if "💡" not in reply.text and "luck" not in reply.text.lower():
            raise RuntimeError(f"The bot answered: {reply.text}")
        waits.append(time.monotonic() - began)
    return waits


async def main() -> None:
    played = (game(random.Random(seed)) for seed in range(500))
    games = itertools.cycle([rows for rows in played if rows[-1][1] == "GGGGG"])
    async with open_rig() as rig:
        await fill(rig.db, [])
        await rig.start()
        began, cpu = time.monotonic(), rig.cpu_seconds()
        askers = [search] * ASKERS + [review] * ASKERS
        waits = await asyncio.gather(
            *(keep_asking(rig.discord, ask, games, began + SECONDS) for ask in askers)
        )
        cores = (rig.cpu_seconds() - cpu) / (time.monotonic() - began)
        hints, reviews = (sum(map(len, part)) for part in (waits[:ASKERS], waits[ASKERS:]))
        print(f"{hints:,} hints and {reviews:,} reviews kept {cores:.1f} cores busy")
        print(f"Event-loop lag: {spread(await rig.stop(began))} (target: 50 at most)")
    print_machine()


if __name__ == "__main__":
    asyncio.run(main())
