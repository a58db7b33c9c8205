"""Titles: deciding who won a week or a month, once, and changing that only for an admin."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

import numpy as np

from bot.core import day_stamps, opt_outs, sent
from bot.core.app import App
from bot.core.puzzles import EVERY_PUZZLE, ends_at, live_puzzles
from bot.core.sql import Sql
from bot.features.answers.rules import WhyUnknown
from bot.features.boards.matrix import AWAITED, MissedDayRule, PuzzleFacts, ScoreMatrix
from bot.features.boards.periods import Length, Period
from bot.features.boards.ranking import (
    Entry,
    Race,
    games_needed,
    race_of,
    rank_period,
    strategy_entries,
)
from bot.features.boards.rules import Boards
from bot.features.history import store as history_store
from bot.features.results.store import app_recaps, people
from bot.features.servers import store as servers_store
from bot.features.servers.rules import SyncState
from bot.features.strategies.rules import RIVAL
from bot.features.titles import store
from bot.features.titles.store import Holder, Place, Title

PODIUM = {Length.WEEK: 1, Length.MONTH: 3}  # the ranks that are stored
ANNOUNCED_WITHIN = 10  # days of a month's end; after that it would be old news
WAIT_FOR_WORDS = timedelta(days=6)  # so that a dead feed cannot hold a title back for good
WAIT_FOR_APP = timedelta(days=1)  # its recap of the last day comes when someone next plays


@dataclass(frozen=True)
class FinalStandings:
    """A period as its title sees it: with no late result."""

    players: Sequence[Entry]
    matrix: ScoreMatrix
    length: Length
    facts: PuzzleFacts
    missed_rule: MissedDayRule


@dataclass(frozen=True)
class TitleReport:
    """All that a title's message tells."""

    title: Title
    period: Period
    names: Mapping[int, str]
    replaced: Title | None  # by an admin's correction
    players: int
    rival: Entry | None
    race: Race


