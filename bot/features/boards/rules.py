"""Leaderboards: people and strategies on the same words."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from statistics import fmean

from bot.core import opt_outs
from bot.core.app import App
from bot.core.backoff import Backoff
from bot.core.errors import RequestError
from bot.core.limits import Locks
from bot.core.models import Missed
from bot.core.puzzles import EVERY_PUZZLE, LATEST_ZONE, live_puzzles, puzzle_at, recent_puzzles
from bot.features.answers.rules import PATIENCE, WhyUnknown
from bot.features.boards import store
from bot.features.boards.matrix import (
    AWAITED,
    SOON,
    MissedDayRule,
    PuzzleFacts,
    ScoreMatrix,
    Withdrawn,
    read_matrix,
)
from bot.features.boards.periods import Length, Period
from bot.features.boards.ranking import (
    Entry,
    Matchup,
    Race,
    games_needed,
    matchups_of,
    race_of,
    rank_day,
    rank_period,
    strategy_entries,
)
from bot.features.boards.store import DayReader
from bot.features.deduction.rules import KnownAnswers
from bot.features.history import store as history_store
from bot.features.results.store import people, standings
from bot.features.servers.rules import ServerSettings
from bot.features.strategies.rules import Yardsticks
from solver import Run

LOOK_AGAIN = 1.0  # seconds between looks at the words that a board waits for
FEED_DOWN_PAUSE = 15  # seconds, at most, between looks while the feed is down


@dataclass(frozen=True)
class Spoilers:
    """A puzzle's word and the strategies' games on it. They exist only once its day is over."""

    word: str
    runs: Mapping[str, Run]


@dataclass(frozen=True)
class TitleLeaders:
    """Who has a period's title, or is on course for it when the board shows someone else first."""

    names: Sequence[str]
    announced: bool


@dataclass(frozen=True)
class EmptyBoardAdvice:
    """Where the results are, for a board that has none."""

    before: int | None  # the nearest puzzles that do have some
    after: int | None
    normal_mode: bool  # whether this period has results, but none in hard mode
    importing: bool
    is_new: bool  # the server has no result at all, and has chosen no channel


@dataclass(frozen=True)
class Board:
    """A leaderboard: people and strategies on the puzzles of one period."""

    server: int
    period: Period
    hard: bool
    played: Sequence[int]
    players: Sequence[Entry]
    strategies: Sequence[Entry]
    needed: int  # games, to be ranked
    par: float | None  # the mean over the puzzles whose word is known
    unknown: int  # puzzles with no word
    why_unknown: WhyUnknown | None  # why they have none
    unlisted: int  # puzzles whose word is in none of our lists, so that no strategy can play it
    unconfirmed: int  # puzzles whose word is from a member's posted game
    spoilers: Spoilers | None
    deduced: int = 0  # puzzles whose word is from the grids alone
    misfits: Sequence[int] = ()  # puzzles whose word does not fit their grids; a day checks
    withheld: bool = False  # par and the strategies, for a live puzzle that nobody here has played
    missed_rule: MissedDayRule = MissedDayRule(Missed.FAIR, 0)  # noqa: RUF009 - it is frozen
    leaders: TitleLeaders | None = None
    advice: EmptyBoardAdvice | None = None
    facts: PuzzleFacts = field(default_factory=PuzzleFacts, repr=False)
    matrix: ScoreMatrix | None = field(default=None, repr=False)  # a day needs none

    @property
    def wordless(self) -> list[int]:
        return [puzzle for puzzle in self.played if puzzle not in self.facts.answers]


