"""The `wordpar` command. Each subcommand is imported only when it runs, so help is quick."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from bot.errors import WordparError

BAD_INPUT = 2
BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # they can show locals, and one local is the token
    rich_markup_mode=None,
)


def _check_plot(path: Path | None) -> Path | None:
    """Before the work, rather than after it."""
    if path and (path.suffix.lower() != ".png" or not path.parent.is_dir()):
        typer.echo(f"Cannot write {path}. Name a .png file in a folder that exists.", err=True)
        raise typer.Exit(BAD_INPUT)
    return path


PoolName = Annotated[
    str,
    Option("--pool", metavar="nyt|classic", help="Today's word lists, or the original game's."),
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
    Option("--strategy", metavar="KEY", help="Whose hints to give.  [default: optimal]"),
]


def main() -> None:
    """The entry point."""
    for name in BLAS_THREADS:  # our matrices are small, so more threads only burn CPU
        os.environ.setdefault(name, "1")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(prog_name="wordpar", windows_expand_args=False)


@contextmanager
def _running(*, stoppable: bool = False) -> Iterator[None]:
    """Run a subcommand, and turn any mistake that a person can put right into one message.

    Python cannot interrupt a kernel, so a `stoppable` command, which has nothing to clean up,
    leaves Ctrl-C to the operating system.
    """
    handler = signal.getsignal(signal.SIGINT)
    if stoppable and handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from bot.terminal.console import note
    from solver import SolverError
    from solver.jit import on_first_compile

    on_first_compile(lambda: note("Compiling the solver. Later runs start faster."))
    try:
        yield
    except (SolverError, WordparError) as error:
        note(str(error))
        raise typer.Exit(BAD_INPUT) from None
    finally:
        signal.signal(signal.SIGINT, handler)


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


@app.command()
def bot() -> None:
    """Run the Discord bot.

    It reads DISCORD_TOKEN and its other settings from the environment, or from .env.
    """
    with _running():
        from bot.terminal import serve

        serve.run()


@app.command()
def league(
    file: Annotated[
        Path | None, Argument(metavar="FILE", help="A WhatsApp export, as .txt or .zip.")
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
            help="today, yesterday, week, last-week, month, last-month or all, "
            "counted back from the file's last puzzle.",
        ),
    ] = "all",
    puzzle: Annotated[int | None, Option(metavar="N", help="Show this one puzzle.")] = None,
    hard: Annotated[
        bool, Option("--hard", help="Count hard-mode games only, for people and strategies.")
    ] = False,
    plot: Plot = None,
    as_json: AsJson = False,
) -> None:
    """Print a group chat's leaderboard, strategies included."""
    with _running():
        from bot.terminal import league

        league.run(
            file=file,
            sample=sample,
            answers=answers,
            period=period,
            puzzle=puzzle,
            hard=hard,
            plot=plot,
            as_json=as_json,
        )


# Colors may begin with "-", which would otherwise be refused as an option.
@app.command(context_settings={"ignore_unknown_options": True})
def hint(
    rows: Annotated[
        list[str] | None, Argument(metavar="WORD COLORS", help="The game so far.")
    ] = None,
    strategy: StrategyKey = None,
    pool: PoolName = "nyt",
    hard: Hard = False,
    exhaustive: Exhaustive = False,
    as_json: AsJson = False,
) -> None:
    """Suggest the next guess, and say why.

    Colors are G for green, Y for yellow and B or - for gray: wordpar hint crane BYBBG
    """
    with _running(stoppable=True):
        from bot.terminal import hint

        hint.run(
            rows=rows or [],
            strategy=strategy,
            pool=pool,
            hard=hard,
            exhaustive=exhaustive,
            as_json=as_json,
        )


@app.command()
def compare(
    word: Annotated[str, Argument(metavar="WORD", help="The answer.")],
    pool: PoolName = "nyt",
    hard: Hard = False,
    as_json: AsJson = False,
) -> None:
    """Show every strategy's game on one word, and the word's par."""
    with _running(stoppable=True):
        from bot.terminal import compare

        compare.run(word=word, pool=pool, hard=hard, as_json=as_json)


@app.command()
def review(
    words: Annotated[list[str], Argument(metavar="WORD...", help="Your guesses, in order.")],
    answer: Annotated[
        str | None, Option(metavar="WORD", help="The answer, if it was not your last guess.")
    ] = None,
    pool: PoolName = "nyt",
    hard: Hard = False,
    as_json: AsJson = False,
) -> None:
    """Split a finished game into skill and luck, turn by turn."""
    with _running(stoppable=True):
        from bot.terminal import review

        review.run(words=words, answer=answer, pool=pool, hard=hard, as_json=as_json)


@app.command()
def assist(strategy: StrategyKey = None, pool: PoolName = "nyt", hard: Hard = False) -> None:
    """Get help with a game that you are playing elsewhere."""
    with _running(stoppable=True):
        from bot.terminal import assist

        assist.run(strategy=strategy, pool=pool, hard=hard)


@app.command()
def play(
    strategy: StrategyKey = None,
    pool: PoolName = "nyt",
    hard: Hard = False,
    seed: Annotated[
        int | None, Option(min=0, metavar="N", help="The same seed gives the same secret.")
    ] = None,
) -> None:
    """Practice on a random word, then see how you did."""
    with _running(stoppable=True):
        from bot.terminal import play

        play.run(strategy=strategy, pool=pool, hard=hard, seed=seed)


@app.command()
def bench(
    strategies: Annotated[
        list[str] | None,
        Option("--strategy", metavar="KEY", help="Repeat it for several.  [default: all]"),
    ] = None,
    pool: PoolName = "nyt",
    hard: Hard = False,
    opener: Annotated[
        str | None, Option(metavar="WORD", help="Make every game begin with this word.")
    ] = None,
    seed: Annotated[
        int | None, Option(min=0, metavar="N", help="For strategies with chance in them.")
    ] = None,
    exhaustive: Exhaustive = False,
    plot: Plot = None,
    as_json: AsJson = False,
) -> None:
    """Play strategies against every answer in a pool."""
    with _running(stoppable=True):
        from bot.terminal import bench

        bench.run(
            strategies=strategies or [],
            pool=pool,
            hard=hard,
            opener=opener,
            seed=seed,
            exhaustive=exhaustive,
            plot=plot,
            as_json=as_json,
        )


@app.command()
def papers(
    corpus: Annotated[
        Path | None,
        Option(metavar="FILE", help="A word list from dwyl/english-words, as two papers used."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show each published figure beside the one measured here."""
    with _running(stoppable=True):
        from bot.terminal import papers

        papers.run(corpus=corpus, as_json=as_json)


@app.command()
def backup(file: Annotated[Path, Argument(metavar="FILE", help="Where the copy goes.")]) -> None:
    """Copy the database safely, even while the bot runs."""
    with _running():
        from bot.terminal import backup

        backup.run(file=file)


@app.command()
def restore(file: Annotated[Path, Argument(metavar="FILE", help="A backup.")]) -> None:
    """Put a backup in the database's place. Stop the bot first; the old file is kept."""
    with _running():
        from bot.terminal import backup

        backup.restore(file=file)


@app.command()
def doctor() -> None:
    """Check the settings, solver, database, answer feed, token and intents."""
    with _running():
        from bot.terminal import doctor

        if not doctor.run():
            raise typer.Exit(1)
