"""A board's entries, the rules that put them in order, and how they compare."""

import math
from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from statistics import fmean
from typing import NamedTuple

import numpy as np

from bot.core.models import Result
from bot.core.puzzles import day_of
from bot.features.boards.matrix import MissedDayRule, PuzzleFacts, ScoreMatrix
from bot.features.boards.periods import Length
from bot.features.strategies.rules import RIVAL, UNKNOWN_PAR, Yardstick
from solver.feedback import FAILURE

ALL_TIME_GAMES = 10
DECIMALS = 2  # that boards show, and so all that a rank goes by

RACERS = 6  # and the caller: more lines than that tangle
Strokes = Sequence[tuple[date, float]]  # each game's score less its par


class Record(NamedTuple):
    """How often someone won, drew and lost against one other side."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, pairs: Iterable[tuple[float, float]]) -> "Record":
        """From pairs of one's own score and the other side's."""
        gaps = [own - other for own, other in pairs]
        return cls(sum(gap < 0 for gap in gaps), gaps.count(0), sum(gap > 0 for gap in gaps))


@dataclass(frozen=True)
class Entry:
    """A person or a strategy on a board."""

    name: str
    games: int
    guesses: float  # in all; a failure is 7
    par: float  # in all
    player: int | None = None  # None for a strategy
    rank: int | None = None  # None for a strategy, and for a player with too few games
    failures: int = 0
    record: Record = Record()  # noqa: RUF009 - against the rival
    assisted: int = 0
    hard: bool = False
    late: bool = False  # in any of the games
    crown: bool = False
    missed: int = 0  # days, under a rule that counts them
    penalty: float = 0  # the strokes that those days add, and that assisted games are not spared

    @property
    def mean(self) -> float:
        return self.guesses / self.games

    @property
    def vs_par(self) -> float:
        """Mean strokes over par, rounded only so far that equal records tie."""
        return round((self.guesses - self.par + self.penalty) / (self.games + self.missed), 9)


def strategy_entries(facts: PuzzleFacts) -> list[Entry]:
    yardsticks = facts.yardsticks.values()
    par = sum(yardstick.par for yardstick in yardsticks)
    entries = [
        Entry(
            key, len(yardsticks), sum(yardstick.runs[key].guesses for yardstick in yardsticks), par
        )
        for key in facts.keys
    ]
    return sorted(entries, key=lambda entry: (entry.vs_par, entry.name != RIVAL))


def rank_day(
    results: Iterable[Result],
    names: Mapping[int, str],
    yardstick: Yardstick | None,
    late: Container[int],
) -> list[Entry]:
    """By guesses. The crown goes to the best wins that were neither assisted nor late."""
    ordered = sorted(results, key=lambda result: result.score)
    scores = [result.score for result in ordered]
    fair = [r for r in ordered if r.score < FAILURE and not r.assisted and r.player not in late]
    crowned = {result.player for result in fair if result.score == fair[0].score}
    rival = [yardstick.runs[RIVAL].guesses] if yardstick else []
    records = {score: Record.of((score, guesses) for guesses in rival) for score in set(scores)}
    entries = [
        Entry(
            names[result.player],
            games=1,
            guesses=result.score,
            par=yardstick.par if yardstick else UNKNOWN_PAR,
            player=result.player,
            rank=bisect_left(scores, result.score) + 1,
            failures=int(result.score == FAILURE),
            record=records[result.score],
            assisted=int(result.assisted),
            hard=result.hard,
            late=result.player in late,
            crown=result.player in crowned,
        )
        for result in ordered
    ]
    return sorted(entries, key=lambda entry: (entry.guesses, not entry.crown))


def rank_period(
    matrix: ScoreMatrix,
    length: Length,
    facts: PuzzleFacts,
    missed_rule: MissedDayRule,
    names: Mapping[int, str],
    top: int | None = None,
) -> list[Entry]:
    """By mean strokes against par. Those with too few games follow, unranked.

    With `top`, only the entries of that rank or better, which is far quicker for a large server.
    """
    scores, played = matrix.scores, matrix.scores > 0
    counted = matrix.counted(facts, missed_rule, length)
    pars, rival = matrix.pars(facts), matrix.rival_scores(facts)
    games, guesses, par = played.sum(axis=1), scores.sum(axis=1), (played * pars).sum(axis=1)
    missed = (counted > 0) & ~played
    missed_days = missed.sum(axis=1)
    penalty = (counted - scores - missed * pars).sum(axis=1)
    needed = games_needed(length, len(matrix.puzzles))
    rows = np.flatnonzero(games >= (max(needed, 1) if top else 1))
    if top and len(rows) > top:
        strokes = (guesses - par + penalty)[rows] / (games + missed_days)[rows]
        rows = rows[strokes <= np.sort(strokes)[top - 1] + 2 * 10**-DECIMALS]  # all who may tie
    records = np.stack([played & (scores < rival), scores == rival, scores > rival]).sum(axis=2).T
    failures, assisted = (scores == FAILURE).sum(axis=1), matrix.assisted.sum(axis=1)
    late = matrix.late.sum(axis=1)
    entries = [
        Entry(
            names[player],
            int(games[row]),
            int(guesses[row]),
            float(par[row]),
            player,
            failures=int(failures[row]),
            record=Record(*records[row].tolist()),
            assisted=int(assisted[row]),
            late=bool(late[row]),
            missed=int(missed_days[row]),
            penalty=float(penalty[row]),
        )
        for row, player in zip(rows.tolist(), matrix.players[rows].tolist(), strict=True)
    ]
    entries.sort(key=lambda entry: (entry.vs_par, -entry.games, entry.name))
    ranked = _numbered([entry for entry in entries if entry.games >= needed])
    if top:
        return [entry for entry in ranked if entry.rank and entry.rank <= top]
    return ranked + [entry for entry in entries if entry.games < needed]


def games_needed(length: Length, played: int) -> int:
    half = math.ceil(played / 2)
    return min(half, ALL_TIME_GAMES) if length is Length.ALL else half


@dataclass(frozen=True)
class Matchup:
    """A strategy on the words that one player played."""

    mean: float
    record: Record  # the player's
    scores: Sequence[int]  # of one game on each word


def matchups_of(scores: Mapping[int, int], facts: PuzzleFacts) -> dict[str, Matchup]:
    """The best strategy first. `scores` are the player's, by puzzle."""
    known = [puzzle for puzzle in scores if puzzle in facts.yardsticks]
    matchups = {}
    for key in facts.keys if known else ():
        runs = [facts.yardsticks[puzzle].runs[key] for puzzle in known]
        games = [int(run.guesses) for run in runs]
        record = Record.of(zip((scores[puzzle] for puzzle in known), games, strict=True))
        matchups[key] = Matchup(fmean(games), record, games)
    return dict(sorted(matchups.items(), key=lambda item: item[1].mean))


