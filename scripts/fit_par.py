"""Fit par's player to people's scores on odd puzzles, and report it on the even ones.

The CSV needs the columns `puzzle`, `word` and `mean_guesses`, with a failure counted as 7. To
adopt a fit, copy it to `Player`, `SLOPE` and `INTERCEPT` in solver/par.py, and
raise `PAR_REVISION`.
"""

import argparse
import csv
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cache
from math import dist, sqrt
from pathlib import Path
from statistics import correlation, fmean, linear_regression

from solver.par import INTERCEPT, SLOPE, TYPICAL, Player, mean_score
from solver.pool import POOLS, Pool, load_pool

STEPS = (0.8, 0.4, 0.2)
FIRST_TRY = Player(1, 1, 1, 1)


@dataclass(frozen=True)
class Puzzle:
    number: int
    answer: int
    mean_guesses: float


def read_puzzles(path: Path, pool: Pool) -> list[Puzzle]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [
            Puzzle(int(row["puzzle"]), pool.index(row["word"]), float(row["mean_guesses"]))
            for row in csv.DictReader(file)
        ]


def both_scores(
    player: Player, pool: Pool, puzzles: list[Puzzle]
) -> tuple[list[float], list[float]]:
    """The player's, and people's."""
    simulated = [mean_score(player, pool, puzzle.answer) for puzzle in puzzles]
    return simulated, [puzzle.mean_guesses for puzzle in puzzles]


def misfit(player: Player, pool: Pool, puzzles: list[Puzzle]) -> float:
    """Low when par rises and falls with people's scores, and is level with them on average."""
    scores, people = both_scores(player, pool, puzzles)
    return 1 - correlation(scores, people) + (fmean(scores) - fmean(people)) ** 2


def descend(error: Callable[[Player], float]) -> Player:
    """Move one field at a time while that helps. A simulation has no gradient to follow."""
    best = FIRST_TRY
    for step in STEPS:
        while (better := min(best, *neighbors(best, step), key=error)) != best:
            best = better
    return best


def neighbors(player: Player, step: float) -> list[Player]:
    return [
        replace(player, **{field.name: round(getattr(player, field.name) + change, 1)})
        for field in fields(player)
        for change in (-step, step)
    ]


def report(name: str, scores: list[float], people: list[float]) -> str:
    return (
        f"{len(scores)} {name} puzzles: r = {correlation(scores, people):.3f}, "
        f"RMS error {dist(scores, people) / sqrt(len(scores)):.3f}, "
        f"mean par {fmean(scores):.3f} against people's {fmean(people):.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path)
    parser.add_argument("--pool", choices=POOLS, default="nyt")
    parser.add_argument("--check", action="store_true", help="report the present player; no fit")
    options = parser.parse_args()
    pool = load_pool(options.pool)
    try:
        puzzles = read_puzzles(options.csv, pool)
    except (OSError, KeyError, TypeError, ValueError) as error:
        parser.error(f"{options.csv} is not a CSV of puzzle, word and mean_guesses: {error}")
    even, odd = ([puzzle for puzzle in puzzles if puzzle.number % 2 == side] for side in (0, 1))
    if min(len(even), len(odd)) < 2:
        parser.error(f"{options.csv} needs at least two odd puzzles and two even ones")
    error_on_odd = cache(lambda player: misfit(player, pool, odd))
    player = TYPICAL if options.check else descend(error_on_odd)
    fitted = linear_regression(*both_scores(player, pool, odd))
    slope, intercept = (SLOPE, INTERCEPT) if options.check else fitted
    print(f"{player}, slope {slope:.3f}, intercept {intercept:.2f}")
    for name, part in (("odd", odd), ("even", even), ("odd and even", puzzles)):
        simulated, people = both_scores(player, pool, part)
        print(report(name, [intercept + slope * score for score in simulated], people))


if __name__ == "__main__":
    main()
