"""A board for a file of a group's history, from the bot's own services on a scratch database."""

import itertools
import logging
import tempfile
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from bot.core.app import App, open_app
from bot.core.database import open_database
from bot.core.errors import RequestError, StoreError
from bot.core.models import Missed
from bot.core.puzzles import EVERY_PUZZLE, Clock, live_puzzles
from bot.features.answers import store as answers_store
from bot.features.answers.rules import Answers
from bot.features.boards.periods import Length, Period
from bot.features.boards.ranking import Race
from bot.features.boards.rules import Board, Boards
from bot.features.deduction import store as deduction_store
from bot.features.deduction.rules import KnownAnswers
from bot.features.files.filtering import FileFilter
from bot.features.results.dating import redate
from bot.features.results.saving import save
from bot.features.strategies.rules import Yardsticks
from bot.reading.items import Item

log = logging.getLogger(__name__)

BATCH = 1000

SERVER = 1


class League:
    def __init__(self, app: App) -> None:
        self._app = app

    async def load(
        self, chat: Iterable[Item], answers: Mapping[int, str], name: str = "That file"
    ) -> FileFilter:
        """These `answers` come before any that the file itself gives."""
        file_filter = FileFilter(name)
        counted = file_filter.counted_in(chat)
        while batch := list(itertools.islice(counted, BATCH)):
            async with self._app.db.write() as sql:
                await save(sql, SERVER, batch, live=False)
        async with self._app.db.write() as sql:
            await redate(sql, SERVER)
        await self._app.service(Answers).set(SERVER, {**file_filter.words, **answers})
        return file_filter

    async def period(self, name: str, puzzle: int | None) -> Period:
        """Counted back from the file's last puzzle."""
        played = await self._app.service(Boards).played(SERVER, EVERY_PUZZLE)
        if not played:
            raise RequestError(
                "That file holds no Wordle result that counts. --uncounted lists any that do not."
            )
        if puzzle is None:
            newest = live_puzzles(self._app.clock())[-1]  # a later number is someone's joke
            return Period.named(name, max((p for p in played if p <= newest), default=played[-1]))
        if puzzle not in played:
            raise RequestError(
                f"Nobody in that file played Wordle {puzzle}. "
                f"Its results run from {played[0]} to {played[-1]}."
            )
        return Period.around(puzzle, Length.DAY)

    async def puzzles(self, period: Period, hard: bool) -> list[int]:
        return await self._app.service(Boards).played(SERVER, period.puzzles, hard=hard)

    async def fetch_words(self, puzzles: Collection[int], advance: Callable[[int], None]) -> None:
        """Ask the feed for each word that was not given, however long that takes."""
        given = await answers_store.get(self._app.db.reader, SERVER, EVERY_PUZZLE)
        wanted = [puzzle for puzzle in puzzles if puzzle not in given]
        advance(len(puzzles) - len(wanted))
        await self._app.service(Answers).fetch_all(wanted, advance)

    async def deduce_words(self, puzzles: Collection[int], advance: Callable[[int], None]) -> None:
        """A number past today's is a joke or a slip, and there may be thousands of those."""
        newest = live_puzzles(self._app.clock())[-1]
        async with self._app.db.write() as sql:
            for puzzle in (puzzle for puzzle in puzzles if puzzle > newest):
                await deduction_store.put(sql, SERVER, puzzle, None, [])
        await self._app.service(KnownAnswers).deduce_all(SERVER, puzzles, advance)

    async def misfits(self, puzzles: Collection[int]) -> list[int]:
        """The puzzles whose given word does not fit the grids."""
        return await self._app.service(KnownAnswers).misfits(SERVER, puzzles)

    async def prepare(self, puzzles: Iterable[int], hard: bool, step: Callable[[], None]) -> None:
        """Play the strategies on each word that is known."""
        puzzles = list(puzzles)
        known = await self._app.service(KnownAnswers).of(SERVER, puzzles)
        for puzzle in puzzles:
            if puzzle in known:
                await self._app.service(Yardsticks).by_puzzle(
                    {puzzle: known[puzzle].word}, hard=hard, server=SERVER, patient=True
                )
            step()

    async def board(self, period: Period, hard: bool, missed: Missed = Missed.SKIP) -> Board:
        return await self._app.service(Boards).board(SERVER, period, hard=hard, missed=missed)

    async def race(self, board: Board) -> Race:
        return await self._app.service(Boards).race(board)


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
