"""The `wordpar` command. A subcommand is imported only when it is named, so help is quick."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated, Any, NamedTuple

import typer
from typer import Option
from typer.core import TyperCommand, TyperGroup

BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
COLLECT_EVERY = 200_000  # new objects; at Python's own rate, imports take a fifth longer


class Subcommand(NamedTuple):
    """Where a subcommand is, and its help. Its function has the subcommand's name."""

    module: str
    help: str
    dashed_arguments: bool = False  # whether an argument may begin with "-", as colors do


SUBCOMMANDS = {
    "bot": Subcommand(
        "serve",
        "Run the Discord bot.\n\n"
        "It reads DISCORD_TOKEN and its other settings from the environment, or from .env.",
    ),
    "league": Subcommand("league", "Print a group's leaderboard, strategies included."),
    "hint": Subcommand(
        "hint",
        "Suggest the next guess, and say why.\n\n"
        "Colors are G for green, Y for yellow and B or - for gray: wordpar hint crane BYBBG",
        dashed_arguments=True,
    ),
    "compare": Subcommand("compare", "Show every strategy's game on one word, and the word's par."),
    "review": Subcommand("review", "Split a finished game into skill and luck, turn by turn."),
    "assist": Subcommand("interactive", "Get help with a game that you are playing elsewhere."),
    "play": Subcommand("interactive", "Practice on a random word, then see how you did."),
    "train": Subcommand("interactive", "Do short drills, each graded at once with its reason."),
    "bench": Subcommand(
        "bench", "Play strategies against every answer in a pool, or against real puzzles."
    ),
    "tree": Subcommand("bench", "Write a strategy's whole decision tree."),
    "openers": Subcommand(
        "openers", "Value and rank first guesses exactly, or prove the best of all."
    ),
    "papers": Subcommand("papers", "Show each published figure beside the one measured here."),
    "answers": Subcommand(
        "answers", "Count the past answers that are stored, from which the forecast learns."
    ),
    "backup": Subcommand("backup", "Copy the database safely, even while the bot runs."),
    "restore": Subcommand(
        "backup", "Put a backup in the database's place. Stop the bot first; the old file is kept."
    ),
    "doctor": Subcommand(
        "doctor", "Check the settings, solver, database, answer feed, token and intents."
    ),
}


class LazyGroup(TyperGroup):
    """Lists the subcommands from `SUBCOMMANDS`, and imports only the one that is named."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name, subcommand in SUBCOMMANDS.items():
            self.add_command(TyperCommand(name, help=subcommand.help))

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, _load(name) if name else None, rest

    def invoke(self, ctx: Any) -> Any:
        """A bad value gets one message, which is wrapped between words as every other is."""
        try:
            return super().invoke(ctx)
        except typer.BadParameter as error:
            from bot.cli.console import note

            note(error.format_message())
            raise typer.Exit(error.exit_code) from None


def _load(name: str) -> Any:
    subcommand = SUBCOMMANDS[name]
    function = getattr(import_module(f"bot.cli.{subcommand.module}"), name)
    settings = {"ignore_unknown_options": subcommand.dashed_arguments}
    single = typer.Typer(add_completion=False, rich_markup_mode=None)
    single.command(help=subcommand.help, context_settings=settings)(function)
    return typer.main.get_command(single)


app = typer.Typer(
    cls=LazyGroup,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # they can show locals, and one local is the token
    rich_markup_mode=None,
)


def main() -> None:
    """The entry point."""
    for name in BLAS_THREADS:  # our matrices are small, so more threads only burn CPU
        os.environ.setdefault(name, "1")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    gc.set_threshold(COLLECT_EVERY)
    atexit.register(gc.freeze)  # or Python would take numba's objects apart one by one, for 0.2 s
    app(prog_name="wordpar", windows_expand_args=False)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"wordpar {version('wordpar')}")
        raise typer.Exit


@app.callback()
def wordpar(
    _: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A Discord bot and exact solver for groups that play Wordle every day.

    Only `wordpar bot` needs a token. To see a leaderboard now, try: wordpar league --sample
    """
