"""Reviews of finished games: skill and luck."""

from dataclasses import dataclass
from functools import lru_cache

from bot.errors import RequestError
from bot.models import Game, Post, ReviewedGame
from bot.puzzles import Clock, recent_puzzles
from bot.reading import Share, parse_shares, parse_words
from bot.services.answers import Answers, gives
from bot.services.intake import read_post
from bot.store import Database, reviews
from bot.workers import Workers
from solver import Review, review_game, score_guess
from solver.clues import History
from solver.feedback import ALL_GREEN, parse_word
from solver.pool import load_pool


@dataclass(frozen=True)
class Reviewed:
    number: int  # for its Share button
    review: Review


class Reviews:
    def __init__(self, db: Database, answers: Answers, workers: Workers, clock: Clock) -> None:
        self._db, self._answers, self._workers, self._clock = db, answers, workers, clock

    async def of_words(
        self, player: int, server: int | None, text: str, answer: str | None, hard: bool
    ) -> Reviewed:
        review = await self._review(tuple(parse_words(text)), answer, hard)
        return await self._keep(player, review, await self._is_daily(server, review, False))

    async def of_game(self, server: int | None, game: Game, answer: str | None) -> Reviewed:
        answer = answer or game.answer
        if not answer:
            raise RequestError("That game was lost, so add its answer: `/review answer:WORD`.")
        _check_colors(game.rows, answer)
        review = await self._review(game.words, answer, game.hard)
        daily = not game.practice and await self._is_daily(server, review, True)
        return await self._keep(game.player, review, daily)

    async def of_grid(
        self, player: int, grid: tuple[str, ...], text: str, answer: str | None, hard: bool
    ) -> Reviewed:
        """Review the words behind a pasted grid, once they are seen to give its colors."""
        words = parse_words(text)
        if len(words) != len(grid):
            raise RequestError(
                f"That grid has {len(grid)} rows, so it needs {len(grid)} words, not {len(words)}. "
                "Give every guess in order, the last one too."
            )
        answer = words[-1] if ALL_GREEN in grid else answer
        if not answer:
            raise RequestError("That game was lost, so the review needs its answer as well.")
        _check_colors(list(zip(words, grid, strict=True)), answer)
        return await self._keep(player, await self._review(tuple(words), answer, hard), True)

    async def again(self, player: int, number: int) -> Review:
        if not (game := await reviews.get(self._db.reader, player, number)):
            raise RequestError("That review is no longer kept. Make it again with `/review`.")
        return await self._review(game.words, game.answer, game.hard)

    async def _review(self, words: tuple[str, ...], answer: str | None, hard: bool) -> Review:
        named = parse_word(answer) if answer else words[-1] if words else None
        return await self._workers.slow.run(_review_game, words, named, hard)

    async def _is_daily(self, server: int | None, review: Review, if_unsure: bool) -> bool:
        recent = recent_puzzles(self._clock())
        known = await self._answers.confirmed(server, recent)
        return review.answer in known.values() or (if_unsure and len(known) < len(recent))

    async def _keep(self, player: int, review: Review, daily: bool) -> Reviewed:
        words = tuple(turn.word for turn in review.turns)
        game = ReviewedGame(
            words, review.answer, review.hard, review.cost, review.luck, review.turns[0].cost
        )
        async with self._db.write() as sql:
            return Reviewed(await reviews.add(sql, player, game, daily, self._clock()), review)


def own_grid(player: int, post: Post) -> Share:
    """The grid in a message, if it is this player's to review."""
    shares = [share for share in parse_shares(post.text) if share.rows]
    if not shares:
        raise RequestError("That message holds no Wordle grid. You can use `/review` with words.")
    if read_post(post).player.id != player:
        raise RequestError("That grid is someone else's. You can review only your own.")
    return shares[-1]


@lru_cache(maxsize=256)
def _review_game(words: tuple[str, ...], answer: str | None, hard: bool) -> Review:
    return review_game(words, answer=answer, hard=hard)


def _check_colors(rows: History, answer: str) -> None:
    for word in (*(word for word, _ in rows), answer):
        load_pool().index(word)  # a slip of the finger is likelier than a wrong word
    for number, (word, colors) in enumerate(rows, 1):
        if not gives(answer, [(word, colors)]):
            raise RequestError(
                f"Row {number} does not fit: {word.upper()} against {parse_word(answer).upper()} "
                f"gives {score_guess(word, answer)}, but the grid shows {colors}. Check the words."
            )
