"""The daily recap: when one is due, and what is in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import Enum, auto

import numpy as np

from bot.core.app import App
from bot.core.models import Server
from bot.core.puzzles import live_puzzles, puzzle_on
from bot.core.sql import Sql
from bot.features.boards.matrix import SOON, Flags, MissedDayRule, PuzzleFacts, ScoreMatrix
from bot.features.boards.periods import Length, Period
from bot.features.boards.ranking import Entry, rank_period
from bot.features.boards.rules import Board, Boards
from bot.features.recaps import store
from bot.features.recaps.store import PostedRecap
from bot.features.results.store import people
from bot.features.servers import store as servers_store
from bot.features.titles import store as titles_store
from bot.features.titles.rules import ANNOUNCED_WITHIN
from solver.feedback import FAILURE

MOST_NOTABLE = 2  # in a recap
GAMES_FOR_A_BEST = 10  # before that, a personal best comes every few days
STREAKS = (10, 30, 365)  # that are worth a line, beside every fiftieth day

TOP = 3  # ranks of the month

MADE_UP_WITHIN = timedelta(hours=12)  # for a recap that downtime pushed past midnight


class NotableKind(Enum):
    ACE = auto()
    BEST = auto()
    STREAK = auto()
    BEAT_RIVAL = auto()


@dataclass(frozen=True)
class Notable:
    kind: NotableKind
    names: Sequence[str]
    figure: int = 0  # the best score, or the days of the streak


def notable_things(
    history: ScoreMatrix, facts: PuzzleFacts, names: Mapping[int, str]
) -> list[Notable]:
    """The rarest few, on the last day of `history`."""
    today, earlier = history.scores[:, -1], history.scores[:, :-1]
    fair = history.fair_wins()[:, -1]
    aces, others = fair & (today == 1), fair & (today > 1)

    former_best = np.where(earlier > 0, earlier, FAILURE).min(axis=1, initial=FAILURE)
    bests = others & (today < former_best) & ((earlier > 0).sum(axis=1) >= GAMES_FOR_A_BEST)
    best = int(today[bests].min(initial=FAILURE))

    streaks, _ = history.streaks()
    milestones = (streaks > 0) & (np.isin(streaks, STREAKS) | (streaks % 50 == 0))
    streak = int(streaks[milestones].max(initial=0))

    def named(who: Flags) -> list[str]:
        return sorted((names[p] for p in history.players[who].tolist()), key=str.casefold)

    rival = facts.rival(int(history.puzzles[-1])) or 0
    found = [
        Notable(NotableKind.ACE, named(aces)),
        Notable(NotableKind.BEST, named(bests & (today == best)), best),
        Notable(NotableKind.STREAK, named(milestones & (streaks == streak)), streak),
        Notable(NotableKind.BEAT_RIVAL, named(others & (today < rival))),
    ]
    return [thing for thing in found if thing.names][:MOST_NOTABLE]


@dataclass(frozen=True)
class Mover:
    """One of the month's top three."""

    entry: Entry
    climbed: int | None  # places since the day before, or None if they were not ranked then


@dataclass(frozen=True)
class Week:
    """One that has just ended."""

    period: Period
    winners: Sequence[str] | None = None  # None while its title has to wait
    vs_par: float = 0
    corrected: bool = False


@dataclass(frozen=True)
class Recap:
    board: Board
    notable: Sequence[Notable] = ()
    top: Sequence[Mover] = ()  # of the month up to that day, with no late result
    week: Week | None = None
    words_coming: bool = False  # then it is to be drawn again


@dataclass(frozen=True)
class DueRecap:
    """A recap to post or, if it has a message, to draw again."""

    recap: PostedRecap
    tried: bool  # whether an earlier attempt may have gone out


class Recaps:
    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._boards = app.service(Boards)

    async def due(self) -> list[DueRecap]:
        now, sql = self._clock(), self._db.reader
        posted = await store.since(sql, live_puzzles(now).start - 3)
        found = []
        for server, puzzle in await puzzles_due(sql, now):
            earlier = posted.get((server.id, puzzle))
            if server.channel is None or (earlier and earlier.message):
                continue
            if await self._boards.played(server.id, range(puzzle, puzzle + 1)):
                changes = earlier.changes if earlier else 0
                recap = PostedRecap(server.id, puzzle, server.channel, None, changes)
                found.append(DueRecap(recap, tried=earlier is not None))
        return found + [DueRecap(recap, tried=True) for recap in await store.changed(sql)]

    async def ended_periods(self) -> list[tuple[int, Period]]:
        """Each server's month that has just ended, and any week that a recent recap names."""
        sql, now = self._db.reader, self._clock()
        weekly = await store.naming_a_week(sql, live_puzzles(now).start - ANNOUNCED_WITHIN)
        ended = [(server, Period.ended_by(puzzle, Length.WEEK)) for server, puzzle in weekly]
        for server, puzzle in await puzzles_due(sql, now):
            ended.append((server.id, Period.ended_by(puzzle, Length.MONTH)))
        return ended

    async def draw(self, posted: PostedRecap) -> Recap:
        boards, server, puzzle = self._boards, posted.server, posted.puzzle
        day = await boards.board(server, Period.around(puzzle, Length.DAY))
        history = await boards.matrix(server, await boards.played(server, range(puzzle + 1)))
        names = await boards.names(server, history)
        month = history.for_titles().during(Period.around(puzzle, Length.MONTH).puzzles)
        facts = await boards.facts_without_forecast(server, month.puzzles.tolist())
        wordless = set(month.puzzles.tolist()) - facts.answers.keys()
        week = await self.week_to_name(posted)
        return Recap(
            day,
            notable_things(history, day.facts, names) if puzzle in history.puzzles else [],
            _top(month, puzzle, facts, day.missed_rule, names),
            await self._week(server, week) if week else None,
            words_coming=day.why_unknown in SOON
            or await boards.why_wordless(server, wordless) in SOON,
        )

    async def note(self, posted: PostedRecap, shown: Recap | None = None) -> None:
        """Store that a recap is about to go out or, with `shown`, that it has."""
        if shown:
            await self._boards.note_shown(shown.board)
        if shown and shown.words_coming:  # leave one change undrawn, so that it stays due
            posted = replace(posted, changes=posted.changes - 1)
        week = await self.week_to_name(posted)
        first = week.puzzles.start if week else posted.puzzle
        async with self._db.write() as sql:
            await store.save(sql, posted, first)

    async def week_to_name(self, posted: PostedRecap) -> Period | None:
        """A week whose last day nobody played has its winner named in the next recap."""
        previous = await store.previous(self._db.reader, posted.server, posted.puzzle)
        named_until = posted.puzzle - 1 if previous is None else previous
        week = Period.ended_by(posted.puzzle, Length.WEEK)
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
