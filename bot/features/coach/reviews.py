"""Reviews of finished games: skill and luck."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Game, Post
from bot.core.puzzles import live_puzzles, recent_puzzles, starts_at
from bot.features.answers.rules import PastAnswers
from bot.features.answers.tries import Tries
from bot.features.coach import store
from bot.features.coach.hindsight import Hindsight, last_answered, look_back
from bot.features.coach.store import Origin, ReviewedGame
from bot.features.results.intake import parse_post
from bot.reading import parse_shares
from bot.reading.shares.typed import parse_words
from solver import Review, review_game, score_guess
from solver.clues import History
from solver.feedback import ALL_GREEN, parse_word
from solver.fitting import gives
from solver.pool import ANSWER, load_pool


@dataclass(frozen=True)
class Reviewed:
    """A finished review, with what is stored of it."""

    number: int  # for its Share button
    game: ReviewedGame
    review: Review
    hindsight: Hindsight = field(default_factory=Hindsight)


@dataclass(frozen=True)
class PastedGrid:
    """A pasted game, whose words have yet to be given."""

    rows: tuple[str, ...]
    hard: bool
    puzzle: int | None  # None unless it counts as a daily game
    words: tuple[str, ...] = ()  # if all of them were pasted beside the rows


class Reviews:
    """Reviews games whose words are all known, and stores the figures."""

    def __init__(self, app: App) -> None:
        self._db, self._workers, self._clock = app.db, app.workers, app.clock
        self._tries = app.service(Tries)
        self._past = app.service(PastAnswers)

    async def of_words(
        self, player: int, server: int | None, text: str, answer: str | None, hard: bool
    ) -> Reviewed:
        review = await self._review(tuple(parse_words(text)), answer, hard)
        puzzle, _ = await self._recent_puzzle(server, player, review.answer)
        return await self._keep(player, review, Origin.TYPED, puzzle)

    async def of_game(self, server: int | None, game: Game, answer: str | None) -> Reviewed:
        answer = answer or game.answer
        if not answer:
            raise RequestError("That game was lost, so add its answer: `/review answer:WORD`.")
        check_colors(game.rows, answer)
        review = await self._review(game.words, answer, game.hard)
        if game.practice:
            return await self._keep(game.player, review, Origin.PRACTICE, None)
        puzzle, unsure = await self._recent_puzzle(server, game.player, review.answer)
        return await self._keep(game.player, review, Origin.PLAYED, puzzle, may_be_daily=unsure)

    async def of_grid(
        self, player: int, pasted: PastedGrid, text: str, answer: str | None
    ) -> Reviewed:
        """Review the words behind a pasted grid, once they are seen to give its colors."""
        words, grid = parse_words(text), pasted.rows
        if len(words) != len(grid):
            raise RequestError(
                f"That grid has {len(grid)} rows, so it needs {len(grid)} words, not {len(words)}. "
                "Give every guess in order, the last one too."
            )
        answer = words[-1] if ALL_GREEN in grid else answer
        if not answer:
            raise RequestError("That game was lost, so the review needs its answer as well.")
        check_colors(list(zip(words, grid, strict=True)), answer)
        review = await self._review(tuple(words), answer, pasted.hard)
        return await self._keep(player, review, Origin.PLAYED, pasted.puzzle)

    async def again(self, player: int, number: int) -> Reviewed:
        if not (game := await store.get(self._db.reader, player, number)):
            raise RequestError("That review is no longer kept. Make it again with `/review`.")
        review = await self._review(game.words, game.answer, game.hard)
        return Reviewed(number, game, review, await self._hindsight(review, game))

    async def withdraw(self, player: int, words: Sequence[str]) -> None:
        """Forget the review of words that were misread or mispicked, so the true one counts."""
        async with self._db.write() as sql:
            await store.withdraw(sql, player, words)

    async def progress(self, player: int) -> list[store.CostAndLuck]:
        if not (games := await store.costs_and_luck(self._db.reader, player)):
            raise RequestError(
                "There is nothing to chart yet. Each daily Wordle that you review adds a point; "
                "practice games and old puzzles do not."
            )
        return games

    async def date_unchecked(self) -> None:
        """Count the reviews that were made of a live word after the tries, once it has ended."""
        now, pool = self._clock(), load_pool()
        ended = range(recent_puzzles(now).start, live_puzzles(now).start)
        found = [
            (number, puzzle)
            for puzzle in ended
            for number, word in await store.undated(self._db.scanner, puzzle, starts_at(puzzle))
            if pool.tiers[pool.index(word)] == ANSWER
        ]
        if found:
            async with self._db.write() as sql:
                await store.date_as_daily(sql, found)

    async def _review(self, words: tuple[str, ...], answer: str | None, hard: bool) -> Review:
        named = parse_word(answer) if answer else words[-1] if words else None
        return await self._workers.slow.run(_review_game, words, named, hard)

    async def _recent_puzzle(
        self, server: int | None, player: int, word: str
    ) -> tuple[int | None, bool]:
        """The one with this answer, and whether any has an answer that is not known.

        A live one is found only while the player's tries last. `date_unchecked` finds the rest.
        """
        checked = await self._tries.check_word(server, player, recent_puzzles(self._clock()), word)
        return min(checked.matches, default=None), bool(checked.unknown)

    async def _keep(
        self,
        player: int,
        review: Review,
        origin: Origin,
        puzzle: int | None,
        *,
        may_be_daily: bool = False,
    ) -> Reviewed:
        words = tuple(turn.word for turn in review.turns)
        figures = review.cost, review.luck, review.turns[0].cost
        game = ReviewedGame(words, review.answer, review.hard, *figures, origin, puzzle)
        # The cost of finding an unlisted answer is the list's fault, so it stays out of /stats.
        daily = (puzzle is not None or may_be_daily) and review.listed
        now = self._clock()
        async with self._db.write(player=player) as sql:
            number = await store.add(sql, player, game, daily, now)
        return Reviewed(number, game, review, await self._hindsight(review, game))

    async def _hindsight(self, review: Review, game: ReviewedGame) -> Hindsight:
        """It does not hang on whether this is a live puzzle's word, which it would give away."""
        past = (await self._past.ended()).words
        if game.origin is Origin.PRACTICE or not past:
            return Hindsight()
        typed = game.origin is Origin.TYPED  # and so perhaps a game from the archive
        puzzle = last_answered(past, game.answer) if typed else game.puzzle
        return await self._workers.slow.run(look_back, review, past, puzzle)


