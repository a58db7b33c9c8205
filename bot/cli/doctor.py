"""`wordpar doctor`: what would stop the bot from working, and how to mend it."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import Awaitable
from pathlib import Path

import aiohttp
from typer import Exit

from bot.cli.console import show
from bot.cli.process import running
from bot.client import INTENT_HELP, look_up_account
from bot.config import Settings, load_settings
from bot.core import notes
from bot.core.database import open_database
from bot.core.errors import SettingsError, StoreError, WordparError
from bot.core.puzzles import live_puzzles, utc_now
from bot.core.sql import check_version
from bot.features.answers.feed import FeedError, fetch_answer
from bot.features.backups import rules as backups_rules
from solver import best_guess

KNOWN_TOTAL = 609
LEAST_SPACE = 100 * 2**20
OTHER_PYTHON = "Try another version of Python, and please report it."


@running()
def doctor() -> None:
    if not _all_is_well():
        raise Exit(1)


def _all_is_well() -> bool:
    """Run every check. Nothing is changed, and a running bot is not disturbed."""
    try:
        settings = load_settings()
    except WordparError as error:
        return _report("Settings", False, str(error))
    _report("Settings", True, "They can be read.")
    solver = _check_solver()
    return asyncio.run(_check_all(settings)) and solver


def _check_solver() -> bool:
    """The kernels are compiled for this processor, so have them prove a total that is known."""
    total = best_guess([("stale", "BBBBB")], pool="classic", exhaustive=True).total
    if total == KNOWN_TOTAL:
        return _report("Solver", True, "It proves a known result on this processor.")
    return _report(
        "Solver",
        False,
        f"It found {total} for {KNOWN_TOTAL} on this processor. Set NUMBA_CPU_NAME=generic in the "
        "environment, and please report it.",
    )


async def _check_all(settings: Settings) -> bool:
    database = await _check("Database", _database(settings.wordpar_db))
    feed = await _check("Feed", _feed(settings.wordpar_answer_url))
    try:
        account = await look_up_account(settings)
    except WordparError as error:
        _report("Token", False, str(error))
        return _report("Intents", False, "They can be checked once the token works.")
    _report("Token", True, f"It is {account.name}'s. Invite link: {account.invite}")
    intent = "Message Content is on." if account.reads_chat else INTENT_HELP
    return _report("Intents", account.reads_chat, intent) and database and feed


async def _check(name: str, check: Awaitable[str]) -> bool:
    try:
        return _report(name, True, await check)
    except WordparError as error:
        return _report(name, False, str(error))


def _report(name: str, well: bool, text: str) -> bool:
    show(f"{'ok' if well else 'FAIL':4} {name}: {text}", style=None if well else "red")
    return well


async def _database(path: Path) -> str:
    check_version()
    exists = _exists_with_room(path)
    await _try_scratch_database()
    if exists:
        return f"{path} is sound, in format {await backups_rules.inspect(path)}."
    return f"{path} will be made when the bot first starts."


async def _try_scratch_database() -> None:
    """Open, write and read one as the bot does, since the real one must be left as it is."""
    try:
        with tempfile.TemporaryDirectory(prefix="wordpar-doctor-") as folder:
            async with open_database(Path(folder, "scratch.db"), as_bot=True) as db:
                async with db.write() as sql:
                    await notes.put(sql, "trial", "saved")
                found = await notes.get(db.reader, "trial"), await notes.get(db.scanner, "trial")
    except (StoreError, OSError) as error:
        raise StoreError(f"A trial in the temporary folder (TMPDIR) failed. {error}") from error
    except Exception as error:  # whatever it is, it would stop the bot too
        raise StoreError(f"A trial database failed with {error!r}. {OTHER_PYTHON}") from error
    if found != ("saved", "saved"):
        raise StoreError(f"A trial database lost what was written to it. {OTHER_PYTHON}")


def _exists_with_room(path: Path) -> bool:
    folder = next(parent for parent in path.absolute().parents if os.path.exists(parent))  # noqa: PTH110
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise StoreError(f"{folder} is no folder that Wordpar can write to. Change WORDPAR_DB.")
    if path.exists() and not os.access(path, os.R_OK | os.W_OK):
        raise StoreError(f"{path} cannot be read and written. Give this user those rights.")
    if shutil.disk_usage(folder).free < LEAST_SPACE:
        raise StoreError(f"The disk of {folder} has under 100 MB free. Free some space.")
    return path.exists() and path.stat().st_size > 0


async def _feed(url: str | None) -> str:
    if url is None:
        return "It is off, so words come only from /admin answer and members' posted games."
    puzzle = live_puzzles(utc_now()).start - 1
    try:
        async with aiohttp.ClientSession() as session:
            if not await fetch_answer(session, url, puzzle):
                raise FeedError(f"it has no word for Wordle {puzzle:,}")
    except FeedError as error:
        raise SettingsError(
            f"WORDPAR_ANSWER_URL gave no answer: {error}. Meanwhile admins can use /admin answer."
        ) from None
    return f"It has the word of Wordle {puzzle:,}."
