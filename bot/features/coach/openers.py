"""What a first guess is worth, beside the best ones."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from bot.core.app import App
from bot.features.coach import store
from bot.features.coach.grids import GridReviews
from bot.features.games import store as games_store
from solver.everyday import EVERYDAY_OPENERS
from solver.feedback import parse_word
from solver.openers import Opener, value_opener
from solver.openers.places import rough_place
from solver.pool import load_pool
from solver.review import OPENER_BUDGET
from solver.search.book import BEST_OPENERS

HABIT = 2  # games that begin with one word, for it to be the player's own


@dataclass(frozen=True)
class OpenerWorth:
    opener: Opener | None  # None if no word was named, and the player has no usual one
    own: bool  # it was not named, but is their usual one
    rank: int  # roughly, of all the legal guesses
    guesses: int
    best: Opener
    everyday: tuple[Opener, ...]  # the best ones, in order
    hard: bool


class Openers:
    def __init__(self, app: App) -> None:
        self._db, self._workers = app.db, app.workers
        self._grids = app.service(GridReviews)

    async def worth(self, server: int | None, player: int, word: str, *, hard: bool) -> OpenerWorth:
        """With no `word`, that of the player's usual opener, which is for their eyes alone."""
        named = parse_word(word) if word.strip() else None
        chosen = named or await self._grids.opener(server, player) or await self._typed(player)
        return await self._workers.slow.run(_worth, chosen, own=not named, hard=hard)

    async def _typed(self, player: int) -> str | None:
        """The commonest opener of the games whose words they gave."""
        played = await games_store.of_player(self._db.reader, player)
        reviewed = await store.daily(self._db.reader, player)
        distinct = {game.words for game in played if game.rows and not game.practice}
        distinct |= {game.words for game in reviewed}
        counts = Counter(words[0] for words in sorted(distinct)).most_common(1)
        return next((word for word, count in counts if count >= HABIT), None)


def _worth(word: str | None, *, own: bool, hard: bool) -> OpenerWorth:
    pool = load_pool()
    everyday = [_value(each, hard) for each in EVERYDAY_OPENERS[pool.name, hard]]
    opener = _value(word, hard) if word else None
    return OpenerWorth(
        opener=opener,
        own=own,
        rank=rough_place(opener.total, hard=hard) if opener else 0,
        guesses=len(pool.words),
        best=_value(BEST_OPENERS[pool.name], hard),
        everyday=tuple(sorted(everyday, key=lambda opener: opener.mean)),
        hard=hard,
    )


@lru_cache(maxsize=4096)
def _value(word: str, hard: bool) -> Opener:
    return value_opener(word, hard=hard, budget=OPENER_BUDGET)
