"""A period's scores as arrays, and the facts of its puzzles that they are judged by."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from bot.core.models import Missed
from bot.core.sql import Sql
from bot.features.answers.rules import WhyUnknown
from bot.features.boards import store
from bot.features.boards.periods import Length
from bot.features.deduction.rules import KnownAnswer
from bot.features.results.store import standings
from bot.features.strategies.rules import RIVAL, UNKNOWN_PAR, Yardstick
from solver.feedback import FAILURE

SOON = (WhyUnknown.FETCHING, WhyUnknown.DEDUCING)  # the words are on their way
AWAITED = (*SOON, WhyUnknown.FEED_DOWN)  # they may yet come without anyone's help

LONGEST_BREAK = {Length.WEEK: 2, Length.MONTH: 7}  # missed days in a row that `fair` forgives

Scores = NDArray[np.int8]  # 0 where there is no game, and 7 for a failure
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Withdrawn = tuple[int, int, int, bool]  # a puzzle, a player, a score and its assisted mark


@dataclass(frozen=True)
class PuzzleFacts:
    """Each puzzle's answer, par and strategy scores."""

    answers: Mapping[int, KnownAnswer] = field(default_factory=dict)
    yardsticks: Mapping[int, Yardstick] = field(default_factory=dict)

    @property
    def keys(self) -> list[str]:
        """The strategies that played every one of these words, and so can be compared."""
        runs = [yardstick.runs for yardstick in self.yardsticks.values()]
        return [key for key in runs[0] if all(key in each for each in runs)] if runs else []

    def par(self, puzzle: int) -> float:
        return self.yardsticks[puzzle].par if puzzle in self.yardsticks else UNKNOWN_PAR

    def rival(self, puzzle: int) -> float | None:
        return self.yardsticks[puzzle].runs[RIVAL].guesses if puzzle in self.yardsticks else None


@dataclass(frozen=True)
class MissedDayRule:
    """Which days can be missed, and what one costs."""

    missed: Missed
    first_open: int  # the first puzzle whose day has not ended


