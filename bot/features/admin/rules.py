"""The corrections that a server's admins can make, and their export."""

import re
from dataclasses import dataclass, replace

from bot.core import day_stamps
from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Person, Post, Result, Source
from bot.core.puzzles import EVERY_PUZZLE
from bot.features.answers import store as answers_store
from bot.features.answers.rules import Answers
from bot.features.boards.rules import Boards
from bot.features.deduction.rules import KnownAnswers
from bot.features.results.assisted import mark_overlooked
from bot.features.results.intake import ParsedPost
from bot.features.results.saving import StatusChange, require_recordable, save_and_date
from bot.features.results.store import people, results, standings
from bot.features.titles import store as titles_store
from bot.reading.files.export import export_file, export_lines
from solver.feedback import FAILURE, excerpt
from solver.fitting import could_give
from solver.pool import load_pool

SCORE = re.compile(r"([1-7x])\s*(?:/\s*6)?\s*(\*)?")
EXPORT_STEP = 30  # puzzles read at a time, so that a large export holds little in memory


@dataclass(frozen=True)
class AnswerSet:
    """A word that an admin has set, and how well it fits the server's grids."""

    puzzle: int
    word: str
    misfits: int  # posted grids that this word could not have given
    unlikely: bool = False  # the grids as a whole speak against it, even if each is possible


@dataclass(frozen=True)
class Added:
    """A result that an admin has added, and what it changed on the board."""

    result: Result
    replaced: Result | None  # the one that counted until now
    status_changes: tuple[StatusChange, ...]


class Admin:
    """Sets a day's word, adds and removes results, and exports them, for a server's admins."""

    def __init__(self, app: App) -> None:
        self._db, self._workers, self._clock = app.db, app.workers, app.clock
        self._answers = app.service(Answers)
        self._known = app.service(KnownAnswers)
        self._boards = app.service(Boards)

    async def set_answer(self, server: int, puzzle: int, typed: str) -> AnswerSet:
        self._boards.require_published(puzzle)
        word = load_pool().words[load_pool().index(typed)]
        async with self._db.write() as sql:
            await answers_store.put(sql, server, {puzzle: word})
            await mark_overlooked(sql, self._clock(), server)
        posted = await standings.of_puzzle(self._db.reader, server, puzzle)
        misfits = sum(not could_give(word, each.grid) for each in posted)
        return AnswerSet(puzzle, word, misfits, bool(await self._known.misfits(server, [puzzle])))

    async def add(self, server: int, post: Post, puzzle: int, typed: str) -> Added:
        """Record a result by hand, over any other. `post` is the command, as if its player's."""
        self._boards.require_published(puzzle)
        if post.from_bot:
            raise RequestError("That is a bot. Choose the member who played.")
        player, (score, hard) = post.author, _parse_score(typed)
        result = Result(puzzle, player.id, score, Source.ADMIN, post.id, self._clock(), hard=hard)
        async with self._db.write() as sql:
            await require_recordable(sql, player)
            before = await standings.of_player(sql, server, player.id, range(puzzle, puzzle + 1))
            if before and (before[0].score, before[0].hard or hard) == (score, before[0].hard):
                raise RequestError(f"That player has that score for Wordle {puzzle:,} already.")
            await results.drop_admins(sql, server, puzzle, player.id)
            await titles_store.drop_withdrawn(sql, server, puzzle, player.id)
            result = replace(result, assisted=any(earlier.assisted for earlier in before))
            parsed = ParsedPost(post, (player,), (result,))
            [outcome] = await save_and_date(sql, server, [parsed], live=True)
            await day_stamps.note_correction(sql, server, [puzzle])
        return Added(outcome.recorded[0], before[0] if before else None, outcome.status_changes)

    async def remove(self, server: int, player: int, puzzle: int) -> int:
        """Take a result off the board, and return its score."""
        async with self._db.write() as sql:
            found = await standings.of_player(sql, server, player, range(puzzle, puzzle + 1))
            withdrawn = await titles_store.drop_withdrawn(sql, server, puzzle, player)
            if withdrawn and not found:
                return withdrawn  # it was deleted after a title had been decided on it
            if not found:
                raise RequestError(
                    f"That player has no result for Wordle {puzzle:,} here. "
                    f"`/leaderboard puzzle:{puzzle}` shows who has."
                )
            await results.remove(sql, server, puzzle, player, self._clock())
        return found[0].score

    async def stored_person(self, server: int, player: int) -> Person | None:
        name = await people.stored_name(self._db.reader, server, player)
        return Person(player, name) if name else None

    async def export(self, server: int) -> bytes:
        played = await self._boards.played(server, EVERY_PUZZLE)
        if not played:
            raise RequestError("There are no results here yet. `/admin import` reads old ones.")
        parts = []
        for first in range(played[0], played[-1] + 1, EXPORT_STEP):
            puzzles = range(first, first + EXPORT_STEP)
            rows = await standings.export(self._db.scanner, server, puzzles)
            parts.append(await self._workers.bulk.run(export_lines, rows))
        return export_file(parts)


def _parse_score(typed: str) -> tuple[int, bool]:
    """The guesses, and whether it was hard mode."""
    if not (found := SCORE.fullmatch(typed.strip().lower())):
        raise RequestError(
            f"{excerpt(typed)} is not a score. Give 1 to 6, or X for a failure, with a * after it "
            "for hard mode."
        )
    return FAILURE if found[1] == "x" else int(found[1]), bool(found[2])
