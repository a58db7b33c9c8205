"""`wordpar compare`: every strategy's game on one word."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from rich.text import Text
from typer import Argument, Option

from bot.cli.answers import past_answers
from bot.cli.console import note, print_json, progress, show, table, tiles
from bot.cli.inputs import read_pool, read_strategy
from bot.cli.options import (
    Answers,
    AsJson,
    Guesses,
    Hard,
    PoolName,
)
from bot.cli.process import running
from solver import Comparison, compare_strategies, score_guess
from solver.feedback import FAILURE, TURNS
from solver.pool import Pool, load_pool
from solver.simulate import GAMES_OF_CHANCE
from solver.strategies import ABOUTS, FORECAST, StrategyLike
from solver.strategies.forecast import BEATS_OPTIMAL


@running(stoppable=True)
def compare(
    word: Annotated[str, Argument(metavar="WORD", help="The answer.")],
    strategies: Annotated[
        list[str] | None,
        Option("--strategy", metavar="FILE.py", help="Add a strategy of your own."),
    ] = None,
    answers: Answers = None,
    pool_name: PoolName = "nyt",
    guesses: Guesses = None,
    hard: Hard = False,
    as_json: AsJson = False,
) -> None:
    pool = read_pool(pool_name, guesses)
    chosen = [read_strategy(strategy) for strategy in strategies or ()]
    past = past_answers(answers).words if answers or pool is load_pool() else None
    comparison = find_comparison(word, pool, hard=hard, past=past or None, strategies=chosen)
    if as_json:
        print_json({"word": comparison.word, "par": comparison.par, "runs": comparison.runs})
        if comparison.caveat:
            note(comparison.caveat)
    else:
        show_comparison(comparison)


def find_comparison(
    word: str,
    pool: Pool,
    *,
    hard: bool,
    past: Mapping[int, str] | None = None,
    strategies: Iterable[StrategyLike] = (),
) -> Comparison:
    with progress("Playing every strategy"):
        return compare_strategies(
            word, pool=pool, hard=hard, past_answers=past, strategies=strategies
        )


def show_comparison(comparison: Comparison) -> None:
    """Par, and then the strategies from best to worst."""
    show(f"Par for {comparison.word.upper()} is {comparison.par:.2f}: a typical player's mean.\n")
    games = table("Strategy", "Guesses", "Game", right=("Guesses",))
    for key, played in sorted(comparison.runs.items(), key=lambda item: item[1].guesses):
        mean = key in ABOUTS and ABOUTS[key].has_chance
        count = f"{played.guesses:.2f}" if mean else f"{played.guesses:.0f}"
        words = (_colored(word, comparison.word) for word in played.words)
        games.add_row(key, count, Text(" ").join(words))
    show(games)
    footnote = f"\nA count with decimals is the mean of {GAMES_OF_CHANCE} games, and one is shown."
    if any(len(played.words) > TURNS for played in comparison.runs.values()):
        footnote += f"\nA game of more than six guesses is lost, and counts as {FAILURE}."
    if FORECAST in comparison.runs:
        footnote += f"\n{comparison.caveat or BEATS_OPTIMAL}"
    show(footnote, style="dim")


def _colored(word: str, answer: str) -> Text:
    is_masked = not word.isalpha()
    return Text(word.upper()) if is_masked else tiles(word, score_guess(word, answer))
