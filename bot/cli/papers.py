"""`wordpar papers`: each published figure beside the one measured here."""

import textwrap
from pathlib import Path
from typing import Annotated

from rich.table import Table
from rich.text import Text
from typer import Option

from bot.cli.console import console, print_json, progress, show, table
from bot.cli.options import (
    AsJson,
)
from bot.cli.process import running
from solver.papers import Paper, Section, reproductions

PROSE_WIDTH = 96
VERDICTS = {True: ("yes", "green"), False: ("NO", "bold red"), None: ("", "")}


@running(stoppable=True)
def papers(
    corpus: Annotated[
        Path | None,
        Option(metavar="FILE", help="A word list from dwyl/english-words, as two papers used."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    jobs, replayed = reproductions(corpus), []
    with progress("Replaying the papers", len(jobs)) as advance:
        for job in jobs:
            replayed.append(job())
            advance()
    if as_json:
        print_json({paper.strategy: paper for paper in replayed})
        return
    for paper in replayed:
        _show_paper(paper)
    show("Summary", style="bold underline")
    for paper in replayed:
        _show_prose(_summary(paper))
    _show_prose("The papers differ in pools and averages. To rank them, use `wordpar bench`.")


def _show_paper(paper: Paper) -> None:
    show(f"{paper.strategy}: {paper.credit}", style="bold underline")
    for section in paper.sections:
        show()
        show(section.title + " (inferred reading)" * section.inferred, style="bold cyan")
        show(_table(section))
        if section.note:
            _show_prose(section.note)
    show()


def _table(section: Section) -> Table:
    numbers = ("Published", "Measured", "Within")
    made = table("Figure", *numbers, "Reproduces", right=numbers)
    for figure in section.figures:
        made.add_row(
            figure.name,
            _cell(figure.published, ","),
            _cell(figure.measured, f",.{figure.digits}f"),
            f"±{figure.tolerance:g}" if figure.tolerance else "",
            Text(*VERDICTS[figure.reproduces]),
        )
    return made


def _cell(value: float | str | None, number_format: str) -> str:
    if value is None:
        return "-"
    return value if isinstance(value, str) else format(value, number_format)


def _summary(paper: Paper) -> str:
    sections = [part for part in paper.sections if not part.rival]
    figures = [figure for part in sections for figure in part.figures]
    inferred = sum(bool(f.reproduces) for part in sections if part.inferred for f in part.figures)
    missed = [figure.name for figure in figures if figure.reproduces is False]
    checked = sum(figure.reproduces is not None for figure in figures)
    line = f"{paper.strategy}: {checked - len(missed)} of {checked} figures reproduce"
    line += f", {inferred} of them under an inferred reading." if inferred else "."
    return f"{line} These do not: {'; '.join(missed)}." if missed else line


def _show_prose(text: str) -> None:
    show(textwrap.fill(text, min(PROSE_WIDTH, console().width)))
