"""The limit on what a person can find out about a live puzzle's word.

Every reply that depends on whether a typed word is the answer goes through here. Each person has
three tries for each puzzle: enough to mend a slip, and not to search. Repeating a try is free, and
so is a puzzle that has ended everywhere.
"""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bot.core.app import App
from bot.core.limits import Locks
from bot.core.opt_outs import digest_of
from bot.core.puzzles import live_puzzles
from bot.core.sql import Sql
from bot.features.answers import store
from bot.features.answers.rules import Answers
from solver.clues import History
from solver.feedback import ALL_GREEN

TRIES = 3
OUT_OF_TRIES = (
    f"Wordpar checks only {TRIES} words from you while a puzzle is live, and you have used them. "
    "Paste the text from Wordle's Share button instead."
)


class Kind(StrEnum):
    """What is tried. Each kind has tries of its own."""

    WORD = "word"  # a word, or the rows of a lost game
    GRID = "grid"  # colors with no words


@dataclass(frozen=True)
class Attempt:
    """Something that a person wants compared with a puzzle's word."""

    player: int
    text: str
    kind: Kind = Kind.WORD

    @classmethod
    def of_game(cls, player: int, rows: History) -> "Attempt":
        """A won game is a try of its last word, so mending one of its colors costs nothing."""
        word = winning_word(rows)
        return cls(player, word or " ".join(f"{guess} {colors}" for guess, colors in rows))

    def digests(self, puzzle: int) -> tuple[str, str]:
        """What is stored: who asked, and what."""
        asker = digest_of(self.player, puzzle, self.kind)
        return asker, digest_of(asker, self.text)


@dataclass(frozen=True)
class Checked:
    """How a game compares with some puzzles' words."""

    matches: list[int]
    misses: list[int]
    unknown: list[int]  # Wordpar has no word for these
    out_of_tries: list[int]  # these were not looked at


class Tries:
    """Compares people's words and games with the answers, as far as their tries allow."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._answers = app.service(Answers)
        self._lock = Locks()  # so that a person's requests cannot all see the same try as left

    async def allow(self, attempt: Attempt, puzzle: int) -> bool:
        """Spend a try. Ask before looking at the answer, so that a refusal says nothing of it."""
        if not is_live(puzzle, now := self._clock()):
            return True
        async with self._lock(attempt.player), self._db.write() as sql:
            return await spend(sql, attempt, puzzle, now)

    async def check_game(
        self, server: int | None, player: int, puzzles: Collection[int], rows: History
    ) -> Checked:
        """For a game that is to go on a board."""

        async def compare(allowed: list[int]) -> dict[int, bool]:
            return await self._answers.matching(server, allowed, rows)

        won = winning_word(rows) is not None
        return await self._check(Attempt.of_game(player, rows), puzzles, compare, TRIES, won)

    async def check_word(
        self, server: int | None, player: int, puzzles: Collection[int], word: str
    ) -> Checked:
        """For a review, which never takes the last try, since that may be needed for posting."""

        async def compare(allowed: list[int]) -> dict[int, bool]:
            known = await self._answers.confirmed(server, allowed)
            return {puzzle: answer == word for puzzle, answer in known.items()}

        return await self._check(Attempt(player, word), puzzles, compare, TRIES - 1, True)

    async def _check(
        self,
        attempt: Attempt,
        puzzles: Collection[int],
        compare: Callable[[list[int]], Awaitable[dict[int, bool]]],
        most_tries: int,
        is_one_word: bool,
    ) -> Checked:
        """A word that is one puzzle's answer costs no try at the others.

        So today's game takes none of tomorrow's tries. A lost game's rows can fit many words, and
        always cost a try.
        """
        now = self._clock()
        async with self._lock(attempt.player):
            allowed = [
                puzzle
                for puzzle in puzzles
                if await _may_try(self._db.reader, attempt, puzzle, now, most_tries)
            ]
            fits = await compare(allowed) if allowed else {}
            matches = [puzzle for puzzle in fits if fits[puzzle]]
            tried = matches if matches and is_one_word else list(fits)
            if live := [puzzle for puzzle in tried if is_live(puzzle, now)]:
                async with self._db.write() as sql:
                    for puzzle in live:
                        await store.add_try(sql, puzzle, *attempt.digests(puzzle), now)
        return Checked(
            matches,
            misses=[puzzle for puzzle in fits if not fits[puzzle]],
            unknown=[puzzle for puzzle in allowed if puzzle not in fits],
            out_of_tries=[puzzle for puzzle in puzzles if puzzle not in allowed],
        )


async def spend(sql: Sql, attempt: Attempt, puzzle: int, now: datetime) -> bool:
    """Spend a try inside a write. False if the person has none left."""
    allowed = await _may_try(sql, attempt, puzzle, now, TRIES)
    if allowed and is_live(puzzle, now):
        await store.add_try(sql, puzzle, *attempt.digests(puzzle), now)
    return allowed


def is_live(puzzle: int, now: datetime) -> bool:
    return puzzle >= live_puzzles(now).start


def winning_word(rows: History) -> str | None:
    return next((word for word, colors in rows if colors == ALL_GREEN), None)


async def _may_try(sql: Sql, attempt: Attempt, puzzle: int, now: datetime, most: int) -> bool:
    if not is_live(puzzle, now):
        return True
    asker, digest = attempt.digests(puzzle)
    tried = await store.tries_of(sql, puzzle, asker)
    return digest in tried or len(tried) < most
