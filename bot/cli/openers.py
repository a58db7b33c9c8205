"""`wordpar openers`: what first guesses are worth, which is best, and what to play next."""

from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

from platformdirs import user_cache_path
from typer import Argument, Option

from bot.cli.console import note, print_json, progress, row, show, table
from bot.cli.inputs import past_for, read_pool
from bot.cli.options import (
    Answers,
    AsJson,
    Guesses,
    Hard,
    PoolName,
)
from bot.cli.process import running
from bot.core.errors import FileError, RequestError
from bot.core.text import counted
from solver.feedback import parse_word
from solver.openers import OpenerRanking, rank_openers
from solver.pool import Pool, masked
from solver.replies import TOP, second_guesses
from solver.strategies import FORECAST


@running(stoppable=True)
def openers(
    words: Annotated[
        list[str] | None, Argument(metavar="[WORD]...", help="The openers to value.")
    ] = None,
    replies: Annotated[
        bool, Option("--replies", help="List one opener's best everyday second guesses.")
    ] = False,
    top: Annotated[
        int | None,
        Option(
            min=1, metavar="N", help="How many.  [default: 10; 1 with --prove; 12 with --replies]"
        ),
    ] = None,
    prove: Annotated[
        bool, Option("--prove", help="Search every opener. After Ctrl-C, it resumes.")
    ] = False,
    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="Threads.  [default: one a core]")
    ] = None,
    forecast: Annotated[
        bool, Option("--forecast", help="Weigh the answers by the forecast, as --answers does.")
    ] = False,
    answers: Answers = None,
    pool_name: PoolName = "nyt",
    guesses: Guesses = None,
    hard: Hard = False,
    journals: Annotated[
        Path | None, Option(metavar="FOLDER", help="Where an unfinished proof is kept.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    pool = read_pool(pool_name, guesses)
    named = " ".join(words or ()).replace(",", " ").split()
    if replies:
        if len(named) != 1:
            raise RequestError("--replies needs one opener, as in: wordpar openers crane --replies")
        if prove or forecast or answers:
            raise RequestError(
                "--replies takes every answer as equally likely, and ranks no openers. "
                "Leave out --prove, --forecast and --answers."
            )
        _show_replies(parse_word(named[0]), pool, hard=hard, top=top or TOP, as_json=as_json)
        return
    past = past_for(FORECAST if forecast else None, answers)
    if prove and not journals:
        journals = _usual_folder()
    try:
        ranking = rank_openers(
            named,
            top=top,
            prove=prove,
            pool=pool,
            hard=hard,
            past_answers=past,
            jobs=jobs,
            journals=journals,
            bar=progress,
        )
    except OSError as error:
        raise FileError(
            f"Cannot keep the proof's progress in {journals}: {error.strerror}. "
            "Name another folder with --journals."
        ) from error
    if as_json:
        print_json(ranking)
        return
    heading = f"Best play on {counted(pool.answers.size, 'answer')}"
    heading += "" if past is None else ", weighed by the forecast"
    show(f"{heading}, in hard mode" if hard else heading, style="bold")
    _show(ranking)
    if prove:
        show(f"Proven: none of the {len(pool.words):,} openers beats the first.")
    elif not words and len(ranking.openers) < len(pool.words):
        show("Only promising openers were tried. --prove tries them all.", style="dim")


def _usual_folder() -> Path | None:
    """For a proof's progress; None if it cannot be written to, which need not stop the proof."""
    folder = user_cache_path("wordpar")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        note(f"{folder}: {error.strerror}. To be able to resume, name a folder with --journals.")
        return None
    return folder


def _show(ranking: OpenerRanking) -> None:
    made = table("Opener", "Mean", "Total", "", right=("Mean", "Total"))
    for opener in ranking.openers:
        notes = [] if opener.proven else ["the best play found, with no proof"]
        if opener.win_chance < 1:
            notes.append(f"loses {1 - opener.win_chance:.2%} of games, which count as 7")
        figures = f"{opener.mean:.4f}", str(opener.total)
        made.add_row(masked(opener.word).upper(), *figures, "; ".join(notes))
    show(made)


def _show_replies(opener: str, pool: Pool, *, hard: bool, top: int, as_json: bool) -> None:
    replies = second_guesses(opener, pool=pool, hard=hard, top=top)
    if as_json:
        print_json({"opener": opener, "replies": replies})
        return
    heading = f"Second guesses after {masked(opener).upper()}"
    show(f"{heading}, in hard mode" if hard else heading, style="bold")
    made = table("First row", "Chance", "Then play", right=("Chance",))
    for reply in replies:
        made.add_row(row(masked(opener), reply.colors), f"{reply.chance:.1%}", reply.guess.upper())
    show(made)
    show(f"These rows come up in {sum(reply.chance for reply in replies):.0%} of games.")
