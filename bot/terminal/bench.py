"""`wordpar bench`: strategies against every answer of a pool."""

from collections.abc import Mapping
from pathlib import Path

from rich.table import Table

from bot.terminal.console import print_json, progress, show, table, write_file
from solver.bench import Bench, bench, passes
from solver.pool import Pool, load_pool, masked
from solver.strategies import STRATEGIES, Strategy, find_strategy
from solver.strategies.optimal import Optimal


def run(
    strategies: list[str],
    pool: str,
    hard: bool,
    opener: str | None,
    seed: int | None,
    exhaustive: bool,
    plot: Path | None,
    as_json: bool,
) -> None:
    words, chosen = load_pool(pool), _choose(strategies, exhaustive)
    results = {}
    for key, strategy in chosen.items():
        with progress(key, words.answers.size * passes(strategy)) as advance:
            results[key] = bench(
                strategy, words, hard=hard, opener=opener, seed=seed or 0, progress=advance
            )
    title = _title(words, hard)
    if as_json:
        print_json({key: _fields(result) for key, result in results.items()})
    else:
        _show(title, results, seed or 0)
    if plot:
        _plot(plot, title, results)


def _choose(keys: list[str], exhaustive: bool) -> dict[str, Strategy]:
    found = (find_strategy(key) for key in keys or STRATEGIES)
    return {
        strategy.about.key: Optimal(exhaustive) if isinstance(strategy, Optimal) else strategy
        for strategy in found
    }


def _title(pool: Pool, hard: bool) -> str:
    return f"All {pool.answers.size:,} {pool.name} answers{', in hard mode' * hard}"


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
    from bot.render.charts import histograms_chart  # matplotlib is slow to import

    histograms = {key: result.score.histogram for key, result in _ranked(results)}
    write_file(path, histograms_chart(title, histograms).png)
