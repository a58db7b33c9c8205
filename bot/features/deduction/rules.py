"""The best that is known of a day's word: the confirmed one, members' games, or their grids."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from bot.core.app import App
from bot.core.models import Result
from bot.core.puzzles import span_of
from bot.features.answers.fetcher import Fetcher
from bot.features.answers.rules import PATIENCE, Answers, WhyUnknown
from bot.features.deduction.grids import Deducer, MisfitChecker
from bot.features.results.store import standings
from solver.feedback import ALL_GREEN
from solver.fitting import could_give, gives


@dataclass(frozen=True)
class KnownAnswer:
    """A day's word, and where it is from."""

    word: str
    confirmed: bool = True  # by an admin or the feed
    deduced: bool = False  # from this server's grids alone


class KnownAnswers:
    """Each day's word in a server, from the most trusted source that has one."""

    def __init__(self, app: App) -> None:
        self._db = app.db
        self._answers, self._fetcher = app.service(Answers), app.service(Fetcher)
        self._deducer, self._misfits = app.service(Deducer), app.service(MisfitChecker)

    async def of(self, server: int | None, puzzles: Collection[int]) -> dict[int, KnownAnswer]:
        """The word of each puzzle that has one, after a short wait for the feed."""
        found = await self._answers.confirmed(server, puzzles)
        known = {puzzle: KnownAnswer(word) for puzzle, word in found.items()}
        if server and (unknown := set(puzzles) - found.keys()):
            known |= await self._unconfirmed(server, unknown)
            if unknown := {p for p in unknown - known.keys() if not self._fetcher.coming([p])}:
                words = await self._deducer.words(server, unknown, PATIENCE)
                known |= {
                    p: KnownAnswer(w, confirmed=False, deduced=True) for p, w in words.items()
                }
        return known

    def why_unknown(self, puzzles: Collection[int], server: int) -> WhyUnknown:
        if self._deducer.pending(server, puzzles):
            return WhyUnknown.DEDUCING
        return self._answers.why_unknown(puzzles)

    async def deduce_all(
        self, server: int, puzzles: Collection[int], advance: Callable[[int], None]
    ) -> None:
        """Wait for what the grids say of those that have no word, however long it takes."""
        unknown = set(puzzles) - (await self._answers.stored(server, puzzles)).keys()
        advance(len(puzzles) - len(unknown))
        await self._deducer.words(server, unknown, None, advance)

    async def misfits(
        self, server: int, puzzles: Collection[int], patience: float | None = None
    ) -> list[int]:
        """The puzzles whose word, from an admin or the feed, does not fit this server's grids.

        One whose check takes more than `patience` seconds is left for the next call.
        """
        found = []
        for puzzle, word in sorted((await self._answers.stored(server, puzzles)).items()):
            grids = await standings.grids(self._db.reader, server, puzzle)
            if await self._misfits.is_misfit(word, grids, patience):
                found.append(puzzle)
                await self._answers.ask_again({puzzle: word})
        return found

    async def _unconfirmed(self, server: int, puzzles: Collection[int]) -> dict[int, KnownAnswer]:
        games = defaultdict(list)
        for game in await standings.with_words(self._db.reader, server, span_of(puzzles)):
            if game.puzzle in puzzles:
                games[game.puzzle].append(game)
        found = {}
        for puzzle, posted in games.items():
            if word := _agreed_word(posted):
                results = await standings.of_puzzle(self._db.reader, server, puzzle)
                if all(could_give(word, result.grid) for result in results):
                    found[puzzle] = KnownAnswer(word, confirmed=False)
        return found


def _agreed_word(games: Sequence[Result]) -> str | None:
    word = next((game.words[-1] for game in games if ALL_GREEN in game.grid), None)
    rows = [row for game in games for row in zip(game.words, game.grid, strict=True)]
    return word if word and gives(word, rows) else None
