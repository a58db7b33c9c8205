"""Runs the real bot under traffic and faults, and holds its database against the ledger.

The seed fixes the order of the faults and the kills. Where each one lands is up to the machine.
"""

import asyncio
import csv
import io
import itertools
import random
import resource
import signal
import sqlite3
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from datetime import timedelta

from bot.core.sql import BUSY_SECONDS
from tests.e2e.club import CLOCKED, READY, Club
from tests.faults.announcements import Announcements
from tests.faults.lapses import Lapses
from tests.faults.ledger import Ledger
from tests.faults.processes import kill_at_its_draft, wordpar
from tests.faults.sheets import NOTHING, Sheets
from tests.faults.traces import traces
from tests.faults.traffic import GUESSES, Traffic
from tests.loopback import FakeFeed
from tests.loopback.feed import FAULTS
from tests.shares import TODAY

PATIENCE = 120  # seconds for anything that has to happen; only a failing run waits that long
ROUTES = (
    *["PUT /channels/*"] * 3,
    *["POST /interactions/*"] * 2,
    *("GET /channels/*", "POST /channels/*", "PATCH /channels/*", "* /webhooks/*"),
)
DOWNTIMES = (1, 20, 180, 600)  # minutes
CALM_EVERY = 4  # lives. A restart reads recent history again, which would hide older mistakes.


