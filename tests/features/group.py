"""One server on the real services and a real SQLite file, with a clock that tests move."""

import itertools
from datetime import timedelta

from bot.core import sent
from bot.core.models import WORDLE_APP_ID, Person, Post
from bot.core.puzzles import day_of, first_id_at
from bot.features.admin.rules import Admin
from bot.features.answers.fetcher import Fetcher
from bot.features.answers.rules import Answers, PastAnswers
from bot.features.boards.periods import Length, Period
from bot.features.boards.rules import Boards
from bot.features.challenges.rules import Challenges
from bot.features.claims.rules import Claims
from bot.features.coach.backlog import Backlog
from bot.features.coach.grids import GridReviews
from bot.features.coach.hints import Hints, Openers
from bot.features.coach.reviews import Reviews
from bot.features.coach.screenshots import ScreenshotGames
from bot.features.deduction.rules import KnownAnswers
from bot.features.files.rules import FileImports
from bot.features.games.rules import Games
from bot.features.history.rules import CatchingUp, Imports
from bot.features.pictures.reader import PictureReader
from bot.features.pictures.rules import PostedPictures
from bot.features.pictures.screenshots import Screenshots
from bot.features.privacy.rules import Privacy
from bot.features.recaps import store as recaps_store
from bot.features.recaps.rules import Recaps
from bot.features.reminders.rules import Reminders
from bot.features.results.rules import Recorder
from bot.features.servers.rules import ServerSettings, SyncState
from bot.features.setup.rules import FirstBoards, SettingsChanges, Welcomes
from bot.features.stats.rules import Statistics
from bot.features.strategies.rules import Forecasts, Yardsticks
from bot.features.submit.rules import Posting
from bot.features.titles.records import Records
from bot.features.titles.rules import Titles
from tests.shares import NOW, TODAY, played, share

SERVER = 7
ANN, BOB, CY = Person(1, "ann"), Person(2, "bob"), Person(3, "cy")
APP = Person(WORDLE_APP_ID, "Wordle")
SERVICES = {
    "admin": Admin,
    "answers": Answers,
    "backlog": Backlog,
    "boards": Boards,
    "catching_up": CatchingUp,
    "challenges": Challenges,
    "claims": Claims,
    "fetcher": Fetcher,
    "files": FileImports,
    "first_boards": FirstBoards,
    "forecasts": Forecasts,
    "games": Games,
    "grids": GridReviews,
    "hints": Hints,
    "imports": Imports,
    "known_answers": KnownAnswers,
    "openers": Openers,
    "past": PastAnswers,
    "pictured": ScreenshotGames,
    "pictures": PictureReader,
    "posted_pictures": PostedPictures,
    "posting": Posting,
    "privacy": Privacy,
    "recaps": Recaps,
    "recorder": Recorder,
    "records": Records,
    "reminders": Reminders,
    "reviews": Reviews,
    "screenshots": Screenshots,
    "settings": ServerSettings,
    "settings_changes": SettingsChanges,
    "stats": Statistics,
    "sync": SyncState,
    "titles": Titles,
    "welcomes": Welcomes,
    "yardsticks": Yardsticks,
}


class FakeClock:
    now = NOW

    def __call__(self):
        return self.now


class Group:
    def __init__(self, app, clock):
        self.app, self.clock = app, clock
        self._ids = itertools.count(100)

    def __getattr__(self, name):
        return self.app.service(SERVICES[name]) if name in SERVICES else getattr(self.app, name)

    def let_pass(self, **time):
        self.clock.now += timedelta(**time)

    def post(self, author, text, at=None):
        at = at or self.clock.now
        return Post(first_id_at(at) + next(self._ids), author, text, at, from_bot=author is APP)

    async def say(self, author, text, at=None):
        await self.recorder.record(SERVER, post := self.post(author, text, at))
        return post

    async def played(self, player, scores):
        """Paste each puzzle's score on its own day."""
        for puzzle, score in scores.items():
            await self.say(player, share(puzzle, score), noon_of(puzzle))

    async def recap(self, lines, streak=1, at=None):
        heading = f"**Your group is on a {streak} day streak!** Here are yesterday's results:"
        return await self.say(APP, f"{heading}\n{lines}", at)

    async def day(self, puzzle=TODAY):
        return await self.boards.show(SERVER, Period.around(puzzle, Length.DAY))

    async def scores(self, puzzle=TODAY):
        return {line.name: line.guesses for line in (await self.day(puzzle)).players}

    async def note_sent(self, key, message=1):
        """What the sender stores of a message that has gone out."""
        async with self.db.write() as sql:
            await sent.note_attempt(sql, sent.SentMessage(key, 5, self.clock.now, message=message))

    async def send_recap(self, due):
        recap = await self.recaps.prepare(due)
        await self.note_sent(recaps_store.message_key(due.server, due.puzzle))
        await self.recaps.note_sent(due, recap)
        return recap


def noon_of(puzzle):
    day = day_of(puzzle)
    return NOW.replace(year=day.year, month=day.month, day=day.day, hour=12)


async def post_game(group, player, words, puzzle=TODAY):
    for word, colors in played(words):
        state = await group.games.guess(player.id, word, colors)
    await group.posting.post(SERVER, group.post(player, ""), state.game, puzzle)
    return state.game