class Boards:
    """Works out leaderboards, and the scores and facts that other features build on."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._answers = app.service(KnownAnswers)
        self._yardsticks = app.service(Yardsticks)
        self._settings = app.service(ServerSettings)
        self._summing = Locks()
        self._days = DayReader(app.db.scanner)

    async def today(self, server: int) -> int:
        """By the server's zone, or else the newest live puzzle posted there."""
        now, zone = self._clock(), (await self._settings.of(server)).zone
        posted = [] if zone else await self.played(server, live_puzzles(now))
        return max(posted, default=puzzle_at(now, zone or UTC))

    async def missed_rule(self, server: int, missed: Missed | None = None) -> MissedDayRule:
        """With the server's own missed-day rule, unless another is given."""
        settings = await self._settings.of(server)
        first_open = puzzle_at(self._clock(), settings.zone or LATEST_ZONE)
        return MissedDayRule(missed or settings.missed, first_open)

    async def played(self, server: int, puzzles: range, *, hard: bool = False) -> list[int]:
        return await standings.played(self._db.reader, server, puzzles, hard=hard)

    async def period(self, server: int, name: str, puzzle: int | None) -> Period:
        """The period that someone asked for. A puzzle's number outranks a name."""
        if puzzle is not None:
            self.require_published(puzzle)
            return Period.around(puzzle, Length.DAY)
        period = Period.named(name, await self.today(server))
        if period.puzzles.start > live_puzzles(self._clock())[-1]:
            raise RequestError(f"That {period.length} has not begun yet. Name an earlier one.")
        return period

    async def seasons(self, server: int) -> list[Period]:
        """The months and years in which anyone played, the latest first."""
        played = await self.played(server, EVERY_PUZZLE)
        found = {Period.around(p, length) for p in played for length in (Length.MONTH, Length.YEAR)}
        return sorted(found, key=lambda season: (season.puzzles.start, -len(season.puzzles)))[::-1]

    def require_published(self, puzzle: int) -> None:
        newest = live_puzzles(self._clock())[-1]
        if not 0 <= puzzle <= newest:
            raise RequestError(f"There is no Wordle {puzzle:,} yet. The newest is {newest:,}.")

    async def facts(
        self, server: int, puzzles: Collection[int], *, hard: bool = False
    ) -> PuzzleFacts:
        known = await self._answers.of(server, puzzles)
        words = {puzzle: answer.word for puzzle, answer in known.items()}
        return PuzzleFacts(known, await self._yardsticks.by_puzzle(words, hard=hard, server=server))

    async def facts_without_forecast(self, server: int, puzzles: Collection[int]) -> PuzzleFacts:
        """Without `forecast`, whose games are slow to play and decide no rank or record."""
        known = await self._answers.of(server, puzzles)
        yardsticks = await self._yardsticks.on(answer.word for answer in known.values())
        return PuzzleFacts(
            known, {p: yardsticks[a.word] for p, a in known.items() if a.word in yardsticks}
        )

    def why_unknown(self, server: int, puzzles: Collection[int]) -> WhyUnknown | None:
        return self._answers.why_unknown(puzzles, server) if puzzles else None

    async def why_wordless(self, server: int, puzzles: Collection[int]) -> WhyUnknown | None:
        """For what was drawn without these words, which may have arrived in the meantime."""
        why_unknown = self.why_unknown(server, puzzles)
        if (
            why_unknown
            and why_unknown not in SOON
            and (arrived := await self._answers.of(server, puzzles))
        ):
            return (
                WhyUnknown.DEDUCING
                if all(a.deduced for a in arrived.values())
                else WhyUnknown.FETCHING
            )
        return why_unknown

    async def matrix(
        self,
        server: int,
        played: Sequence[int],
        *,
        hard: bool = False,
        closed_at: datetime | None = None,
        withdrawn: Sequence[Withdrawn] = (),
    ) -> ScoreMatrix:
        async with self._summing(server):  # so that one large server cannot take every reader
            sql = self._db.scanner
            return await read_matrix(
                sql, self._days, server, played, hard=hard, closed_at=closed_at, withdrawn=withdrawn
            )

    async def names(self, server: int, matrix: ScoreMatrix) -> dict[int, str]:
        return await people.names(self._db.reader, server, matrix.players.tolist())

    async def board(
        self, server: int, period: Period, *, hard: bool = False, missed: Missed | None = None
    ) -> Board:
        missed_rule = await self.missed_rule(server, missed)
        if period.length is Length.DAY:
            board = await self._day(server, period, hard, missed_rule)
        else:
            board = await self._period(server, period, hard, missed_rule)
        if board.unknown:
            board = replace(board, why_unknown=await self.why_wordless(server, board.wordless))
        return board if board.players else replace(board, advice=await self._advice(board))

    async def show(
        self, server: int, period: Period, *, hard: bool = False, viewer: int | None = None
    ) -> Board:
        """A board that is about to be shown in public, or else to one `viewer`."""
        board = await self.board(server, period, hard=hard)
        await self.note_shown(board, viewer)
        return board

    async def note_shown(self, board: Board, viewer: int | None = None) -> None:
        """Note who has been given a board's word, since their later results for it are late."""
        server, puzzle, now = board.server, board.period.puzzles.start, self._clock()
        if not board.spoilers or (viewer and puzzle not in recent_puzzles(now)):
            return
        if await standings.is_revealed(self._db.reader, server, puzzle, viewer):
            return
        async with self._db.write() as sql:
            if viewer is None:
                await standings.reveal(sql, server, puzzle, now)
            elif not await opt_outs.stopped(sql, [viewer]):
                await standings.reveal_to(sql, viewer, puzzle, now)

    async def until_more_words(
        self, server: int, wordless: Sequence[int], why_unknown: WhyUnknown
    ) -> None:
        """Wait until a board that lacks these words would have something new to say."""
        backoff = Backoff(LOOK_AGAIN, FEED_DOWN_PAUSE)
        while True:
            await asyncio.sleep(backoff.pause or LOOK_AGAIN)
            now = self.why_unknown(server, wordless)
            if now in SOON:
                continue  # one update at the end is calmer than one for each word
            if (
                now is not why_unknown
                or now not in AWAITED
                or await self._answers.of(server, wordless)
            ):
                return
            backoff.failed()

    async def race(
        self, board: Board, caller: int | None = None, *, with_rival: bool = True
    ) -> Race:
        """The leaders' games, the caller's and the rival's, through a board's period."""
        matrix = board.matrix or await self.matrix(board.server, board.played, hard=board.hard)
        race = await asyncio.to_thread(
            race_of,
            board.players,
            matrix,
            board.period.length,
            board.facts,
            board.missed_rule,
            caller,
        )
        return race if with_rival else replace(race, strategies={})

    async def matchups(self, board: Board, player: int) -> dict[str, Matchup]:
        """A player's record against each strategy on a board."""
        sql = self._db.reader
        results = await standings.of_player(sql, board.server, player, board.period.puzzles)
        return matchups_of(
            {r.puzzle: r.score for r in results if r.hard >= board.hard}, board.facts
        )

    async def _day(
        self, server: int, period: Period, hard: bool, missed_rule: MissedDayRule
    ) -> Board:
        sql, puzzle = self._db.reader, period.puzzles.start
        posted = await standings.of_puzzle(sql, server, puzzle)
        over = puzzle < missed_rule.first_open
        if not posted and not over:  # the counts would identify the word to anyone with the solver
            board = self._unranked(server, period, hard, [], PuzzleFacts(), missed_rule)
            return replace(board, played=[puzzle], withheld=True)
        facts = await self.facts(server, [puzzle], hard=hard)
        results = [result for result in posted if result.hard or not hard]
        names = await people.names(sql, server, (result.player for result in results))
        doubted = {(puzzle, result.player): result.score for result in results if result.late}
        in_time = await standings.scores_in_time(sql, server, doubted)
        late = {
            player for (_, player), known in in_time.items() if doubted[puzzle, player] not in known
        }
        yardstick, answer = facts.yardsticks.get(puzzle), facts.answers.get(puzzle)
        return replace(
            self._unranked(server, period, hard, [puzzle], facts, missed_rule),
            players=rank_day(results, names, yardstick, late),
            misfits=await self._answers.misfits(server, [puzzle], PATIENCE),
            spoilers=Spoilers(answer.word, yardstick.runs if yardstick else {})
            if answer and over
            else None,
        )

    async def _period(
        self, server: int, period: Period, hard: bool, missed_rule: MissedDayRule
    ) -> Board:
        played = await self.played(server, period.puzzles, hard=hard)
        facts = await self.facts(server, played, hard=hard)
        matrix = await self.matrix(server, played, hard=hard)
        names = await self.names(server, matrix)
        players = await asyncio.to_thread(
            rank_period, matrix, period.length, facts, missed_rule, names
        )
        board = self._unranked(server, period, hard, played, facts, missed_rule)
        board = replace(board, players=players, matrix=matrix)
        if hard or period.length not in (Length.WEEK, Length.MONTH):
            return board  # it has no title
        return replace(board, leaders=await self._leaders(board, matrix, names))

    def _unranked(
        self,
        server: int,
        period: Period,
        hard: bool,
        played: Sequence[int],
        facts: PuzzleFacts,
        missed_rule: MissedDayRule,
    ) -> Board:
        """A board with all but its people."""
        yardsticks, words = facts.yardsticks.values(), facts.answers.values()
        return Board(
            server,
            period,
            hard,
            played,
            players=[],
            strategies=strategy_entries(facts),
            needed=games_needed(period.length, len(played)),
            par=fmean(yardstick.par for yardstick in yardsticks) if yardsticks else None,
            unknown=len(played) - len(words),
            why_unknown=None,
            unlisted=len(words) - len(yardsticks),
            unconfirmed=sum(not (word.confirmed or word.deduced) for word in words),
            spoilers=None,
            deduced=sum(word.deduced for word in words),
            missed_rule=missed_rule,
            facts=facts,
        )

    async def _leaders(
        self, board: Board, matrix: ScoreMatrix, names: Mapping[int, str]
    ) -> TitleLeaders | None:
        sql, length = self._db.reader, board.period.length
        winners = await store.title_winners(sql, board.server, length, board.period.puzzles.start)
        if winners is not None:
            named = await people.names(sql, board.server, winners)
            return TitleLeaders(list(named.values()), announced=True) if winners else None
        if not matrix.late.any():
            return None
        first = rank_period(
            matrix.for_titles(), length, board.facts, board.missed_rule, names, top=1
        )
        shown = {entry.player for entry in board.players if entry.rank == 1}
        if not first or {entry.player for entry in first} == shown:
            return None
        return TitleLeaders([entry.name for entry in first], announced=False)

    async def _advice(self, board: Board) -> EmptyBoardAdvice:
        played, puzzles = await self.played(board.server, EVERY_PUZZLE), board.period.puzzles
        return EmptyBoardAdvice(
            before=max((puzzle for puzzle in played if puzzle < puzzles.start), default=None),
            after=min((puzzle for puzzle in played if puzzle >= puzzles.stop), default=None),
            normal_mode=any(puzzle in puzzles for puzzle in played),
            importing=board.server in await history_store.unfinished(self._db.reader),
            is_new=not played and not (await self._settings.of(board.server)).channel,
        )
