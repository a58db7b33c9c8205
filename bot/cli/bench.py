"""`wordpar bench` and `wordpar tree`: strategies against every answer, or real puzzles."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from rich.table import Table
from typer import Option

from bot.charts.histograms import histograms_chart
from bot.cli.console import note, print_json, progress, show, table, write_file
from bot.cli.inputs import past_for, read_pool, read_strategy
from bot.cli.options import (
    Answers,
    AsJson,
    Exhaustive,
    Guesses,
    Hard,
    Opener,
    Plot,
    PoolName,
    Seed,
    StrategyKey,
)
from bot.cli.process import running
from bot.core.errors import WordparError
from bot.reading import read_answers
from solver.bench import Bench, passes, player, real_games
from solver.bench import bench as play_games
from solver.compare import add_strategy
from solver.feedback import excerpt
from solver.hints import DEFAULT_STRATEGY
from solver.pool import Pool, masked
from solver.strategies import ABOUTS, FORECAST, STRATEGIES, Strategy
from solver.strategies.forecast import BEATS_OPTIMAL, FEW_ANSWERS
from solver.trees import decision_tree


@running(stoppable=True)
def bench(
    strategies: Annotated[
        list[str] | None,
        Option("--strategy", metavar="KEY|FILE.py", help="Repeat it for several.  [default: all]"),
    ] = None,
    answers: Annotated[
        Path | None,
        Option(metavar="CSV", help="Play these real answers, each knowing only those before it."),
    ] = None,
    puzzles: Annotated[
        str | None, Option(metavar="A-B", help="Play only these puzzles' real answers.")
    ] = None,
    pool_name: PoolName = "nyt",
    guesses: Guesses = None,
    hard: Hard = False,
    opener: Opener = None,
    seed: Seed = None,
    exhaustive: Exhaustive = False,
    plot: Plot = None,
    as_json: AsJson = False,
) -> None:
    pool = read_pool(pool_name, guesses)
    span = None if puzzles is None else _span(puzzles)
    real = bool(answers or span)
    named = [read_strategy(each) for each in strategies or (ABOUTS if real else STRATEGIES)]
    past: Mapping[int, str] = {}
    if real or FORECAST in named:
        past = read_answers(answers) if answers else past_for(FORECAST, None) or {}
    games = real_games(pool, past, span) if real else None
    chosen: dict[str, Strategy] = {}
    for each in named:
        add_strategy(chosen, player(each, past, exhaustive=exhaustive))
    _note_limits(past, span, games, forecasting=FORECAST in named)
    results = {}
    for key, strategy in chosen.items():
        with progress(key, len(games or pool.answers) * passes(strategy)) as advance:
            results[key] = play_games(
                strategy,
                pool,
                hard=hard,
                opener=opener,
                seed=seed or 0,
                games=games,
                progress=advance,
            )
    title = _title(pool, games, hard)
    if as_json:
        print_json({key: _fields(result) for key, result in results.items()})
    else:
        _show(title, results, seed or 0)
        if real and FORECAST in named:
            show(f"This is a back-test. {BEATS_OPTIMAL}")
    if plot:
        _plot(plot, title, results)


def _span(puzzles: str) -> range:
    found = re.fullmatch(r"#?(\d{1,6})(?:(?:-|–|\.\.)#?(\d{1,6}))?", re.sub(r"[\s,]", "", puzzles))
    span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else None
    if not span:
        raise WordparError(
            f"{excerpt(puzzles)} is no range of puzzles. Give the first and the last: 1500-1953"
        )
    return span


def _note_limits(
    past: Mapping[int, str],
    span: range | None,
    games: Mapping[int, int] | None,
    *,
    forecasting: bool,
) -> None:
    if span and games and len(games) < len(span):
        note(f"Puzzles left out, for want of an answer: {len(span) - len(games):,}.")
    if not forecasting:
        return
    if not games:
        note("Every word counts alike here, which is not forecast's game. See --puzzles.")
    elif (known := sum(puzzle < min(games) for puzzle in past)) < FEW_ANSWERS:
        note(f"forecast begins with little to go by. Earlier answers: {known}.")


def _title(pool: Pool, games: Mapping[int, int] | None, hard: bool) -> str:
    title = f"All {pool.answers.size:,} {pool.name} answers"
    if games:
        title = f"The {len(games):,} answers to puzzles {min(games)} to {max(games)}"
    return f"{title}, in hard mode" if hard else title


def _fields(result: Bench) -> dict[str, object]:
    score = result.score
    return {
        "opener": result.opener,
        "games": score.games,
        "total": score.total,
        "mean": score.mean,
        "solved_in_6": score.solved_in_6,
        "worst": score.worst,
        "histogram": score.histogram,
        "cpu_seconds": round(result.cpu_seconds, 4),
        "across_seeds": result.spread,
    }


def _ranked(results: Mapping[str, Bench]) -> list[tuple[str, Bench]]:
    return sorted(results.items(), key=lambda item: item[1].score.total)


def _show(title: str, results: Mapping[str, Bench], seed: int) -> None:
    show(f"{title}, each played to the end", style="bold")
    show(_table(results))
    for key, result in _ranked(results):
        if spread := result.spread:
            show(
                f"{key}: the row is seed {seed}. Over {spread.seeds} seeds the mean is "
                f"{spread.mean:.3f} (95% interval {spread.low:.3f} to {spread.high:.3f})."
            )


def _table(results: Mapping[str, Bench]) -> Table:
    numbers = ("Mean", "Total", "In 6", "Worst", "CPU s")
    made = table("Strategy", "Opener", *numbers, "Games of 1, 2, 3...", right=numbers)
    made.columns[0].no_wrap = True
    for key, result in _ranked(results):
        score = result.score
        made.add_row(
            key,
            masked(result.opener).upper() if result.opener else "varies",
            f"{score.mean:.4f}",
            str(score.total),
            f"{score.solved_in_6:.2%}",
            str(score.worst),
            f"{result.cpu_seconds:.2f}",
            " ".join(str(score.histogram.get(n, 0)) for n in range(1, score.worst + 1)),
        )
    return made


def _plot(path: Path, title: str, results: Mapping[str, Bench]) -> None:
    histograms = {key: result.score.histogram for key, result in _ranked(results)}
    write_file(path, histograms_chart(title, histograms).png)


@running(stoppable=True)
def tree(
    strategy: StrategyKey = None,
    answers: Answers = None,
    pool_name: PoolName = "nyt",
    guesses: Guesses = None,
    hard: Hard = False,
    opener: Opener = None,
    seed: Seed = None,
    exhaustive: Exhaustive = False,
    as_json: AsJson = False,
) -> None:
    pool = read_pool(pool_name, guesses)
    chosen = read_strategy(strategy or DEFAULT_STRATEGY)
    past = past_for(chosen, answers)
    with progress("Playing every answer", pool.answers.size) as advance:
        decisions = decision_tree(
            chosen,
            pool=pool,
            hard=hard,
            opener=opener,
            seed=seed or 0,
            exhaustive=exhaustive,
            past_answers=past,
            progress=advance,
        )
    if as_json:
        print_json(decisions)
        return
    for depth, colors, guess in decisions.walk():
        print("  " * depth + f"{colors} {masked(guess).upper()}".lstrip())
