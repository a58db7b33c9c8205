"""The daily recap: when one is due, and what is in it."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from bot.core import day_stamps
from bot.core.app import App
from bot.core.models import Server
from bot.core.puzzles import live_puzzles, puzzle_on
from bot.core.sql import Sql
from bot.features.boards.matrix import SOON, MissedDayRule, PuzzleFacts, ScoreMatrix
from bot.features.boards.periods import Length, Period
from bot.features.boards.ranking import Entry, rank_period
from bot.features.boards.rules import Board, Boards
from bot.features.recaps import store
from bot.features.recaps.highlights import Notable, notable_things
from bot.features.results.store import people, standings
from bot.features.servers import store as servers_store
from bot.features.titles import store as titles_store
from bot.features.titles.rules import ANNOUNCED_WITHIN, Titles

TOP = 3  # ranks of the month

MADE_UP_WITHIN = timedelta(hours=12)  # for a recap that downtime pushed past midnight


@dataclass(frozen=True)
class Mover:
    """One of the month's top three."""

    entry: Entry
    climbed: int | None  # places since the day before, or None if they were not ranked then


@dataclass(frozen=True)
class Week:
    """A week that has just ended, and who won it."""

    period: Period
    winners: Sequence[str] | None = None  # None while its title has to wait
    vs_par: float = 0
    corrected: bool = False


@dataclass(frozen=True)
class Recap:
    """All that a daily recap tells."""

    board: Board
    stamp: int  # the latest, from before its days were read
    notable: Sequence[Notable] = ()
    top: Sequence[Mover] = ()  # of the month up to that day, with no late result
    week: Week | None = None
    words_coming: bool = False  # then it is to be drawn again
    grids: Mapping[int, Sequence[str]] = field(default_factory=dict)  # by player
    # In a server that gets the Wordle app's own recap: the players whom that has.
    in_the_app: Collection[int] | None = None


@dataclass(frozen=True)
class DueRecap:
    """A recap to post or, if it is out, to draw again."""

    server: int
    puzzle: int
    channel: int
    is_out: bool = False