@dataclass(frozen=True, eq=False)
class ScoreMatrix:
    """The scores of a period, with a row for each player and a column for each puzzle."""

    players: NDArray[np.int64]
    puzzles: NDArray[np.int64]
    veterans: Flags  # by player: whether they have a result from before the first column
    scores: Scores
    in_time: Scores  # as they stood when each word was shown
    late: Flags
    assisted: Flags
    present: Flags  # any result, even one that a hard-mode board leaves out

    def during(self, puzzles: range) -> "ScoreMatrix":
        earlier = self.present[:, self.puzzles < puzzles.start].any(axis=1)
        within = (self.puzzles >= puzzles.start) & (self.puzzles < puzzles.stop)
        return replace(self, veterans=self.veterans | earlier)._columns(within)

    def for_titles(self) -> "ScoreMatrix":
        """As if no late result had been posted."""
        present = self.in_time > 0
        matrix = replace(self, scores=self.in_time, present=present, late=np.zeros_like(present))
        return matrix._columns(present.sum(axis=0) > 0)

    def fair_wins(self) -> Flags:
        """The games that can earn an honor: won, with no hint, before the word was shown."""
        return (self.scores > 0) & (self.scores < FAILURE) & ~self.assisted & ~self.late

    def streaks(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each player's wins on days in a row: up to the last column, and at their longest."""
        current = longest = np.zeros(len(self.players), np.int64)
        wins = (self.scores > 0) & (self.scores < FAILURE)
        follows = np.diff(self.puzzles, prepend=self.puzzles[:1]) == 1
        for won, next_day in zip(wins.T, follows.tolist(), strict=True):
            current = np.where(won, current + 1 if next_day else 1, 0)
            longest = np.maximum(longest, current)
        return current, longest

    def missed(self, missed_rule: MissedDayRule, length: Length) -> Flags:
        """The days that count against a player: ended, and sat out after their first result."""
        rule = missed_rule.missed
        if rule is Missed.SKIP or (rule is Missed.FAIR and length not in LONGEST_BREAK):
            return np.zeros_like(self.present)
        begun = np.logical_or.accumulate(self.present, axis=1) | self.veterans[:, None]
        missed: Flags = begun & ~self.present & (self.puzzles < missed_rule.first_open)
        if rule is Missed.FAIR and missed.size:
            missed &= ~_longest_breaks(missed, LONGEST_BREAK[length])
        return missed

    def pars(self, facts: PuzzleFacts) -> Floats:
        return np.array([facts.par(puzzle) for puzzle in self.puzzles.tolist()])

    def rival_scores(self, facts: PuzzleFacts) -> Floats:
        """By puzzle, with NaN where the word is not known, so that nothing beats or draws it."""
        return np.array([facts.rival(puzzle) or np.nan for puzzle in self.puzzles.tolist()])

    def counted(self, facts: PuzzleFacts, missed_rule: MissedDayRule, length: Length) -> Floats:
        """What each day counts as in a period's ranks, or 0 where it does not count.

        An assisted game is no better than par, and a missed day goes by the rule.
        """
        pars = self.pars(facts)
        played = np.where(self.assisted, np.maximum(self.scores, pars), self.scores)
        missed_score = FAILURE if missed_rule.missed is Missed.FAIL else pars + 1
        return np.where(self.missed(missed_rule, length), missed_score, played)

    def by_puzzle(self, counted: Floats, player: int | None) -> dict[int, float]:
        """One player's row of `counted`, without the days that do not count."""
        rows = counted[self.players == player].tolist()
        days = zip(self.puzzles.tolist(), rows[0], strict=True) if rows else ()
        return {puzzle: score for puzzle, score in days if score}

    def _columns(self, kept: Flags) -> "ScoreMatrix":
        cells = ("scores", "in_time", "late", "assisted", "present")
        cut = {name: getattr(self, name)[:, kept] for name in cells}
        return replace(self, puzzles=self.puzzles[kept], **cut)


async def read_matrix(
    sql: Sql,
    reader: store.DayReader,
    server: int,
    played: Sequence[int],
    *,
    hard: bool = False,
    closed_at: datetime | None = None,
    withdrawn: Sequence[Withdrawn] = (),
) -> ScoreMatrix:
    """A result that was posted after `closed_at` is taken as late.

    A `withdrawn` score stands in place of whatever its player has for that puzzle now.
    """
    played = sorted({*played, *(puzzle for puzzle, *_ in withdrawn)})
    span = range(played[0], played[-1] + 1) if played else range(0)
    days = await reader.days(server, played, closed_at)
    players, puzzles, codes = await asyncio.to_thread(_side_by_side, days, withdrawn)

    scores = codes & store.SCORE
    in_time, late = scores.copy(), (codes & store.OVERDUE) > 0
    overdue = {(int(puzzles[c]), int(players[r])): (r, c) for r, c in np.argwhere(late).tolist()}
    for key, known in (await standings.scores_in_time(sql, server, overdue, closed_at)).items():
        cell = overdue[key]
        in_time[cell], late[cell] = known[0] if known else 0, scores[cell] not in known

    veterans = await store.played_before(sql, server, players.tolist(), span.start)
    kept = (codes & store.HARD) > 0 if hard else codes > 0
    return ScoreMatrix(
        players,
        puzzles,
        veterans=np.isin(players, veterans),
        scores=scores * kept,
        in_time=in_time * kept,
        late=late & kept,
        assisted=((codes & store.ASSISTED) > 0) & kept,
        present=codes > 0,
    )


def _longest_breaks(missed: Flags, most: int) -> Flags:
    """Each player's longest run of missed days, or its last `most` days if it is longer."""
    so_far = missed.cumsum(axis=1)
    in_a_row = so_far - np.maximum.accumulate(np.where(missed, 0, so_far), axis=1)
    end, days = in_a_row.argmax(axis=1), np.minimum(in_a_row.max(axis=1), most)
    columns = np.arange(missed.shape[1])
    inside: Flags = (columns <= end[:, None]) & (columns > (end - days)[:, None])
    return inside


def _side_by_side(
    days: Mapping[int, store.Day], withdrawn: Sequence[Withdrawn]
) -> tuple[NDArray[np.int64], NDArray[np.int64], Scores]:
    """The players, the puzzles, and the code of each player's result on each."""
    gone_puzzles, gone_players, scores, assisted = np.array(withdrawn, np.int64).reshape(-1, 4).T
    gone_codes = scores + store.ASSISTED * assisted
    players = np.unique(np.concatenate([gone_players, *(day.players for day in days.values())]))
    puzzles = np.union1d(gone_puzzles, np.array(list(days), np.int64))
    codes = np.zeros((len(players), len(puzzles)), np.int8)
    for puzzle, day in days.items():
        codes[players.searchsorted(day.players), puzzles.searchsorted(puzzle)] = day.codes
    codes[players.searchsorted(gone_players), puzzles.searchsorted(gone_puzzles)] = gone_codes
    return players, puzzles, codes
