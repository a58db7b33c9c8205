"""Print the README's recap, of the sample's simulated players, and draw its picture.

Usage: python scripts/draw_sample_recap.py
"""

import asyncio
import tempfile
from datetime import UTC, datetime, time
from pathlib import Path

from bot.cli.sample import sample_answers, sample_chat
from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.puzzles import day_of
from bot.features.files.league import SERVER, League
from bot.features.recaps.rules import DueRecap, Recaps
from bot.features.recaps.text import recap_drawings, recap_text
from bot.features.servers.rules import SyncState
from bot.reading.files.history import HistoryFile

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "recap.png"
SUNDAY = 6


async def sample_recap(folder: Path) -> tuple[str, bytes]:
    """The recap of the sample's last Sunday."""
    answers = sample_answers()
    puzzle = max(puzzle for puzzle in answers if day_of(puzzle).weekday() == SUNDAY)
    later = datetime.combine(day_of(max(answers) + 2), time(), UTC)
    async with open_database(folder / "sample.db") as db, open_app(db, None, lambda: later) as app:
        await League(app).load(HistoryFile("The sample", "a chat", iter(sample_chat())), answers)
        app.service(SyncState).caught_up(SERVER, app.service(SyncState).ticket())
        recap = await app.service(Recaps).prepare(DueRecap(SERVER, puzzle, channel=1))
    [drawing] = recap_drawings(recap)
    return recap_text(recap), drawing().png


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        text, png = asyncio.run(sample_recap(Path(scratch)))
    PICTURE.write_bytes(png)
    print(text)
