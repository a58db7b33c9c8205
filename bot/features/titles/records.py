"""A server's hall of fame, worked out from all its results."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.puzzles import EVERY_PUZZLE
from bot.features.answers.rules import WhyUnknown
from bot.features.boards.matrix import MissedDayRule, PuzzleFacts, ScoreMatrix
from bot.features.boards.periods import Length, Period
from bot.features.boards.ranking import rank_period
from bot.features.boards.rules import Boards
from bot.features.results.store import people
from bot.features.titles import store
from bot.features.titles.store import Place
from solver.feedback import FAILURE

SHOWN = 3  # people for each record
GAMES_FOR_A_MONTH = 10  # a best month with fewer yields to any with so many


class RecordHolder(NamedTuple):
    """Someone who leads in a record, and their figure."""

    name: str
    number: int


@dataclass(frozen=True)
class RecordHolders:
    """Who has the most of something."""

    leaders: Sequence[RecordHolder]
    tied: int  # others who have as many as the last of them


@dataclass(frozen=True)
class Season:
    """A month that has ended, and who won it."""

    period: Period
    champions: Sequence[str]  # none if they have asked to be forgotten
    vs_par: float
    games: int


@dataclass(frozen=True)
class HallOfFame:
    """All that /records shows."""

    played: Sequence[int]
    seasons: Sequence[Season]  # the months that have ended, the latest first
    best_month: Season | None
    titles: RecordHolders
    crowns: RecordHolders
    aces: RecordHolders
    streaks: RecordHolders
    wins: RecordHolders  # over the rival
    wordless: Sequence[int]
    why_unknown: WhyUnknown | None


class Records:
    """Works out a server's hall of fame."""

    def __init__(self, app: App) -> None:
        self._db = app.db
        self._boards = app.service(Boards)

    async def of(self, server: int) -> HallOfFame:
        boards, sql = self._boards, self._db.reader
        played = await boards.played(server, EVERY_PUZZLE)
        if not played:
            raise RequestError(
                "There are no records here yet. Paste a Wordle grid to begin, or have an admin "
                "run `/admin import` to bring in the channel's old ones."
            )
        facts, matrix = (
            await boards.facts_without_forecast(server, played),
            await boards.matrix(server, played),
        )
        stored = await store.current(sql, server, Length.MONTH, EVERY_PUZZLE)
        announced = {title.first_puzzle: title.places for title in stored}
        placed = {place.player for places in announced.values() for place in places}
        names = await people.names(sql, server, {*matrix.players.tolist(), *placed})
        wordless = [puzzle for puzzle in played if puzzle not in facts.answers]
        missed_rule, why_unknown = (
            await boards.missed_rule(server),
            await boards.why_wordless(server, wordless),
        )

        def work_out() -> HallOfFame:
            winners = _winners(matrix, facts, missed_rule, names, announced)
            seasons = [_season(month, places, names) for month, places in winners.items()]
            won = Counter(place.player for places in winners.values() for place in places)
            crowns, aces, streaks, wins = _counts(matrix, facts)
            return HallOfFame(
                played,
                seasons,
                best_month=min(
                    (season for season in seasons if season.champions),
                    key=lambda season: (season.games < GAMES_FOR_A_MONTH, season.vs_par),
                    default=None,
                ),
                titles=_most(won, names),
                crowns=_most(crowns, names),
                aces=_most(aces, names),
                streaks=_most(streaks, names),
                wins=_most(wins, names),
                wordless=wordless,
                why_unknown=why_unknown,
            )

        return await asyncio.to_thread(work_out)


def _winners(
    matrix: ScoreMatrix,
    facts: PuzzleFacts,
    missed_rule: MissedDayRule,
    names: Mapping[int, str],
    announced: Mapping[int, Sequence[Place]],
) -> dict[Period, list[Place]]:
    """Of each month that has ended, the latest first: as announced, or else by its results."""
    months = {Period.around(p, Length.MONTH) for p in [*matrix.puzzles.tolist(), *announced]}
    in_time, winners = matrix.for_titles(), {}
    for month in sorted(months, key=lambda month: -month.puzzles.start):
        if month.puzzles.start in announced:
            winners[month] = [place for place in announced[month.puzzles.start] if place.rank == 1]
        elif month.puzzles.stop <= missed_rule.first_open:
            first = rank_period(
                in_time.during(month.puzzles), month.length, facts, missed_rule, names, 1
            )
            winners[month] = [Place(e.player or 0, 1, e.vs_par, e.games) for e in first]
    return winners


def _season(month: Period, winners: Sequence[Place], names: Mapping[int, str]) -> Season:
    vs_par, games = (winners[0].vs_par, winners[0].games) if winners else (0, 0)
    return Season(month, [names[place.player] for place in winners], vs_par, games)


def _counts(matrix: ScoreMatrix, facts: PuzzleFacts) -> list[dict[int, int]]:
    """Each player's crowns, aces, longest streak and wins over the rival."""
    fair, scores = matrix.fair_wins(), matrix.scores
    best = np.where(fair, scores, FAILURE).min(axis=0, initial=FAILURE)
    counts = [
        (fair & (scores == best)).sum(axis=1),
        (fair & (scores == 1)).sum(axis=1),
        matrix.streaks()[1],
        (fair & (scores < matrix.rival_scores(facts))).sum(axis=1),
    ]
    return [dict(zip(matrix.players.tolist(), each.tolist(), strict=True)) for each in counts]


def _most(counts: Mapping[int, int], names: Mapping[int, str]) -> RecordHolders:
    everyone = [RecordHolder(names[player], count) for player, count in counts.items() if count]
    everyone.sort(key=lambda leader: (-leader.number, leader.name.casefold()))
    shown, rest = everyone[:SHOWN], everyone[SHOWN:]
    return RecordHolders(shown, tied=sum(leader.number == shown[-1].number for leader in rest))
