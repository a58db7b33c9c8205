"""`wordpar openers`: what first guesses are worth, and which is best."""

from pathlib import Path
from tempfile import TemporaryFile

from platformdirs import user_cache_path

from bot.core.errors import FileError
from bot.core.text import counted
from bot.terminal.console import note, print_json, progress, show, table
from bot.terminal.history import past_for
from solver.openers import OpenerRanking, rank_openers
from solver.pool import Pool, masked
from solver.strategies import FORECAST


def run(
    *,
    words: list[str],
    top: int | None,
    prove: bool,
    jobs: int | None,
    pool: Pool,
    hard: bool,
    forecast: bool,
    answers: Path | None,
    journals: Path | None,
    as_json: bool,
) -> None:
    past = past_for(FORECAST if forecast else None, answers)
    if prove and not journals:
        journals = _usual_folder()
    try:
        ranking = rank_openers(
            " ".join(words).replace(",", " ").split(),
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
