"""The options that several subcommands share."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from bot.cli.console import note
from bot.cli.process import BAD_INPUT


def _check_plot(path: Path | None) -> Path | None:
    """Before the work, rather than after it."""
    if path and (path.suffix.lower() != ".png" or not path.parent.is_dir()):
        note(f"Cannot write {path}. Name a .png file in a folder that exists.")
        raise typer.Exit(BAD_INPUT)
    return path


PoolName = Annotated[
    str,
    Option(
        "--pool",
        metavar="nyt|classic|FILE",
        help="Today's word lists, the original game's, or your own answers, one a line.",
    ),
]
Guesses = Annotated[
    Path | None, Option("--guesses", metavar="FILE", help="The other words that may be guessed.")
]
Answers = Annotated[
    Path | None,
    Option("--answers", metavar="CSV", help="Past answers, in place of the stored ones."),
]
Opener = Annotated[
    str | None, Option("--opener", metavar="WORD", help="Make every game begin with this word.")
]
Seed = Annotated[
    int | None, Option("--seed", min=0, metavar="N", help="For strategies with chance in them.")
]
Hard = Annotated[bool, Option("--hard", help="Hard mode: every guess must use the clues so far.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON instead of text.")]
Exhaustive = Annotated[
    bool, Option("--exhaustive", help="Search to a proof, with no budget and no stored trees.")
]
Plot = Annotated[
    Path | None, Option("--plot", metavar="PNG", callback=_check_plot, help="Also save a chart.")
]
StrategyKey = Annotated[
    str | None,
    Option("--strategy", metavar="KEY|FILE.py", help="Whose guesses to give.  [default: optimal]"),
]
