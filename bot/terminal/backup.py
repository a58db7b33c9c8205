"""`wordpar backup` and `wordpar restore`."""

import asyncio
from pathlib import Path

from bot.config import load_settings
from bot.puzzles import utc_now
from bot.store import backups
from bot.terminal.console import show


def run(*, file: Path) -> None:
    database = load_settings().wordpar_db
    asyncio.run(backups.back_up(database, file))
    show(f"Copied {database} to {file}.")


def restore(*, file: Path) -> None:
    database = load_settings().wordpar_db
    replaced = asyncio.run(backups.restore(file, database, utc_now()))
    show(f"Restored {database} from {file}.")
    if replaced:
        show(f"The file that was there is now {replaced}. Delete it once all is well.")
