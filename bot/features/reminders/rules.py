"""The daily reminder that a player can ask for, and when it is sent, skipped or ended."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from bot.core import opt_outs, sent
from bot.core.app import App
from bot.core.errors import OptedOutError, RequestError
from bot.core.puzzles import day_of, puzzle_at
from bot.core.sql import Sql
from bot.features.reminders import store
from bot.features.reminders.store import Ending, Reminder
from bot.features.servers.rules import ServerSettings
from bot.reading.times import parse_time, parse_zone

SILENT_DAYS = 7  # in a row without a result, after which reminders end
UTC_ZONE = ZoneInfo("UTC")


@dataclass(frozen=True)
class DueReminder:
    """One day's reminder, which is to go out now."""

    reminder: Reminder
    puzzle: int
    last: bool  # unless they play today


class Reminders:
    """Starts and stops reminders, and decides which are to go out."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._settings = app.service(ServerSettings)

    async def change(
        self, player: int, server: int | None, typed_time: str | None, typed_zone: str | None
    ) -> Reminder | None:
        """Change what is given, and return the reminder as it then is. A DM has no `server`."""
        if typed_time is None and typed_zone is None:
            return await store.get(self._db.reader, player)
        if typed_time is not None and parse_time(typed_time) is None:
            return await self.stop(player)
        async with self._db.write() as sql:
            old = await store.get(sql, player)
            running_at = old.time if old and not old.ended else None
            if (at := running_at if typed_time is None else parse_time(typed_time)) is None:
                raise RequestError("Give a `time` too, such as `/remind time:20:00`.")
            if not (server := server or (old.server if old else None)):
                raise RequestError("Use `/remind` in the server where you post your Wordle.")
            if typed_zone is None and old and old.zone is not UTC_ZONE:
                zone: ZoneInfo | None = old.zone
            else:
                zone = None if typed_zone is None else parse_zone(typed_zone)
            zone = zone or (await self._settings.of(server, sql)).zone or UTC_ZONE
            return await self._start(sql, player, server, at, zone, old.dm_channel if old else None)

    async def stop(self, player: int) -> Reminder | None:
        async with self._db.write() as sql:
            if reminder := await store.get(sql, player):
                await store.save(sql, reminder := replace(reminder, ended=Ending.OFF))
        return reminder

    async def due(self) -> list[Reminder]:
        return await store.due(self._db.reader, self._clock())

    async def to_send(self, reminder: Reminder) -> DueReminder | None:
        """What to send for a reminder that is due. If nothing, it moves on to its next day."""
        now = self._clock()
        today = puzzle_at(now, reminder.zone)
        if now < _due_at(today, reminder.time, reminder.zone):  # the bot was down past midnight
            await self._update(reminder, due_at=_due_at(today, reminder.time, reminder.zone))
            return None
        played = await store.puzzles_played(self._db.reader, reminder.player, today - SILENT_DAYS)
        silent_from = max([today - SILENT_DAYS, reminder.first_puzzle, *(p + 1 for p in played)])
        if today - silent_from >= SILENT_DAYS:
            await self._update(reminder, ended=Ending.SILENCE)
        elif today in played:
            await self._update(reminder, due_at=_due_at(today + 1, reminder.time, reminder.zone))
        else:
            return DueReminder(reminder, today, last=today - silent_from == SILENT_DAYS - 1)
        return None

    async def is_wanted(self, due: DueReminder) -> bool:
        """False if the player has changed or stopped the reminder since it fell due."""
        return _is_unchanged(await store.get(self._db.reader, due.reminder.player), due.reminder)

    async def note_channel(self, due: DueReminder, dm_channel: int | None) -> None:
        """Keep the id of the player's DM channel or, with None, drop one that is of no use."""
        await self._update(due.reminder, dm_channel=dm_channel)

    async def note_sent(self, due: DueReminder) -> None:
        reminder = due.reminder
        await self._update(reminder, due_at=_due_at(due.puzzle + 1, reminder.time, reminder.zone))

    async def note_closed(self, due: DueReminder) -> None:
        """End a reminder whose player's DMs are closed. If restarted, it may go out that day."""
        await self._update(due.reminder, ended=Ending.CLOSED)
        async with self._db.write() as sql:
            await sent.forget(sql, store.message_key(due.reminder.player, due.puzzle))

    async def _start(
        self, sql: Sql, player: int, server: int, at: time, zone: ZoneInfo, dm_channel: int | None
    ) -> Reminder:
        if await opt_outs.stopped(sql, [player]):
            raise OptedOutError(
                "You asked Wordpar to forget you, so it cannot tell whether you have played. "
                "Use `/privacy rejoin` first."
            )
        now = self._clock()
        first = puzzle_at(now, zone)
        while _due_at(first, at, zone) < now or await _reminded_since(sql, player, first):
            first += 1
        due_at = _due_at(first, at, zone)
        reminder = Reminder(player, server, at, zone, first, due_at, dm_channel=dm_channel)
        await store.save(sql, reminder)
        return reminder

    async def _update(self, seen: Reminder, **changes: Any) -> None:
        """Change a reminder, unless its player has changed, stopped or erased it since."""
        async with self._db.write() as sql:
            stored = await store.get(sql, seen.player)
            if stored and _is_unchanged(stored, seen):
                await store.save(sql, replace(stored, **changes))


def _due_at(puzzle: int, at: time, zone: ZoneInfo) -> datetime:
    """In UTC, where a time that summer time skips or repeats compares like any other."""
    return datetime.combine(day_of(puzzle), at, zone).astimezone(UTC)


def _is_unchanged(stored: Reminder | None, seen: Reminder) -> bool:
    return stored is not None and not stored.ended and stored.due_at == seen.due_at


async def _reminded_since(sql: Sql, player: int, puzzle: int) -> bool:
    """Whether a reminder may have gone out for this puzzle, or for a later one."""
    return bool(await sent.after(sql, store.message_key(player, puzzle - 1)))