@dataclass(frozen=True)
class Race:
    """What the chart of a period shows: the strokes of the leaders and of `optimal`."""

    players: Sequence[tuple[str, Strokes]]
    strategies: Mapping[str, Strokes]
    ranks: Sequence[int]  # 0 for a player with too few games
    caller: int | None = None  # their place in `players`


def race_of(
    entries: Sequence[Entry],
    matrix: ScoreMatrix,
    length: Length,
    facts: PuzzleFacts,
    missed_rule: MissedDayRule,
    caller: int | None = None,
) -> Race:
    """The first few of `entries` and the caller, with each day as it counts."""
    leaders = ([entry for entry in entries if entry.rank] or list(entries))[:RACERS]
    leaders += [entry for entry in entries if entry.player == caller and entry not in leaders]
    players, counted = [], matrix.counted(facts, missed_rule, length)
    for entry in leaders:
        scores = matrix.by_puzzle(counted, entry.player)
        players.append((entry.name, [(day_of(p), s - facts.par(p)) for p, s in scores.items()]))
    rival = [
        (day_of(puzzle), yardstick.runs[RIVAL].guesses - yardstick.par)
        for puzzle, yardstick in sorted(facts.yardsticks.items())
    ]
    return Race(
        players,
        {RIVAL: rival} if rival else {},
        [entry.rank or 0 for entry in leaders],
        next((place for place, entry in enumerate(leaders) if entry.player == caller), None),
    )


def chance_of_gap(scores: Sequence[tuple[int, int]]) -> float:
    """The two-sided p of an exact paired permutation test on the total gap.

    Between equals each day's gap is as likely to have either sign, so the gaps of one size add up
    to a binomial, and the total is the convolution of those.
    """
    from scipy.special import bdtr  # the binomial distribution; slow to import

    gaps = [first - second for first, second in scores]
    sizes = [abs(gap) for gap in gaps]
    chances = np.ones(1)  # of each sum of the gaps that go the first player's way
    for size in set(sizes) - {0}:
        days = sizes.count(size)
        spread = np.zeros(days * size + 1)
        spread[::size] = np.diff(bdtr(np.arange(days + 1), days, 0.5), prepend=0)
        chances = np.convolve(chances, spread)
    totals = 2 * np.arange(chances.size) - sum(sizes)
    return min(1.0, float(chances[abs(totals) >= abs(sum(gaps))].sum()))


def _numbered(entries: Sequence[Entry]) -> list[Entry]:
    """Those who are shown with the same figure share a rank."""
    ranks: dict[float, int] = {}
    return [
        replace(entry, rank=ranks.setdefault(round(entry.vs_par, DECIMALS), place))
        for place, entry in enumerate(entries, 1)
    ]
