"""`wordpar bot`: run until told to stop."""

import asyncio
import gc
import logging
import re
import signal
import sys
from contextlib import suppress

from bot.charts import fonts
from bot.cli.process import running, share_one_heap
from bot.client import run_bot
from bot.config import Settings, load_settings
from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.puzzles import Clock, utc_now
from solver import warm_up

log = logging.getLogger(__name__)

TICK = 5.0  # seconds between looks at the clock
# While Python runs in a worker thread, the event loop waits this many seconds for each turn, and
# so does SQLite for each row that it returns.
SWITCH_INTERVAL = 0.0002
# A collection of garbage stops the event loop for as long as it has objects to walk. So the two
# young generations are kept small, and the old one, which holds the caches, is seldom walked.
GC_THRESHOLDS = (4000, 2, 100)


@running()
def bot() -> None:
    run()


def run(clock: Clock = utc_now, tick: float = TICK) -> None:
    """Run the bot. Tests and benchmarks give it a clock of their own."""
    settings = load_settings()
    _set_up_logging(settings)
    sys.setswitchinterval(SWITCH_INTERVAL)
    share_one_heap()
    asyncio.run(_serve(settings, clock, tick))
    log.info("Wordpar has stopped.")


async def _serve(settings: Settings, clock: Clock, tick: float) -> None:
    _stop_on_signals()
    with suppress(asyncio.CancelledError):
        async with (
            open_database(settings.wordpar_db, as_bot=True) as db,
            open_app(db, settings.wordpar_answer_url, clock, as_bot=True) as app,
        ):
            await asyncio.to_thread(warm_up)
            await asyncio.to_thread(fonts.warm_up)
            gc.freeze()  # or every full collection stops the event loop to walk the libraries
            gc.set_threshold(*GC_THRESHOLDS)  # only now, since compiling leaves much old garbage
            log.info("Database: %s", settings.wordpar_db)
            await run_bot(settings, app, tick)


def _stop_on_signals() -> None:
    """Cancel the running task, once, so that everything it opened is closed."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()

    def stop() -> None:
        if task and not task.cancelling():
            task.cancel()

    with suppress(NotImplementedError):  # on Windows, where asyncio handles Ctrl-C itself
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)


class _Redacting(logging.Formatter):
    """Keeps the bot's token, and those of interactions, out of every line and traceback."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = re.compile(rf"{re.escape(token)}|(?<=/(?:webhooks|ractions)/)\d+/[^/\s]+")

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "discord.shard" and record.exc_info:  # a dropped connection is no bug
            record.msg, record.args = f"{record.getMessage()} ({record.exc_info[1]!r})", None
            record.exc_info = None
        return self._secrets.sub("[token]", super().format(record))


def _set_up_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings.token()))
    # Libraries stay at warnings: below that, discord.py logs what people write.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(settings.wordpar_log_level.upper())
