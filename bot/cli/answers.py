"""`wordpar answers`, and the history of answers that other subcommands forecast from."""

import asyncio
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from bot.cli.console import note, print_json, progress, show
from bot.cli.options import (
    AsJson,
)
from bot.cli.process import running
from bot.config import Settings, load_settings
from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.errors import FileError, SettingsError, WordparError
from bot.core.migrate import read_only
from bot.core.puzzles import live_puzzles, utc_now
from bot.core.text import counted
from bot.features.answers import store as answers_store
from bot.features.answers.fetcher import Fetcher
from bot.features.answers.rules import ENOUGH, AnswerHistory, playable
from bot.reading import read_answers
from solver.errors import PastAnswersError
from solver.forecasting import learn_from


def past_answers(path: Path | None) -> AnswerHistory:
    """From a file, or else from WORDPAR_DB: only puzzles that have ended everywhere."""
    if path:
        return _from_file(path)
    try:
        return playable(asyncio.run(_stored(load_settings().wordpar_db)))
    except WordparError as error:  # a hint or a review is still of use without them
        note(f"{error} Going on without the past answers.")
        return AnswerHistory({}, live_puzzles(utc_now()).start)


@running()
def answers(
    fetch: Annotated[bool, Option("--fetch", help="Ask the feed for the missing ones.")] = False,
    as_json: AsJson = False,
) -> None:
    settings = load_settings()
    trouble = asyncio.run(_fetch(settings)) if fetch else None
    past = asyncio.run(_stored(settings.wordpar_db))
    if as_json:
        print_json({"known": len(past.words), "missing": past.missing})
    else:
        show(f"{counted(len(past.words), 'past answer')} stored, {past.missing:,} missing.")
        show(_advice(past, fetch))
    if fetch and past.missing and not trouble:
        note(f"The feed has no word for {counted(past.missing, 'puzzle')}.")
    if trouble:
        note(f"The answer feed failed: {trouble}. What it gave is kept, so run this again later.")
        raise Exit(1)


def _from_file(path: Path) -> AnswerHistory:
    words = read_answers(path)
    past = AnswerHistory.of(words, live_puzzles(utc_now()).start)
    try:
        learn_from(past.words)
    except PastAnswersError as error:
        raise FileError(f"{path}: {error}") from None
    if left_out := len(words) - len(past.words):
        note(f"Left out of {path}: {counted(left_out, 'puzzle')} that someone may yet play.")
    return past


def _advice(past: AnswerHistory, fetched: bool) -> str:
    if past.complete:
        return "That is enough for the forecast strategy."
    remedy = "" if fetched else " `wordpar answers --fetch` asks the feed for the rest."
    return f"The forecast strategy becomes the default once {ENOUGH:.0%} are stored.{remedy}"


async def _stored(database: Path) -> AnswerHistory:
    before = live_puzzles(utc_now()).start
    async with read_only(database) as sql:
        return AnswerHistory.of(
            await answers_store.get(sql, answers_store.FEED, range(before)) if sql else {}, before
        )


async def _fetch(settings: Settings) -> str | None:
    """Why some are still missing, if the feed is at fault."""
    if not settings.wordpar_answer_url:
        raise SettingsError(
            "WORDPAR_ANSWER_URL is off, so there is no feed to ask. Unset it, or give other "
            "commands a file of answers with --answers."
        )
    ended = range(live_puzzles(utc_now()).start)
    async with (
        open_database(settings.wordpar_db) as db,
        open_app(db, settings.wordpar_answer_url, utc_now) as app,
    ):
        fetcher = app.service(Fetcher)
        await fetcher.want(ended)
        with progress("Fetching answers", fetcher.pending(ended)) as advance:
            await fetcher.wait(ended, None, advance)
        return fetcher.trouble if fetcher.pending(ended) else None
