"""A board for a file of a group's history, from the bot's own services on a scratch database."""

import logging
import tempfile
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from bot.core.app import App, open_app
from bot.core.database import open_database
from bot.core.errors import RequestError, StoreError
from bot.core.models import Missed
from bot.core.puzzles import EVERY_PUZZLE, Clock, live_puzzles
from bot.features.answers import store as answers_store
from bot.features.answers.rules import Answers
from bot.features.boards.periods import Length, Period
from bot.features.boards.rules import Board, Boards
from bot.features.deduction.rules import KnownAnswers
from bot.features.files.filtering import FileFilter
from bot.features.files.gathering import gather
from bot.features.files.rules import FileImports
from bot.features.strategies.rules import PER_WRITE, Yardsticks
from bot.reading.files.history import HistoryFile

log = logging.getLogger(__name__)

SERVER = 1

Advance = Callable[[int], None]  # told how many more puzzles are done
Progress = Callable[[str, int], AbstractContextManager[Advance]]  # given a step's name and its size


class League:
    """One file's group, as the only server of a scratch database."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.boards = app.service(Boards)

    async def load(self, file: HistoryFile, answers: Mapping[int, str]) -> FileFilter:
        """Import a file as a server would. These `answers` come before any that it gives."""
        gathered = gather(file, live_puzzles(self._app.clock())[-1], zone=None)
        await self._app.service(FileImports).save(SERVER, gathered)
        await self._app.service(Answers).set(SERVER, {**gathered.file_filter.words, **answers})
        return gathered.file_filter

    async def period(self, name: str, puzzle: int | None) -> Period:
        """Counted back from the file's last puzzle."""
        played = await self.boards.played(SERVER, EVERY_PUZZLE)
        if not played:
            raise RequestError(
                "That file holds no Wordle result that counts. --uncounted lists any that do not."
            )
        if puzzle is None:
            return Period.named(name, played[-1])
        if puzzle not in played:
            raise RequestError(
                f"Nobody in that file played Wordle {puzzle}. "
                f"Its results run from {played[0]} to {played[-1]}."
            )
        return Period.around(puzzle, Length.DAY)

    async def board(self, period: Period, hard: bool, missed: Missed, progress: Progress) -> Board:
        """The period's board, once each day's word has been sought and played by the strategies."""
        known_answers = self._app.service(KnownAnswers)
        puzzles = await self.boards.played(SERVER, period.puzzles, hard=hard)
        with progress("Getting the words", len(puzzles)) as advance:
            await self._fetch_words(puzzles, advance)
        with progress("Reading the grids for missing words", len(puzzles)) as advance:
            await known_answers.deduce_all(SERVER, puzzles, advance)
        with progress("Playing the strategies", len(puzzles)) as advance:
            await self._play_strategies(puzzles, hard, advance)
        board = await self.boards.board(SERVER, period, hard=hard, missed=missed)
        return replace(board, misfits=await known_answers.misfits(SERVER, puzzles))

    async def _fetch_words(self, puzzles: Collection[int], advance: Advance) -> None:
        """Ask the feed for each word that was not given, however long that takes."""
        given = await answers_store.get(self._app.db.reader, SERVER, EVERY_PUZZLE)
        wanted = [puzzle for puzzle in puzzles if puzzle not in given]
        advance(len(puzzles) - len(wanted))
        await self._app.service(Answers).fetch_all(wanted, advance)

    async def _play_strategies(
        self, puzzles: Collection[int], hard: bool, advance: Advance
    ) -> None:
        known = await self._app.service(KnownAnswers).of(SERVER, puzzles)
        words = [(puzzle, answer.word) for puzzle, answer in known.items()]
        advance(len(puzzles) - len(words))
        for start in range(0, len(words), PER_WRITE):
            some = dict(words[start : start + PER_WRITE])
            await self._app.service(Yardsticks).by_puzzle(
                some, hard=hard, server=SERVER, patient=True
            )
            advance(len(some))


@asynccontextmanager
async def open_league(
    cache_path: Path | None, feed_url: str | None, clock: Clock
) -> AsyncIterator[League]:
    """Results go to a file that is deleted afterwards. Only words and runs go to the cache."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="wordpar-"))
        db = cache = await stack.enter_async_context(open_database(Path(folder, "league.db")))
        try:
            if cache_path:
                cache = await stack.enter_async_context(open_database(cache_path))
        except StoreError as error:
            log.warning("%s Going on without a cache.", error)
        async with open_app(db, feed_url, clock, cache=cache) as app:
            yield League(app)
