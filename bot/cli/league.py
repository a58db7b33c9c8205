"""`wordpar league`: a group's board, from its chat or its score sheet."""

import asyncio
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bot.cli.console import note, print_json, progress, show, table, write_file
from bot.cli.options import (
    AsJson,
    Plot,
)
from bot.cli.process import running, share_one_heap
from bot.cli.sample import sample_answers, sample_chat
from bot.core.errors import FileError, RequestError
from bot.core.models import Missed
from bot.core.names import isolated
from bot.core.puzzles import utc_now
from bot.features.boards.periods import Period
from bot.features.boards.rules import Board
from bot.features.boards.text import (
    STRATEGY,
    board_heading,
    board_rows,
    gaps,
    legend,
    race_drawings,
)
from bot.features.files.filtering import FileFilter
from bot.features.files.league import League, open_league
from bot.features.files.text import uncounted_list, uncounted_text
from bot.reading import read_answers
from bot.reading.files.history import HistoryFile, open_history
from solver.feedback import excerpt
from solver.pool import masked

REMEDY = "Give the words with --answers."


@running()
def league(
    file: Annotated[
        Path | None,
        Argument(metavar="FILE", help="A chat's export, copied text, or a score sheet."),
    ] = None,
    sample: Annotated[
        bool, Option("--sample", help="Use a bundled month of simulated players instead of FILE.")
    ] = False,
    answers: Annotated[
        Path | None,
        Option(metavar="CSV", help="Each day's word, in the columns puzzle (or date) and word."),
    ] = None,
    period: Annotated[
        str,
        Option(
            metavar="PERIOD",
            help="A month such as 2022-06, a year, or all. Or today, yesterday, week, last-week, "
            "month or last-month, counted back from the file's last puzzle.",
        ),
    ] = "all",
    puzzle: Annotated[int | None, Option(metavar="N", help="Show this one puzzle.")] = None,
    hard: Annotated[
        bool, Option("--hard", help="Count hard-mode games only, for people and strategies.")
    ] = False,
    missed: Annotated[
        str, Option(metavar="RULE", help="What a missed day counts as: fair, skip, par+1 or fail.")
    ] = "fair",
    uncounted: Annotated[
        bool, Option("--uncounted", help="List what looked like a result, but was not counted.")
    ] = False,
    plot: Plot = None,
    as_json: AsJson = False,
) -> None:
    if bool(file) == sample or (sample and answers):
        raise RequestError(
            "Name a chat or a sheet, as in `wordpar league chat.txt`, or use --sample."
        )
    Period.named(period, 0)  # a slip should not cost a whole run
    rule = _rule(missed)
    share_one_heap()

    async def work() -> Board:
        async with open_league(*_sources(sample), utc_now) as group:
            with progress("Reading"):
                file_filter = await _load(group, file, answers)
            if uncounted:  # before anything else, since it may explain why there are no results
                note(
                    uncounted_list(file_filter)
                    or "Everything that looked like a result was counted."
                )
            shown = await group.period(period, puzzle)
            _report(file_filter, uncounted)
            return await _board(group, shown, hard, rule, plot)

    try:
        board = asyncio.run(work())
    except MemoryError:
        raise FileError(
            f"There is not enough memory here for {file or 'the sample'}. Make a smaller file."
        ) from None
    if as_json:
        print_json(_figures(board))
        for gap in gaps(board, REMEDY):
            note(gap)
    else:
        _show(board, " · simulated players, random words" * sample)


def _rule(typed: str) -> Missed:
    try:
        return Missed(typed.lower().replace(" ", ""))
    except ValueError:
        raise RequestError(
            f"--missed is fair, skip, par+1 or fail, not {excerpt(typed)}."
        ) from None


def _sources(sample: bool) -> tuple[Path | None, str | None]:
    """The cache and the feed. The sample uses neither."""
    if sample:
        return None, None
    from bot.config import load_settings  # slow to import

    settings = load_settings()
    wanted = settings.wordpar_answer_url or settings.wordpar_db.is_file()
    return settings.wordpar_db if wanted else None, settings.wordpar_answer_url


async def _load(group: League, file: Path | None, answers: Path | None) -> FileFilter:
    if file is None:
        sample = HistoryFile("The sample", "a chat", iter(sample_chat()))
        return await group.load(sample, sample_answers())
    history = open_history(file, str(file))
    return await group.load(history, read_answers(answers) if answers else {})


def _report(file_filter: FileFilter, listed: bool) -> None:
    for remark in file_filter.remarks:
        note(remark)
    if summary := uncounted_text(file_filter):
        note(summary if listed else f"{summary}\n--uncounted lists them.")


async def _board(
    group: League, period: Period, hard: bool, missed: Missed, plot: Path | None
) -> Board:
    board = await group.board(period, hard, missed, progress)
    if plot:
        if not (drawings := race_drawings(board, await group.boards.race(board))):
            raise RequestError("There is nothing to draw: nobody played in that period.")
        chart = drawings[0]()
        write_file(plot, chart.png)
        for fallback, name in chart.key:
            note(f"In the chart, {fallback} is {name}.")
    return board


def _figures(board: Board) -> dict[str, object]:
    players = [
        {
            "name": line.name,
            "games": line.games,
            "total_guesses": line.guesses,
            "failures": line.failures,
            "mean": line.mean,
            "vs_par": line.vs_par,
            "rank": line.rank,
        }
        for line in board.players
    ]
    strategies = [
        {"key": line.name, "games": line.games, "mean": line.mean, "vs_par": line.vs_par}
        for line in board.strategies
    ]
    return {
        "players": players,
        "strategies": strategies,
        "par": board.par,
        "deduced": board.deduced,
    }


def _show(board: Board, label: str) -> None:
    show(board_heading(board) + label + "\n", style="bold")
    if not board.players:
        show("Nobody played in that period.")
        return
    header, *rows = board_rows(board, board.players, name_width=32)
    lines = table(*header, right=("#", "±Par", "Mean", "N", "W-D-L"))
    for rank, name, *figures in rows:
        is_person = rank not in ("", STRATEGY)
        lines.add_row(rank, isolated(name), *figures, style="bold" if is_person else "dim")
    show(lines)
    show()
    if board.spoilers:
        show(f"The word was {masked(board.spoilers.word).upper()}.")
    for gap in gaps(board, REMEDY):
        show(gap)
    for sentence in legend(board):
        show(sentence, style="dim")
