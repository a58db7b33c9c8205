"""200 people play one challenge within half a minute, under Discord's rate limits."""

import asyncio
import itertools
import random
import time
from typing import Any

from .data import TODAY, answers, fill, wins
from .rig import open_rig, print_machine, spread

PLAYERS = 200
ARRIVING, THINKING = 15, 6  # seconds: the most before someone presses Play, and before a guess


class Players:
    """Plays people's games, and notes how long each answer took."""

    def __init__(self, discord: Any, public: Any) -> None:
        self._discord, self._public, self._rng = discord, public, random.Random(0)
        self.guesses: list[float] = []
        self.reviews: list[float] = []

    async def play(self, number: int, words: list[str]) -> None:
        """One in ten asks for their review."""
        discord = self._discord
        user = discord.add_user(f"a player with a long name, {number}")
        await asyncio.sleep(self._rng.uniform(0, ARRIVING))
        game = (await discord.click(user, self._public, "Play")).message
        for word in words:
            await asyncio.sleep(self._rng.uniform(0, THINKING))
            form = await discord.click(user, game, "Guess")
            self.guesses.append(_seconds(await discord.submit(form, {"Word": word})))
        if "Solved" not in game.text:
            raise RuntimeError(f"The bot answered: {game.text}")
        if number % 10 == 0:
            self.reviews.append(_seconds(await discord.click(user, game, "Review")))


def _seconds(reply: Any) -> float:
    return float(time.monotonic() - reply.started if reply.deferred else reply.ack_seconds)


async def main() -> None:
    games = [[word for word, _ in rows] for rows in wins(TODAY)[:PLAYERS]]
    async with open_rig(route_limits=1) as rig:
        await fill(rig.db, [])
        await rig.start()
        discord = rig.discord
        form = await discord.slash(discord.owner, "challenge", my_word=True)
        public = (await discord.submit(form, {"Word": answers()[TODAY]})).message
        players, began = Players(discord, public), time.monotonic()
        await asyncio.gather(*map(players.play, range(PLAYERS), itertools.cycle(games)))
        await discord.click(discord.owner, public, "End")
        ended = time.monotonic()
        await discord.wait_for(lambda: "Best played" in public.text, 600)
        print(f"{PLAYERS} players, {len(set(map(tuple, games)))} different games")
        print(f"A guess: {spread(players.guesses)} (target: a median of 50 ms)")
        print(f"A review: {spread(players.reviews)}")
        print(f"The best-played game was named {time.monotonic() - ended:.1f} s after the end")
        texts = [public.text, *(text for _, text in public.edits)]
        longest = max(len(text.encode("utf-16-le")) // 2 for text in texts)
        print(
            f"{len(public.edits)} edits in {time.monotonic() - began:.0f} s, "
            f"the longest of {longest:,} characters (limit: 2,000)"
        )
        refused = sum(call.status >= 400 for call in discord.calls)
        print(f"Requests refused: {refused}; over a rate limit: {discord.breaches}")
        await rig.stop(began)
    print_machine()


if __name__ == "__main__":
    asyncio.run(main())
