"""A bot with one server of a dozen players: its memory, and how long a reply with a chart takes."""

import asyncio
import time
from statistics import median

from .data import YEAR, fill
from .rig import open_rig, print_machine

PLAYERS = 12
CHARTED = {"stats": {}, "leaderboard": {"period": "month"}}  # commands, with their options


async def main() -> None:
    async with open_rig() as rig:
        discord = rig.discord
        users = [discord.add_user(f"player{number}") for number in range(PLAYERS)]
        await fill(rig.db, [(discord.guild, discord.channel.id, [u.id for u in users], YEAR)])
        await rig.start()
        await asyncio.sleep(3)  # for the jobs that run at start-up
        print(f"Idle: {rig.megabytes():.0f} MB")
        for name, options in CHARTED.items():
            waits = []
            for user in users:
                began = time.monotonic()
                reply = await discord.slash(user, name, **options)
                waits.append(1000 * (time.monotonic() - began))
                if not reply.files:
                    raise RuntimeError(f"The bot answered with no chart: {reply.text}")
                if len(waits) == 1:
                    print(
                        f"/{name}: {waits[0]:.0f} ms the first time, then {rig.megabytes():.0f} MB"
                    )
            print(f"/{name}: median {median(waits):.0f} ms, then {rig.megabytes():.0f} MB")
        await rig.stop(0)
    print_machine()


if __name__ == "__main__":
    asyncio.run(main())
