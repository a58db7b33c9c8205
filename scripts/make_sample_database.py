"""Write a small database of today's format, which every later version has to open whole.

Usage: python scripts/make_sample_database.py

Its players are simulated. Run it once for each new migration, and never replace a released sample.
"""

import asyncio
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.core import notes, sent
from bot.core.app import App, open_app
from bot.core.database import open_database
from bot.core.migrate import migrations
from bot.core.models import WORDLE_APP_ID, Missed, Person, Post
from bot.features.admin.rules import Admin
from bot.features.answers import store as answers_store
from bot.features.backups import rules as backups_rules
from bot.features.boards.periods import Length, Period
from bot.features.claims.rules import Claims
from bot.features.coach.hints import Hints
from bot.features.coach.reviews import Reviews
from bot.features.files.rules import FileImports
from bot.features.games.rules import Games
from bot.features.history.rules import Imports
from bot.features.privacy.rules import Privacy
from bot.features.recaps import store as recaps_store
from bot.features.recaps.rules import Recaps
from bot.features.reminders.rules import Reminders
from bot.features.results.rules import Recorder
from bot.features.servers.rules import ServerSettings, SyncState
from bot.features.setup.rules import SettingsChanges
from bot.features.submit.rules import Posting
from bot.features.titles.rules import Titles

SAMPLES = Path(__file__).parent.parent / "tests" / "core" / "samples"
NOW = datetime(2026, 12, 16, 15, tzinfo=UTC)
SERVER, SECOND_SERVER, CHANNEL = 10, 11, 20
SHEET = b"puzzle,word,Sim 6,Sim 7\n1989,crane,3,4\n1990,sloth,5,X\n"
ONE, TWO, THREE, FORGOTTEN = (Person(number, f"Sim {number}") for number in range(1, 5))
RECAP = "Your group is on a 9 day streak! Here are yesterday's results:\n5/6: @Sim 3\nX/6: @Sim 5"


async def fill(app: App) -> None:
    """Something of each kind that people would miss."""
    async with app.db.write() as sql:
        await answers_store.put(sql, answers_store.FEED, {2005: "waste"})
    await app.service(ServerSettings).present_in([SERVER, SECOND_SERVER], and_no_others=True)
    admin = app.service(Admin)
    await app.service(SettingsChanges).change_settings(
        SERVER, timezone="Europe/London", channel=CHANNEL, recap_time="9"
    )
    await admin.set_answer(SERVER, 2006, "moist")
    await _results(app)
    await _games(app)
    await admin.remove(SERVER, TWO.id, 2006)
    await app.service(Claims).link(SERVER, "Sim 3", THREE)
    await app.service(Privacy).forget(FORGOTTEN.id)
    await app.service(Imports).begin_import(SERVER, CHANNEL, CHANNEL)
    for due in await app.service(Recaps).due():
        recap = await app.service(Recaps).prepare(due)
        async with app.db.write() as sql:
            key = recaps_store.message_key(due.server, due.puzzle)
            await sent.note_attempt(sql, sent.SentMessage(key, CHANNEL, NOW, message=200))
        await app.service(Recaps).note_sent(due, recap)
    async with app.db.write() as sql:
        await notes.put(sql, "commands", "sample")
    await _second_server(app)


async def _second_server(app: App) -> None:
    """What format 2 brought: a file's results, a missed-day rule, a title and a reminder."""
    await app.service(SettingsChanges).change_settings(SECOND_SERVER, missed=Missed.FAIL)
    await app.service(FileImports).bring_in(SECOND_SERVER, SHEET, "scores.csv")
    app.service(SyncState).caught_up(SECOND_SERVER, app.service(SyncState).ticket())
    await app.service(Titles).decide(SECOND_SERVER, Period.around(1990, Length.MONTH))
    await app.service(Reminders).change(ONE.id, SECOND_SERVER, "20:00", "Paris")


async def _results(app: App) -> None:
    said = [
        (ONE, "Wordle 2,005 2/6*\n⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩"),
        (TWO, "Wordle 2,005 4/6"),
        (TWO, "Wordle 2,006 1/6"),
        (FORGOTTEN, "Wordle 2,005 3/6"),
        (Person(WORDLE_APP_ID, "Wordle"), RECAP),
    ]
    for number, (author, text) in enumerate(said, 100):
        post = Post(number, author, text, NOW - timedelta(hours=1), channel=CHANNEL)
        await app.service(Recorder).record(SERVER, post)


async def _games(app: App) -> None:
    await app.service(Games).guess(ONE.id, "crane", "BBBBB")
    await app.service(Hints).candidates(ONE.id)
    game = (await app.service(Games).guess(ONE.id, "moist", "GGGGG")).game
    await app.service(Posting).post(SERVER, Post(150, ONE, "", NOW, channel=CHANNEL), game, 2006)
    await app.service(Reviews).of_game(SERVER, game, None)
    await app.service(Games).start(TWO.id, hard=True, rows="sloth YBYYB")
    await app.service(Games).practice(THREE.id, hard=False)


async def write_sample(target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with (
            open_database(Path(folder, "sample.db")) as db,
            open_app(db, None, lambda: NOW) as app,
        ):
            await fill(app)
            await backups_rules.back_up(db.path, target)


if __name__ == "__main__":
    sample = SAMPLES / f"format-{len(migrations())}.sqlite"
    if sample.exists():
        raise SystemExit(f"{sample} exists, and a released sample must stay as it is.")
    asyncio.run(write_sample(sample))