class Recaps:
    """Says which recaps are due or outdated, and works out what is in one."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._boards, self._titles = app.service(Boards), app.service(Titles)
        self._outdated: dict[tuple[int, int], int] = {}  # by server and puzzle, the channel
        self._looked_until = 0  # the stamp up to which `_outdated` has taken in the changes

    async def due(self) -> list[DueRecap]:
        now, sql = self._clock(), self._db.reader
        out = await store.sent_since(sql, live_puzzles(now).start - 3)
        new = [
            DueRecap(server.id, puzzle, server.channel)
            for server, puzzle in await puzzles_due(sql, now)
            if server.channel and (server.id, puzzle) not in out
            if await self._boards.played(server.id, range(puzzle, puzzle + 1))
        ]
        latest = await day_stamps.latest(sql)
        self._outdated |= await store.outdated(self._db.scanner, self._looked_until)
        self._looked_until = latest
        again = self._outdated.items()
        return new + [DueRecap(*recap, channel, is_out=True) for recap, channel in again]

    async def ended_periods(self) -> list[tuple[int, Period]]:
        """Each server's month that has just ended, and any week that a recent recap names."""
        sql, now = self._db.reader, self._clock()
        weekly = await store.naming_a_week(sql, live_puzzles(now).start - ANNOUNCED_WITHIN)
        ended = [(server, Period.ended_by(puzzle, Length.WEEK)) for server, puzzle in weekly]
        for server, puzzle in await puzzles_due(sql, now):
            ended.append((server.id, Period.ended_by(puzzle, Length.MONTH)))
        return ended

    async def prepare(self, due: DueRecap) -> Recap:
        """Work out a recap that is about to be sent, deciding the title of any week it names."""
        boards, server, puzzle = self._boards, due.server, due.puzzle
        if week := await self._week_to_name(server, puzzle):
            await self._titles.decide(server, week)
        if not due.is_out:
            async with self._db.write() as sql:
                first = week.puzzles.start if week else puzzle
                await store.add(sql, server, range(first, puzzle + 1))
        stamp = await day_stamps.latest(self._db.reader)
        day = await boards.board(server, Period.around(puzzle, Length.DAY))
        history = await boards.matrix(server, await boards.played(server, range(puzzle + 1)))
        names = await boards.names(server, history)
        month = history.for_titles().during(Period.around(puzzle, Length.MONTH).puzzles)
        facts = await boards.facts_without_forecast(server, month.puzzles.tolist())
        wordless = set(month.puzzles.tolist()) - facts.answers.keys()
        grids = await standings.grids(self._db.reader, server, puzzle)
        return Recap(
            day,
            stamp,
            await asyncio.to_thread(notable_things, history, grids, names)
            if puzzle in history.puzzles
            else [],
            await asyncio.to_thread(_top, month, puzzle, facts, day.missed_rule, names),
            await self._week(server, week) if week else None,
            words_coming=day.why_unknown in SOON
            or await boards.why_wordless(server, wordless) in SOON,
            grids=grids,
            in_the_app=await store.players_in_the_app(self._db.reader, server, puzzle),
        )

    async def note_sent(self, due: DueRecap, recap: Recap) -> None:
        """Store what a recap showed. One whose words are on their way stays outdated."""
        await self._boards.note_shown(recap.board)
        if recap.words_coming:
            self._outdated.setdefault((due.server, due.puzzle), due.channel)
        else:
            await self._note_drawn(due, recap.stamp)

    async def leave_as_it_is(self, due: DueRecap) -> None:
        """Give up on an outdated recap that cannot be edited."""
        await self._note_drawn(due, await day_stamps.latest(self._db.reader))

    async def _note_drawn(self, due: DueRecap, stamp: int) -> None:
        async with self._db.write() as sql:
            await store.note_drawn(sql, due.server, due.puzzle, stamp)
        self._outdated.pop((due.server, due.puzzle), None)

    async def _week_to_name(self, server: int, puzzle: int) -> Period | None:
        """A week whose last day nobody played has its winner named in the next recap."""
        previous = await store.previous(self._db.reader, server, puzzle)
        named_until = puzzle - 1 if previous is None else previous
        week = Period.ended_by(puzzle, Length.WEEK)
        return week if week.puzzles[-1] > named_until else None

    async def _week(self, server: int, week: Period) -> Week | None:
        sql = self._db.reader
        for title in await titles_store.current(sql, server, week.length, week.puzzles):
            names = await people.names(sql, server, (place.player for place in title.places))
            vs_par = title.places[0].vs_par if title.places else 0
            return Week(week, list(names.values()), vs_par, corrected=title.revision > 0)
        return Week(week) if await self._boards.played(server, week.puzzles) else None


async def puzzles_due(sql: Sql, now: datetime) -> list[tuple[Server, int]]:
    """Each server whose recap should be out by now, with its puzzle."""
    posting = await servers_store.with_recaps(sql)
    set_up = await store.set_up_since(sql, now - timedelta(days=2))
    due = ((server, puzzle_due(server, now, set_up.get(server.id))) for server in posting)
    return [(server, puzzle) for server, puzzle in due if puzzle is not None]


def puzzle_due(server: Server, now: datetime, set_up_at: datetime | None = None) -> int | None:
    """The puzzle whose recap should be out by now. It is never one that the server is playing."""
    if server.recap_time is None:
        return None
    zone = server.zone or UTC
    day = now.astimezone(zone).date()
    # In UTC, so that a time which a clock change skips or repeats is still one moment.
    planned = datetime.combine(day, server.recap_time, zone).astimezone(UTC)
    if planned > now:
        day -= timedelta(days=1)
        planned = datetime.combine(day, server.recap_time, zone).astimezone(UTC)
        if now - planned > MADE_UP_WITHIN or planned < (server.changed_at or planned):
            return None
    if set_up_at and planned < set_up_at:
        return None  # it would tell of a half-read history, and crowd the first board
    return puzzle_on(day) - 1 if server.zone else live_puzzles(planned).start - 1


def _top(
    month: ScoreMatrix,
    puzzle: int,
    facts: PuzzleFacts,
    missed_rule: MissedDayRule,
    names: Mapping[int, str],
) -> list[Mover]:
    before = rank_period(month.during(range(puzzle)), Length.MONTH, facts, missed_rule, names)
    ranks = {entry.player: entry.rank for entry in before}
    movers = []
    for entry in rank_period(month, Length.MONTH, facts, missed_rule, names, TOP):
        earlier = ranks.get(entry.player) if before else entry.rank  # nobody moves on the first day
        movers.append(Mover(entry, earlier - entry.rank if earlier and entry.rank else None))
    return movers
