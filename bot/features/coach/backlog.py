"""The reviews that nobody has asked for, which a player's progress needs.

They are of results that came with their words, and of stored reviews that are out of date. They
are made when the player asks for their progress, or when the bot has nothing else to do.
"""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from functools import partial

from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Result
from bot.core.puzzles import SETTLES_AFTER
from bot.features.answers.rules import Answers, PastAnswers
from bot.features.answers.tries import is_live
from bot.features.coach import picking, store
from bot.features.coach.grids import with_its_words
from bot.features.coach.progress import Progress
from bot.features.coach.reviews import GameWords, Reviews
from bot.features.coach.store import ReviewedGame, Unreviewed
from bot.features.results.store import standings
from solver.feedback import ALL_GREEN
from solver.pool import ANSWER, load_pool

MOST_AWAITED = 20  # reviews that a player waits for, when they ask for their progress
PAUSE = 0.5  # seconds between looks at whether the workers are idle

Job = Callable[[], Awaitable[None]]


class Backlog:
    """Finds the reviews that are missing or out of date, and makes them."""

    def __init__(self, app: App) -> None:
        self._db, self._workers, self._clock = app.db, app.workers, app.clock
        self._reviews = app.service(Reviews)
        self._answers, self._past = app.service(Answers), app.service(PastAnswers)

    async def progress(self, player: int) -> Progress:
        jobs = await self._jobs(player, self._clock())
        for job in jobs[:MOST_AWAITED]:
            await job()
        if not (games := await store.by_day(self._db.reader, player)):
            raise RequestError(
                "There is nothing to chart yet. Each daily Wordle whose words you give adds a "
                "point; practice games and old puzzles do not."
            )
        return Progress(games, len(jobs[MOST_AWAITED:]))

    async def work_while_idle(self) -> None:
        """A result is left until it has settled, so that deleting it leaves no words behind."""
        for job in await self._jobs(None, self._clock() - SETTLES_AFTER):
            while not self._workers.idle:  # noqa: ASYNC110
                await asyncio.sleep(PAUSE)
            await job()

    async def _jobs(self, player: int | None, posted_by: datetime) -> list[Job]:
        """One for each review to be made. None stands for every player."""
        sql = self._db.scanner if player is None else self._db.reader
        past = await self._past.ended()
        outdated = await store.outdated(sql, player, by_forecast=past.complete)
        jobs: list[Job] = [partial(self._redo, number, game) for number, game in outdated]
        for posted in await store.unreviewed(sql, player, posted_by):
            if game := await self._game(posted):
                jobs.append(partial(self._add, posted, game))
        return jobs

    async def _redo(self, number: int, game: ReviewedGame) -> None:
        figures, _ = await self._reviews.work_out(GameWords.of(game))
        async with self._db.write() as sql:
            await store.set_figures(sql, number, figures)

    async def _add(self, posted: Unreviewed, game: GameWords) -> None:
        figures, _ = await self._reviews.work_out(game)
        grid = [colors for _, colors in game.rows]
        async with self._db.write() as sql:
            # The result may have been erased meanwhile, and then so must its words be.
            if await store.words_behind(sql, posted.player, posted.puzzle, grid):
                await store.add(sql, posted.player, figures, True, self._clock())

    async def _game(self, posted: Unreviewed) -> GameWords | None:
        """The game, if every word is known and gives its row's colors, and the answer is listed."""
        day = range(posted.puzzle, posted.puzzle + 1)
        results = await standings.of_player(self._db.reader, posted.server, posted.player, day)
        if not results or not results[0].grid:
            return None
        result, pool = await with_its_words(self._db.reader, results[0]), load_pool()
        answer = await self._answer(posted.server, result)
        if not answer or answer not in pool or pool.tiers[pool.index(answer)] != ANSWER:
            return None
        words = picking.fitting(picking.written(result), result.grid, answer)
        if None in words:
            return None
        return GameWords.behind(result, tuple(filter(None, words)), answer)

    async def _answer(self, server: int, result: Result) -> str | None:
        """The word that the player won with. Failing that the puzzle's, but never a live one's."""
        if result.grid[-1] == ALL_GREEN and (word := picking.written(result)[-1]):
            return word
        if is_live(result.puzzle, self._clock()):
            return None
        return (await self._answers.stored(server, [result.puzzle])).get(result.puzzle)
