"""One player's record, and two players head to head."""

import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Person, Result
from bot.core.puzzles import EVERY_PUZZLE, day_of
from bot.features.boards.ranking import Matchup, Record, Strokes, chance_of_gap, matchups_of
from bot.features.boards.rules import Boards
from bot.features.challenges import store as challenges_store
from bot.features.coach import store as coach_store
from bot.features.coach.store import ReviewedGame
from bot.features.results.store import people, standings
from solver.feedback import FAILURE


@dataclass(frozen=True)
class Opener:
    """A first guess in a player's reviewed games: how often, and its mean cost."""

    word: str
    games: int
    cost: float


@dataclass(frozen=True)
class ReviewSummary:
    """What a player's reviewed daily games add up to. It is for their eyes only."""

    games: int
    cost: float
    luck: float
    openers: Sequence[Opener]


@dataclass(frozen=True)
class Stats:
    """One player's record in a server, as /stats shows it."""

    player: Person
    scores: Sequence[int]
    strokes: Strokes
    streak: int
    best_streak: int
    matchups: Mapping[str, Matchup]
    unknown: int  # games on a word that is not known
    coaching: ReviewSummary | None


@dataclass(frozen=True)
class Versus:
    """Two players' scores on the puzzles that both played, and their record in challenges."""

    first: Person
    second: Person
    scores: Sequence[tuple[int, int]]
    record: Record  # the first player's
    chance: float  # of a gap this wide between equals
    challenges: Record  # the first player's, in those that both finished


class Statistics:
    """Works out a player's record, and a head to head."""

    def __init__(self, app: App) -> None:
        self._db, self._workers = app.db, app.workers
        self._boards = app.service(Boards)

    async def of(self, server: int, player: Person, *, own: bool) -> Stats:
        results = await self._results(server, player)
        reviewed = await coach_store.daily(self._db.reader, player.id) if own else []
        if not results and not reviewed:
            who = "You have" if own else "That player has"
            raise RequestError(f"{who} no results here yet. Paste a Wordle grid to begin.")
        facts = await self._boards.facts(server, [result.puzzle for result in results])
        return Stats(
            player,
            [result.score for result in results],
            [(day_of(r.puzzle), r.score - facts.par(r.puzzle)) for r in results],
            *streaks(results, await self._boards.today(server)),
            matchups=matchups_of({result.puzzle: result.score for result in results}, facts),
            unknown=len(results) - len(facts.yardsticks),
            coaching=_coaching(reviewed) if reviewed else None,
        )

    async def player(self, server: int, player: int) -> Person:
        return Person(player, (await people.names(self._db.reader, server, [player]))[player])

    async def versus(self, server: int, first: Person, second: Person) -> Versus:
        if first.id == second.id:
            raise RequestError("That is the same player twice. Name someone else.")
        theirs = {result.puzzle: result.score for result in await self._results(server, second)}
        ours = await self._results(server, first)
        scores = [(r.score, theirs[r.puzzle]) for r in ours if r.puzzle in theirs]
        challenges = await challenges_store.scores_of_pair(
            self._db.reader, server, first.id, second.id
        )
        if not scores and not challenges:
            raise RequestError("Those two have no puzzle in common here yet.")
        chance = await self._workers.quick.run(chance_of_gap, scores) if scores else 1
        return Versus(first, second, scores, Record.of(scores), chance, Record.of(challenges))

    async def _results(self, server: int, player: Person) -> list[Result]:
        return await standings.of_player(self._db.reader, server, player.id, EVERY_PUZZLE)


def streaks(results: Sequence[Result], today: int) -> tuple[int, int]:
    """The current and the longest run of wins. A day missed ends one, but today is still open."""
    wins = [result.puzzle for result in results if result.score < FAILURE]
    runs = [len(list(run)) for _, run in itertools.groupby(enumerate(wins), lambda w: w[1] - w[0])]
    alive = wins and wins[-1] == results[-1].puzzle >= today - 1
    return runs[-1] if alive else 0, max(runs, default=0)


def _coaching(games: Sequence[ReviewedGame]) -> ReviewSummary:
    costs = defaultdict(list)
    for game in games:
        costs[game.words[0]].append(game.opener_cost)
    openers = [Opener(word, len(each), fmean(each)) for word, each in costs.items()]
    return ReviewSummary(
        len(games),
        fmean(game.cost for game in games),
        fmean(game.luck for game in games),
        sorted(openers, key=lambda opener: (-opener.games, opener.cost)),
    )
