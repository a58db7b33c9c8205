"""How long others wait while one member, within the rate limits, asks for the hardest searches."""

import asyncio
import time
from collections.abc import Awaitable
from typing import Any

from .data import fill
from .rig import open_rig, print_machine

PATIENCE = 600  # seconds for one reply
POOR_OPENERS = ("xylyl", "qajaq", "immix", "fuffy", "gyppy", "jugum")


async def keep_busy(discord: Any, hog: Any) -> list[asyncio.Task[Any]]:
    """Send all of the member's requests, without waiting for their replies."""
    await discord.slash(hog, "new", hard=True, rows="qajaq BBBBB")
    requests: list[tuple[str, dict[str, object]]] = []
    requests += [("review", {"words": f"{word} qajaq xylyl immix soree"}) for word in POOR_OPENERS]
    requests += [("opener", {"word": word, "hard": True}) for word in POOR_OPENERS[:2]]
    requests += [("hint", {})] * 12
    requests += [("compare", {"word": word, "hard": True}) for word in POOR_OPENERS]
    return [asyncio.create_task(discord.slash(hog, name, **given)) for name, given in requests]


async def report(name: str, request: Awaitable[Any], expected: str) -> None:
    began = time.monotonic()
    reply = await request
    if expected not in reply.text.lower():
        raise RuntimeError(f"The bot answered: {reply.text}")
    print(f"{name}: {time.monotonic() - began:.1f} s", flush=True)


async def main() -> None:
    async with open_rig() as rig:
        await fill(rig.db, [])
        await rig.start()
        discord = rig.discord
        discord.patience = PATIENCE
        hog, winner, asker, reviewer = map(discord.add_user, ("hog", "ann", "bob", "cy"))
        await discord.slash(asker, "guess", word="crane", colors="BYBBG")
        unanswered = await keep_busy(discord, hog)
        await asyncio.sleep(1)
        win = discord.slash(winner, "guess", word="soare", colors="GGGGG")
        await asyncio.gather(
            report("A winning /guess", win, "par"),
            report("/hint", discord.slash(asker, "hint"), "💡"),
            report("/review", discord.slash(reviewer, "review", words="crane sloth moist"), "luck"),
        )
        for request in unanswered:
            request.cancel()
    print_machine()


if __name__ == "__main__":
    asyncio.run(main())
