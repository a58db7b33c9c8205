"""How often a player who games the rules wins a month, in a real group's history.

Usage: python benchmarks/fairness.py DAYS.jsonl...

Each line has a `puzzle`, its `answer`, and `grids` by player. Each ranked player of each month
takes their turn as the one who hides or takes hints, while the others play as they did.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from bot.core.models import Missed
from bot.features.boards.matrix import MissedDayRule, PuzzleFacts, ScoreMatrix
from bot.features.boards.periods import Length, Period
from bot.features.boards.ranking import rank_period
from bot.features.strategies.rules import Yardstick
from solver import compare_strategies
from solver.feedback import ALL_GREEN, FAILURE

Month = tuple[ScoreMatrix, PuzzleFacts]
Change = Callable[[ScoreMatrix, PuzzleFacts, int], ScoreMatrix]


def months(path: Path) -> Iterator[Month]:
    by_month = defaultdict(list)
    for day in map(json.loads, path.read_text().splitlines()):
        by_month[Period.around(day["puzzle"], Length.MONTH)].append(day)
    for days in by_month.values():
        players = sorted({player for day in days for player in day["grids"]})
        scores = np.array(
            [[_score(day["grids"].get(player)) for day in days] for player in players], np.int8
        )
        none, puzzles = np.zeros(scores.shape, bool), np.array([day["puzzle"] for day in days])
        everyone = np.ones(len(players), bool)
        matrix = ScoreMatrix(
            np.arange(len(players)), puzzles, everyone, scores, scores, none, none, scores > 0
        )
        yield matrix, PuzzleFacts({}, {day["puzzle"]: _yardstick(day["answer"]) for day in days})


def _score(grid: list[str] | None) -> int:
    return 0 if not grid else len(grid) if grid[-1] == ALL_GREEN else FAILURE


def _yardstick(word: str) -> Yardstick:
    compared = compare_strategies(word)
    return Yardstick(compared.par, compared.runs)


def honest(matrix: ScoreMatrix, _: PuzzleFacts, __: int) -> ScoreMatrix:
    return matrix


def hides(matrix: ScoreMatrix, _: PuzzleFacts, row: int) -> ScoreMatrix:
    """Withholds every 5 or worse."""
    scores = matrix.scores.copy()
    scores[row, scores[row] >= 5] = 0
    return replace(matrix, scores=scores, present=scores > 0)


def takes_hints(matrix: ScoreMatrix, facts: PuzzleFacts, row: int) -> ScoreMatrix:
    """Scores what `optimal` does, and is marked as assisted."""
    scores, assisted = matrix.scores.copy(), matrix.assisted.copy()
    assisted[row] = scores[row] > 0
    scores[row] = np.where(assisted[row], matrix.rival_scores(facts), 0)
    return replace(matrix, scores=scores, assisted=assisted)


def goes_away(matrix: ScoreMatrix, _: PuzzleFacts, row: int) -> ScoreMatrix:
    """Is away for the month's second week."""
    scores = matrix.scores.copy()
    scores[row, 7:14] = 0
    return replace(matrix, scores=scores, present=scores > 0)


def ranks(matrix: ScoreMatrix, facts: PuzzleFacts, rule: Missed) -> dict[int | None, int]:
    names = {player: str(player) for player in matrix.players.tolist()}
    ended = MissedDayRule(rule, int(matrix.puzzles[-1]) + 1)
    entries = rank_period(matrix, Length.MONTH, facts, ended, names)
    return {entry.player: entry.rank for entry in entries if entry.rank}


def share_won(group: list[Month], rule: Missed, change: Change, *, champions: bool) -> float:
    """Of the turns of all ranked players, or else of the real champions alone."""
    return fmean(
        ranks(change(matrix, facts, row), facts, rule).get(row) == 1
        for matrix, facts in group
        if len(real := ranks(matrix, facts, rule)) > 1
        for row, rank in real.items()
        if row is not None and (rank == 1 or not champions)
    )


def main(paths: list[Path]) -> None:
    for path in paths:
        group = list(months(path))
        print(f"{path.name}: {len(group)} months. The share that is won, under skip and fair:")
        for change in (honest, hides, takes_hints, goes_away):
            champions = change is goes_away
            shares = (
                share_won(group, r, change, champions=champions) for r in (Missed.SKIP, Missed.FAIR)
            )
            who = "a champion" if champions else "a player"
            print(f"  {who}, {change.__name__:12}", *(f"{share:4.0%}" for share in shares))


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
