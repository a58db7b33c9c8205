"""`wordpar bot` on a shifted clock, which writes down how late its event loop runs."""

import asyncio
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.cli import serve

EVERY = 0.01  # seconds


class Probed(asyncio.DefaultEventLoopPolicy):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []

    def new_event_loop(self) -> asyncio.AbstractEventLoop:
        loop = super().new_event_loop()

        def probe(due: float) -> None:
            now = time.monotonic()
            self.lines.append(f"{now:.3f} {now - due:.4f}\n")
            loop.call_later(EVERY, probe, now + EVERY)

        loop.call_soon(probe, time.monotonic())
        return loop


if __name__ == "__main__":
    shift = timedelta(seconds=float(sys.argv[1]))
    asyncio.set_event_loop_policy(policy := Probed())
    serve.run(clock=lambda: datetime.now(UTC) + shift)
    Path(sys.argv[2]).write_text("".join(policy.lines))