class Storm:
    def __init__(self, club, seed, lives):
        self.club, self.rng, self.lives = club, random.Random(seed), lives
        self.ledger = Ledger(club.db, lambda: club.now)
        self.traffic = Traffic(
            club, self.ledger, random.Random(f"traffic {seed}"), servers=3, archives=1 + lives // 10
        )
        self._noise = random.Random(f"noise {seed}")
        self._counts = Counter()
        self.announcements = Announcements(club)
        self._lapses = Lapses(club, self.traffic, self.rng, self._counts)
        self._sheets = Sheets(club, self.ledger)
        self._backup = club.db.with_name("backup.db")
        self._erased = []  # the people of whom no byte may be left
        self._start_up = 0.0  # seconds, last time
        club.quiet, club.patience = 0, 10

    @property
    def faults(self):
        """Only those that the bot really met."""
        statuses = {f"HTTP {status}": times for status, times in sorted(self.club.struck.items())}
        return self._counts + Counter(statuses | {"bad feed answers": self.club.feed.struck})

    async def run(self, progress=lambda life: None):
        self._lapses.mislead()
        await self._start()
        for group in self.traffic.groups:
            settings = {"timezone": "UTC", "channel": group.channel, "recap_time": "09:00"}
            await self._insist(group, "admin settings", "at 09:00", **settings)
        await self._lapses.correct_the_feed(PATIENCE)
        lapses = [self._lapses.withheld_text, self._lapses.closed_channel, self._lapses.removed_bot]
        self.rng.shuffle(lapses)
        troubles = [self._resumed, self._full_disk, self._lost_session, self._locked]
        self.rng.shuffle(troubles)
        deck = itertools.cycle(troubles)
        for life in range(1, self.lives + 1):
            async with self._weather():
                await self._pause(1)
                if life <= len(troubles) or life % 2:
                    await next(deck)()
                if life <= len(lapses) or life % 4 == 0:
                    await lapses[life % len(lapses)]()
            if life % CALM_EVERY == 0:
                await self._calm()
                await self.traffic.purge_in_plain_sight(self.traffic.groups[0], PATIENCE)
            async with self._weather():
                await self._pause(1)
                await self._end(signal.SIGTERM if life % 8 == 2 else signal.SIGKILL)
                if life % 3 == 0:
                    await self._cut_start_short(signal.SIGKILL if life % 4 == 0 else signal.SIGTERM)
                await self._start()
            progress(life)
        await self._calm()
        await self._cut_imports_short()
        await self._turn_of_the_month()
        await self._check_what_people_see()

    async def _turn_of_the_month(self):
        """Everything that goes out once falls due, and then a backup from before is restored."""
        club, backup = self.club, self._backup
        await self._end(signal.SIGKILL)
        first = (club.now.replace(day=28) + timedelta(days=5)).replace(day=1, hour=13, minute=0)
        club.set_time(max(club.now, first - timedelta(hours=16)))
        await self._start()
        wronged = [await self._before_the_backup(group, first) for group in self.traffic.groups]
        leavers = await self._join_to_leave()
        async with self._weather():
            await wordpar(club, "backup", backup)
            await self._pause(1)
        await self._calm()
        for group, pastes in zip(self.traffic.groups, wronged, strict=True):
            await self._after_the_backup(group, *pastes)

        said = self.announcements
        await club.add_bot(guild := self._new_server())
        said.due.add(("welcomes", guild, "👋"))
        club.set_time(first)
        for group in self.traffic.groups:
            await self.traffic.app_recap(group, None)  # a title waits for that of its last day
        for _ in range(3):  # each time just as a message goes out
            missing = said.problems()
            await self._until_none(lambda old=missing: old if said.problems() == old else [], 0.01)
            await self._end(signal.SIGKILL, downtime=20)
            await self._start()
        await self._until_none(said.problems)

        await self._end(signal.SIGKILL, downtime=20)
        await self._restore()
        await self._erase_among_copies(*leavers)

    async def _restore(self):
        report = await wordpar(self.club, "restore", self._backup)
        assert not self.ledger.go_back() or "results from /submit" in report, report
        self._counts["restores"] += 1
        await self._start()
        await self._calm()

    async def _join_to_leave(self):
        """Two pastes by newcomers, who will be in the backup and in the file that it replaces."""
        group = self.traffic.groups[0]
        people = [self.club.add_user(name, group.channel.guild) for name in ("Zebedee", "Quentin")]
        return [await self.traffic.paste_for(group, who, self.traffic.today, 5) for who in people]

    async def _erase_among_copies(self, forgotten, erased):
        """Killed commands leave drafts, and the bot is killed as it erases two people."""
        club, group = self.club, self.traffic.groups[0]
        await self._end(signal.SIGKILL, downtime=1)
        if await kill_at_its_draft(club, "restore", self._backup):
            self._counts["restores killed"] += 1
        self.ledger.go_back()
        await self._start()
        await self._calm()
        if await kill_at_its_draft(club, "backup", club.db.with_name("second.db")):
            self._counts["backups killed"] += 1
        club.db.with_name("second.db").unlink(missing_ok=True)
        holding = traces(club.db.parent, [forgotten.author, erased.author])
        assert sum(".replaced-" in found for found in holding) >= 2, holding

        club.remove_member(erased.author, group.channel.guild)
        asked = await self._insist(group, "admin erase", "for good", player=erased.author)
        await self._kill_as_it_erases(erased, club.click(club.admin, asked.messages[0], "Erase"))
        asked = await self._insist(group, "privacy forget", "for good", forgotten.author)
        press = club.click(forgotten.author, asked.messages[0], "Delete my data")
        await self._kill_as_it_erases(forgotten, press)
        await self._insist(group, "admin import", "Importing")
        await self._calm()
        await self._end(signal.SIGKILL, downtime=1)
        await self._restore()

    async def _kill_as_it_erases(self, paste, press):
        """Just as the rows have gone, and the files are being rewritten."""
        theirs = f"SELECT message FROM results WHERE player = {paste.author.id}"
        self.ledger.said[paste] = []
        self._erased.append(paste.author)
        pressing = asyncio.create_task(press)
        await self._until_none(
            lambda: [f"not erased: {r}" for r in self.ledger.query(theirs)], 0.002
        )
        await self._pause(0.1)
        await self._end(signal.SIGKILL, downtime=1)
        await pressing
        self._counts["erasures killed"] += 1
        await self._start()
        await self._calm()

    async def _cut_imports_short(self):
        """One sheet goes in whole, some meet a full disk, and the bot is killed during others."""
        club, sheets = self.club, self._sheets
        began = time.monotonic()
        await sheets.bring_in()
        seconds = time.monotonic() - began
        assert sheets.counting(0) != NOTHING
        for room in (1, 2, 3, 4):  # MiB, so that the disk fills at different points of the import
            with closing(sqlite3.connect(club.db, timeout=PATIENCE)) as db:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            with self._room_for(room * 2**20):
                await sheets.bring_in()
            self._counts["full disk in a file import"] += sheets.allowed[-1] == {NOTHING}
        for _ in range(1 + min(self.lives // 10, 10)):
            number = len(sheets.allowed)
            importing = asyncio.create_task(sheets.bring_in())
            deadline = time.monotonic() + seconds * self.rng.uniform(0.3, 1)
            while time.monotonic() < deadline:
                if sheets.counting(number):
                    break
                await asyncio.sleep(0.01)
            await self._end(signal.SIGKILL, downtime=1)
            await importing
            self._counts["file imports killed"] += 1
            await self._start()

    async def _before_the_backup(self, group, first):
        """Three newcomers: one to be removed, one to be forgotten, and one to be reminded."""
        club, guild, puzzle = self.club, group.channel.guild, self.traffic.today
        cheat, leaver, sleeper = (club.add_user(f"{name}{guild}", guild) for name in "cls")
        pastes = [await self.traffic.paste_for(group, who, puzzle, 2) for who in (cheat, leaver)]
        await self._insist(group, "remind", "08:00", sleeper, time="08:00")
        self.announcements.due |= {
            ("daily recaps", guild, f"Wordle {puzzle:,} recap"),
            ("titles", guild, f"## {first - timedelta(days=1):%B %Y} is over"),
            ("reminders", club.dm(sleeper).id, f"⏰ Wordle {puzzle + 1:,}"),
        }
        return pastes

    async def _after_the_backup(self, group, cheats, leavers):
        [row] = self.ledger.said[cheats]
        await self._insist(
            group, "admin remove", "Removed", player=cheats.author, puzzle=row.puzzle
        )
        self.ledger.removed.add(row[:3])
        asked = await self._insist(group, "privacy forget", "for good", leavers.author)
        await self.club.click(leavers.author, asked.messages[0], "Delete my data")
        self.ledger.said[leavers] = []
        self._erased.append(leavers.author)

    def _new_server(self):
        guild = self.club.add_guild(bot=False)
        self.club.add_channel("general", guild)
        return guild

    # The process

    async def _start(self):
        began = time.monotonic()
        await self.club.start()
        self._start_up, self.traffic.bot_is_up = time.monotonic() - began, True

    async def _cut_start_short(self, how):
        command = [sys.executable, str(CLOCKED), str(self.club.db.with_name("clock"))]
        self.club.process = await self.club.spawn(command, env=self.club.env)
        await self._pause(self._start_up)
        await self._end(how)

    async def _end(self, how, downtime=None):
        process, self.traffic.bot_is_up = self.club.process, False
        assert process.running, f"the bot ended by itself:\n{process.log()}"
        code, log = await process.stop(how, PATIENCE), process.log()
        self._counts[how.name + ("" if READY in log else " during start-up")] += 1
        assert "Traceback" not in log, log
        if how == signal.SIGTERM:
            # While Python is still importing, nothing is open and the signal's default is right.
            assert code == 0 or (code == -how and not log), f"exit code {code}:\n{log}"
        self._audit()
        await self.traffic.finish()
        self.club.let_pass(minutes=downtime or self.rng.choice(DOWNTIMES))

    # Faults

    @asynccontextmanager
    async def _weather(self):
        """Traffic, and a drizzle of failed requests."""
        tasks = [asyncio.create_task(work) for work in (self.traffic.run(), self._drizzle())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
                with suppress(asyncio.CancelledError):
                    await task

    async def _drizzle(self):
        rng, club = self._noise, self.club
        for step in itertools.count():
            if step % 30 == 0:  # or faults of rare routes would pile up
                club.recover()
                club.feed.recover()
                club.feed.fail(rng.choice([*FAULTS, 403, 429, 500]), times=rng.randrange(3))
            club.fail(rng.choice(ROUTES), rng.choice([403, 429, 500, 503]), retry_after=0.1)
            await asyncio.sleep(0.1)

    async def _resumed(self):
        async with self.club.outage(resume=True):
            await self._pause(1)
        self._counts["gateway drops, resumed"] += 1

    async def _lost_session(self):
        async with self.club.outage(resume=False):
            await self._pause(1)
        self._counts["gateway drops, session lost"] += 1

    async def _locked(self):
        with closing(
            sqlite3.connect(self.club.db, timeout=PATIENCE, check_same_thread=False)
        ) as other:
            await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
            await asyncio.sleep(BUSY_SECONDS + 0.5)
            self._audit()
        self._counts["locked database"] += 1

    async def _full_disk(self):
        """No file of the bot's may grow past a point a little beyond the end of SQLite's log."""
        room = self.club.db.with_name("wordpar.db-wal").stat().st_size + self.rng.randrange(20_000)
        with self._room_for(min(room, 2**20)):  # a long log is reused
            await asyncio.sleep(1.5)
            self._audit()
        self._counts["full disk"] += 1

    @contextmanager
    def _room_for(self, size):
        pid, kind = self.club.process.handle.pid, resource.RLIMIT_FSIZE
        usual = resource.prlimit(pid, kind)
        resource.prlimit(pid, kind, (size, usual[1]))
        yield
        resource.prlimit(pid, kind, usual)

    async def _pause(self, most):
        await asyncio.sleep(self.rng.random() * most)

    # Checks

    def _audit(self):
        problems = self.ledger.broken_promises() + self.announcements.repeated()
        problems += self.traffic.challenges.broken_promises()
        assert not problems, _listed(problems)

    async def _calm(self):
        self.club.recover()
        self.club.feed.recover()
        await self.traffic.finish()
        await self._until_none(self._differences)

    def _differences(self):
        # An import that Discord forbids stops, and says so.
        forbidden = {call.route for call in self.club.calls if call.status == 403}
        for channel in list(self.ledger.imported):
            if any(route.startswith(f"GET /channels/{channel.id}") for route in forbidden):
                self.ledger.imported.remove(channel)
        left = traces(self.club.db.parent, self._erased, but=[self._backup])
        return self.ledger.differences() + self._stale_replies() + left

    async def _until_none(self, find_problems, pause=0.2):
        deadline = time.monotonic() + PATIENCE
        while problems := find_problems():
            assert time.monotonic() < deadline, _listed(problems)
            await asyncio.sleep(pause)

    async def _insist(self, group, name, expected, user=None, **options):
        """A command, by default an admin's, typed again if a busy machine lets it time out."""
        for _ in range(4):
            reply = await self.club.slash(user or self.club.admin, name, group.channel, **options)
            if reply.messages and expected in reply.text:
                return reply
        raise AssertionError(f"/{name} was not answered with {expected!r}")

    async def _check_what_people_see(self):
        await self._end(signal.SIGTERM)  # which also ends the pause that follows a refused recap
        self.club.set_time(self.club.now.replace(hour=23, minute=59, second=59))
        await self._start()
        for group in self.traffic.groups:
            file = (await self._insist(group, "admin export", "Every result")).files[0]
            counted = sorted(
                (int(row["puzzle"]), int(row["user_id"]), int(row["guesses"].replace("X", "7")))
                for row in csv.DictReader(io.StringIO(file.data.decode("utf-8-sig")))
            )
            assert counted == self.ledger.standing(group.channel.guild)
        await self._until_none(self._wrong_words)
        await self._until_none(self.traffic.challenges.outdated)
        await self._forward(self.traffic.groups[0])
        await self._share_twice(self.traffic.groups[0])
        await self._end(signal.SIGTERM)
        assert not self.announcements.problems()
        self.traffic.counts.update(kind for kind, _, _ in self.announcements.sent())
        assert self.ledger.query("PRAGMA integrity_check") == [("ok",)]
        assert not self._sheets.problems(), _listed(self._sheets.problems())

    async def _forward(self, group):
        """In calm weather, since a reply that Discord refuses is not sent again."""
        club, (player, other) = self.club, group.players[:2]
        pasted = await self.traffic.paste_for(group, player, self.traffic.today, 3)
        forward = await club.forward(other, pasted, group.channel)
        await club.wait_for(
            lambda: (
                "❓" in forward.reactions  # if they have been told this month already
                or any(
                    reply.reference is forward and "forwarded" in reply.text
                    for reply in club.said(group.channel)
                )
            ),
            PATIENCE,
        )

    async def _share_twice(self, group):
        """Twice at once, and once more after a kill."""
        player = group.players[0]
        [stats] = (await self._insist(group, "stats", player.name, player)).messages
        presses = await asyncio.gather(*(self.club.click(player, stats, "Share") for _ in "12"))
        await self._end(signal.SIGKILL, downtime=1)
        await self._start()
        presses.append(await self.club.click(player, stats, "Share"))
        assert sorted(press.ephemeral for press in presses) == [False, True, True]

    def _wrong_words(self):
        stored = set(self.ledger.query("SELECT puzzle, word FROM answers"))
        return [f"a wrong word is stored: {row}" for row in stored - self.club.feed.answers.items()]

    def _stale_replies(self):
        return [
            f"a mended paste keeps its reply: {reply.reference.id}"
            for group in self.traffic.groups
            for reply in self.club.said(group.channel)
            if reply.text.startswith("Not counted") and self.ledger.said.get(reply.reference)
        ]


@asynccontextmanager
async def open_storm(folder, seed, lives):
    words = dict(zip(range(TODAY - 30, TODAY + 60 + lives), itertools.cycle(GUESSES)))
    async with FakeFeed(words) as feed, Club(folder, feed) as club:
        yield Storm(club, seed, lives)


def _listed(problems):
    return "\n".join([f"{len(problems)} problems:", *problems[:10]])