class Titles:
    """Decides titles, works them out again after a correction, and says who is to hold the role."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._boards = app.service(Boards)
        self._sync = app.service(SyncState)

    async def undecided(self, ended: Iterable[tuple[int, Period]]) -> list[tuple[int, Period]]:
        """Those of these servers' weeks and months that are recent, and have no title yet."""
        oldest = live_puzzles(self._clock()).start - ANNOUNCED_WITHIN
        decided = await store.decided_since(self._db.reader, oldest)
        return [
            (server, period)
            for server, period in dict.fromkeys(ended)
            if period.puzzles[-1] >= oldest
            and (server, period.length, period.puzzles.start) not in decided
        ]

    async def decide(self, server: int, period: Period) -> None:
        """Store a period's title, unless it has one, nobody played, or it has to wait."""
        if await store.current(self._db.reader, server, period.length, period.puzzles):
            return
        played = await self._boards.played(server, period.puzzles)
        if not played or await self._results_to_come(server, period):
            return
        if await self._regulars_to_come(server, period, played):
            return
        if await self._words_to_come(server, period, played):
            return
        missed = (await self._boards.missed_rule(server)).missed
        first, last = period.puzzles.start, period.puzzles[-1]
        title = await self._won(Title(server, period.length, first, 0, last, missed, self._clock()))
        async with self._db.write() as sql:
            if not await _is_stale(sql, title):
                await store.add(sql, title)

    async def corrected(self) -> list[Title]:
        """The titles whose period an admin has corrected since they were worked out."""
        return await store.corrected(self._db.reader)

    async def review(self, title: Title) -> None:
        """If a correction has changed a title's podium, store the new one to be announced."""
        if self._sync.behind([title.server]):
            return
        again = await self._won(replace(title, revision=title.revision + 1))
        async with self._db.write() as sql:
            if await _is_stale(sql, again):
                return
            if _order(again) != _order(title):
                await store.add(sql, again)
            else:
                await store.note_checked(sql, title, again.stamp)

    async def unannounced(self) -> list[tuple[Title, int]]:
        """The titles whose message has not gone out, each with its channel."""
        waiting = await store.unannounced(self._db.reader)
        posting = await servers_store.with_recaps(self._db.reader) if waiting else []
        channels = {server.id: server.channel for server in posting}
        return [(title, channel) for title in waiting if (channel := channels.get(title.server))]

    async def report(self, title: Title) -> TitleReport:
        sql = self._db.reader
        replaced = await store.replaced_by(sql, title)
        placed = [place.player for each in (title, replaced) if each for place in each.places]
        final = await self._standings(title)
        return TitleReport(
            title,
            period_of(title),
            await people.names(sql, title.server, placed),
            replaced,
            players=len(final.players),
            rival=next((e for e in strategy_entries(final.facts) if e.name == RIVAL), None),
            race=race_of(final.players, final.matrix, final.length, final.facts, final.missed_rule),
        )

    async def role_changes(self) -> list[tuple[Holder, bool]]:
        """Who is to lose the champion role (False), and then who is to get it (True)."""
        sql = self._db.reader
        posting = {
            server.id: server.champion_role for server in await servers_store.with_recaps(sql)
        }
        wanted = {
            Holder(server, player, role)
            for server, role in posting.items()
            if role
            for player in await store.reigning(sql, server)
            if player > 0
        }
        held = {holder for holder in await store.holders(sql) if holder.server in posting}
        return [(each, False) for each in held - wanted] + [(each, True) for each in wanted - held]

    async def last_month_sent(self, server: int) -> tuple[Title, int] | None:
        """The latest month's title and the channel of its message, if that has gone out."""
        months = await store.current(self._db.reader, server, "month", EVERY_PUZZLE)
        out = await sent.get(self._db.reader, store.message_key(months[-1])) if months else None
        return (months[-1], out.channel) if out and out.message else None

    async def note_role(self, holder: Holder, held: bool) -> bool:
        """Store that the role was given or taken. False if its holder has opted out meanwhile."""
        async with self._db.write() as sql:
            if held and await opt_outs.stopped(sql, [holder.player]):
                return False
            await (store.add_holder if held else store.drop_holder)(sql, holder)
        return True

    async def _results_to_come(self, server: int, period: Period) -> bool:
        """Whether results that were posted in time may not have been read yet."""
        sql, last = self._db.reader, period.puzzles[-1]
        if self._sync.behind([server]) or server in await history_store.unfinished(sql):
            return True
        if self._clock() >= ends_at(last, None) + WAIT_FOR_APP:
            return False
        latest = max((recap.puzzle for recap in await app_recaps.of_server(sql, server)), default=0)
        return last - 3 <= latest < last

    async def _regulars_to_come(self, server: int, period: Period, played: Sequence[int]) -> bool:
        """Whether someone who could be ranked may still be playing, somewhere on Earth."""
        live = [puzzle for puzzle in live_puzzles(self._clock()) if puzzle in period.puzzles]
        if not live:
            return False
        matrix = await self._boards.matrix(server, played)
        games = matrix.present.sum(axis=1)
        to_play = len(live) - matrix.present[:, matrix.puzzles >= live[0]].sum(axis=1)
        needed = games_needed(period.length, len({*played, *live}))
        return bool(((to_play > 0) & (games + to_play >= needed)).any())

    async def _words_to_come(self, server: int, period: Period, played: Sequence[int]) -> bool:
        """Whether a word is missing and may yet come, or the feed is just being asked again.

        One made-up grid leaves the feed's word in doubt for hours, and no title waits for that.
        """
        # This also asks the feed for any words that are missing.
        facts = await self._boards.facts_without_forecast(server, played)
        if self._clock() >= ends_at(period.puzzles[-1], None) + WAIT_FOR_WORDS:
            return False
        confirmed = {puzzle for puzzle, answer in facts.answers.items() if answer.confirmed}
        why_unknown = self._boards.why_unknown(server, set(played) - confirmed)
        return (
            why_unknown in AWAITED
            or self._boards.why_unknown(server, confirmed) is WhyUnknown.FETCHING
        )

    async def _standings(self, title: Title) -> FinalStandings:
        server, period = title.server, period_of(title)
        played = await self._boards.played(server, period.puzzles)
        gone = await store.withdrawn(self._db.reader, title)
        matrix = await self._boards.matrix(
            server, played, closed_at=title.decided_at, withdrawn=gone
        )
        matrix = matrix.for_titles()
        if not title.caps_assisted:
            matrix = replace(matrix, assisted=np.zeros_like(matrix.assisted))
        facts = await self._boards.facts_without_forecast(server, matrix.puzzles.tolist())
        missed_rule = MissedDayRule(title.missed, first_open=period.puzzles.stop)
        names = await self._boards.names(server, matrix)
        return FinalStandings(
            rank_period(matrix, period.length, facts, missed_rule, names),
            matrix,
            period.length,
            facts,
            missed_rule,
        )

    async def _won(self, title: Title) -> Title:
        """A title with its podium as the results now stand."""
        stamp = await day_stamps.latest(self._db.reader)
        final = await self._standings(title)
        places = [
            Place(entry.player, entry.rank, entry.vs_par, entry.games)
            for entry in final.players
            if entry.player and entry.rank and entry.rank <= PODIUM[Length(title.length)]
        ]
        return replace(title, places=places, stamp=stamp)


def period_of(title: Title) -> Period:
    return Period.around(title.first_puzzle, Length(title.length))


async def _is_stale(sql: Sql, title: Title) -> bool:
    """Whether its results changed, or one of its winners opted out, while it was worked out.

    The next tick works it out again.
    """
    changed = await day_stamps.changed_since(
        sql, title.server, period_of(title).puzzles, title.stamp
    )
    return changed or bool(await opt_outs.stopped(sql, (place.player for place in title.places)))


def _order(title: Title) -> set[tuple[int, int]]:
    return {(place.player, place.rank) for place in title.places}
