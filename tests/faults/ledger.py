"""A simple model of what the database has to hold, kept without any of the bot's code."""

import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
SETTLES_AFTER = timedelta(hours=24)


class Row(NamedTuple):
    server: int
    puzzle: int
    player: int
    message: int
    score: int
    gridless: bool


@dataclass
class Game:
    """Every list of words that a game may hold. There are several after an unanswered command."""

    confirmed_at: datetime
    possible: set[tuple[str, ...]] = field(default_factory=lambda: {()})


class Ledger:
    def __init__(self, path, clock):
        self.path, self.clock = path, clock
        self.said = {}  # each message that is still in a channel, and the rows that it holds now
        self.promised = set()  # rows whose /submit was answered with the result
        self.doubtful = set()  # rows whose /submit got no answer, or that the bot may not have seen
        self.kept = {}  # rows that outlast their message, each with what an edit has made of that
        self.deleted = set()  # messages that were deleted before they settled
        self.archives = {}  # each channel that only an import reads, and its rows
        self.imported = set()  # those of them that have to be read whole
        self.games = {}  # by player
        self.wrong_replies = []
        self.removed = set()  # the server, puzzle and player of each /admin remove
        self.refused = set()  # the pastes that still contradict themselves

    def is_ticked(self, message):
        """Whether the bot is known to hold just what a message says."""
        ticked = {"✅", "🔁"}.intersection(message.reactions)
        return bool(self.said.get(message) and ticked and not message.edits)

    def is_settled(self, message):
        return self.clock() - message.sent_at >= SETTLES_AFTER

    def keep(self, message, edited_to=()):
        """A message is going or changing, and its results have to stay as they are."""
        self.kept |= dict.fromkeys(self.said.pop(message), edited_to)

    def doubt(self, message):
        """A message is going, and the bot may not learn how, or may not have read it."""
        self.doubtful.update(self.said.pop(message))

    def acknowledged(self):
        """The rows that the bot has said it holds, and that nobody has changed since."""
        ticked = (rows for m, rows in self.said.items() if self.is_ticked(m))
        return self.promised.union(self.kept, *ticked)

    def broken_promises(self):
        """What is wrong at any moment, even just after a kill or while the disk is full."""
        lost = self.acknowledged() - set(self._stored())
        problems = [f"acknowledged, but not stored: {row}" for row in lost]
        newest = dict(self.query("SELECT player, words FROM games ORDER BY touch"))
        for player, game in self.games.items():
            if (words := tuple(newest.get(player, "").split())) not in game.possible:
                problems.append(f"the game of {player} is {words}, not one of {game.possible}")
        return problems + self.wrong_replies

    def differences(self):
        """What is wrong once the bot has had time to catch up."""
        stored = self._stored()
        needed = self.promised.union(*self.said.values(), *map(self.archives.get, self.imported))
        allowed = needed.union(self.doubtful, *self.archives.values())
        # Discord does not say when a message went, so one that is missed until it settles stays.
        unseen = {message.id for message in self.deleted if self.is_settled(message)}
        allowed |= {row for row in stored if row.message in unseen} | self.kept.keys()
        return [
            *self.broken_promises(),
            *(f"missing: {row}" for row in needed - set(stored)),
            *(f"should not be stored: {row}" for row in set(stored) - allowed),
            *(f"stored twice: {row}" for row, times in Counter(stored).items() if times > 1),
            *(f"unfinished import: {row}" for row in self.query("SELECT * FROM imports")),
        ]

    def release_unfinished_imports(self):
        stored = set(self._stored())
        self.imported = {each for each in self.imported if stored.issuperset(self.archives[each])}

    def go_back(self):
        """After a restore. Returns how many results it cost that no message can bring back."""
        lost = self.promised - set(self._stored())
        self.promised -= lost
        for row in self.kept.keys() - set(self._stored()):
            self.doubtful.update(self.kept.pop(row))
        self.release_unfinished_imports()
        newest = dict(self.query("SELECT player, words FROM games ORDER BY touch"))
        for player, game in self.games.items():
            game.possible = {tuple(newest.get(player, "").split())}
            game.confirmed_at = LONG_AGO
        return len(lost)

    def standing(self, server):
        """Each player's earliest row for a puzzle; one with a grid comes before one without."""
        first = {}
        for row in sorted(self._stored(), key=lambda row: (row.gridless, row.message)):
            if row.server == server and row[:3] not in self.removed:
                first.setdefault((row.puzzle, row.player), row.score)
        return sorted((*key, score) for key, score in first.items())

    def query(self, text):
        # Read-only, so that a killed bot's log is left for the next bot to recover.
        with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True, timeout=30)) as db:
            return db.execute(text).fetchall()

    def _stored(self):
        rows = self.query(
            "SELECT server, puzzle, player, message, score, grid = '' FROM results WHERE player > 0"
        )
        return [Row(*row) for row in rows]