def own_grid(player: int, post: Post) -> PastedGrid:
    """The grid in a message, if it is this player's to review."""
    shares = [share for share in parse_shares(post.text) if share.rows]
    if not shares:
        raise RequestError(
            "That message holds no Wordle grid or screenshot. Try `/review` with words."
        )
    if (parsed := parse_post(post)).player.id != player:
        raise RequestError("That grid is someone else's. You can review only your own.")
    share = shares[-1]
    counts = any(result.puzzle == share.puzzle for result in parsed.results)
    words = share.words if all(share.words) else ()
    return PastedGrid(share.rows, share.hard, share.puzzle if counts else None, words)


def check_colors(rows: History, answer: str) -> None:
    for word in (*(word for word, _ in rows), answer):
        load_pool().index(word)  # a slip of the finger is likelier than a wrong word
    for number, (word, colors) in enumerate(rows, 1):
        if not gives(answer, [(word, colors)]):
            raise RequestError(
                f"Row {number} does not fit: {word.upper()} against {parse_word(answer).upper()} "
                f"gives {score_guess(word, answer)}, but the grid shows {colors}. Check the words."
            )


@lru_cache(maxsize=256)
def _review_game(words: tuple[str, ...], answer: str | None, hard: bool) -> Review:
    return review_game(words, answer=answer, hard=hard)
