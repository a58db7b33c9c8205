"""Runs the real bot under traffic and faults, and holds its database against the ledger.

The seed fixes the order of the faults and the kills. Where each one lands is up to the machine.
"""

import asyncio
import csv
import io
import itertools
import os
import random
import resource
import signal
import sqlite3
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager, closing, suppress
from datetime import timedelta

from bot.core.sql import BUSY_SECONDS
from tests.e2e.club import CLOCKED, COMMAND, READY, Club
from tests.faults.announcements import Announcements
from tests.faults.lapses import Lapses
from tests.faults.ledger import Ledger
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
        self.ledger = Ledger(club.db)
        self.traffic = Traffic(
            club, self.ledger, random.Random(f"traffic {seed}"), servers=3, archives=1 + lives // 10
        )
        self._noise = random.Random(f"noise {seed}")
        self._counts = Counter()
        self.announcements = Announcements(club)
        self._lapses = Lapses(club, self.traffic, self.rng, self._counts)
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
            async with self._weather():
                await self._pause(1)
                await self._end(signal.SIGTERM if life % 8 == 2 else signal.SIGKILL)
                if life % 3 == 0:
                    await self._cut_start_short(signal.SIGKILL if life % 4 == 0 else signal.SIGTERM)
                await self._start()
            progress(life)
        await self._calm()
        await self._turn_of_the_month()
        await self._check_what_people_see()

    async def _turn_of_the_month(self):
        """Everything that goes out once falls due, and then a backup from before is restored."""
        club, backup = self.club, self.club.db.with_name("backup.db")
        await self._end(signal.SIGKILL)
        first = (club.now.replace(day=28) + timedelta(days=5)).replace(day=1, hour=13, minute=0)
        club.set_time(max(club.now, first - timedelta(hours=16)))
        await self._start()
        wronged = [await self._before_the_backup(group, first) for group in self.traffic.groups]
        async with self._weather():
            await self._wordpar("backup", backup)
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
        report = await self._wordpar("restore", backup)
        assert not self.ledger.go_back() or "results from /submit" in report, report
        self._counts["restores"] += 1
        await self._start()
        await self._calm()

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

    def _new_server(self):
        guild = self.club.add_guild(bot=False)
        self.club.add_channel("general", guild)
        return guild

    # The process

    async def _start(self):
        began = time.monotonic()
        await self.club.start()
        self._start_up, self.traffic.bot_is_up = time.monotonic() - began, True

    async def _wordpar(self, *arguments):
        done = await asyncio.create_subprocess_exec(
            *COMMAND, *arguments, env=os.environ | self.club.env, stdout=asyncio.subprocess.PIPE
        )
        output, _ = await done.communicate()
        assert done.returncode == 0
        return output.decode()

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
        pid, kind = self.club.process.handle.pid, resource.RLIMIT_FSIZE
        room = self.club.db.with_name("wordpar.db-wal").stat().st_size + self.rng.randrange(20_000)
        usual = resource.prlimit(pid, kind)
        resource.prlimit(pid, kind, (min(room, 2**20), usual[1]))  # a long log is reused
        await asyncio.sleep(1.5)
        self._audit()
        resource.prlimit(pid, kind, usual)
        self._counts["full disk"] += 1

    async def _pause(self, most):
        await asyncio.sleep(self.rng.random() * most)

    # Checks

    def _audit(self):
        problems = self.ledger.broken_promises() + self.announcements.repeated()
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
        return self.ledger.differences() + self._stale_replies()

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
        await self._forward(self.traffic.groups[0])
        await self._share_twice(self.traffic.groups[0])
        await self._end(signal.SIGTERM)
        assert not self.announcements.problems()
        self.traffic.counts.update(kind for kind, _, _ in self.announcements.sent())
        assert self.ledger.query("PRAGMA integrity_check") == [("ok",)]

    async def _forward(self, group):
        """In calm weather, since a reply that Discord refuses is not sent again."""
        club, (player, other) = self.club, group.players[:2]
        pasted = await self.traffic.paste_for(group, player, self.traffic.today, 3)
        forward = await club.forward(other, pasted, group.channel)
        await club.wait_for(
            lambda: any(
                reply.reference is forward and "forwarded" in reply.text
                for reply in club.said(group.channel)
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
