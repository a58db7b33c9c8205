"""`wordpar backup` and `wordpar restore`."""

import asyncio
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument

from bot.cli.console import show
from bot.cli.process import running
from bot.config import load_settings
from bot.core.puzzles import utc_now
from bot.core.text import counted, listed
from bot.features.backups import rules as backups_rules
from bot.features.backups.store import KEPT_KINDS, KeptByRestore


@running()
def backup(file: Annotated[Path, Argument(metavar="FILE", help="Where the copy goes.")]) -> None:
    database = load_settings().wordpar_db
    asyncio.run(backups_rules.back_up(database, file))
    show(f"Copied {database} to {file}.")


@running()
def restore(file: Annotated[Path, Argument(metavar="FILE", help="A backup.")]) -> None:
    database = load_settings().wordpar_db
    done = asyncio.run(backups_rules.restore(file, database, utc_now()))
    show(f"Restored {database} from {file}.")
    for line in _what_was_kept(done.carried):
        show(line)
    show("At its next start, the bot reads what has been pasted since the backup.")
    if done.replaced:
        show(f"The file that was there is now {done.replaced}. The bot deletes it in 30 days.")


def _what_was_kept(carried: KeptByRestore | None) -> list[str]:
    if carried is None:
        return [
            "There was no readable database to carry anything over from, so all that happened "
            f"after the backup is lost: {_named(KEPT_KINDS)}; and games, settings and "
            "results that were not pasted. Tell your servers, so that people can ask again."
        ]
    said = [f"Carried over from the replaced file: {_named(carried.kept)}."] if carried.kept else []
    if carried.unreadable:
        said.append(f"Damaged there, and so back to the backup's: {_named(carried.unreadable)}.")
    if carried.lost:
        said.append("Lost, as they are newer than the backup:")
        said += [f"  {kind}: {count:,}" for kind, count in carried.lost.items()]
    if carried.imports_back:
        files = counted(carried.imports_back, "imported file")
        said.append(f"Back again, until an admin repeats /admin import undo: {files}.")
    return said


def _named(kinds: Iterable[str]) -> str:
    return listed(list(dict.fromkeys(kinds)), most=len(KEPT_KINDS))
