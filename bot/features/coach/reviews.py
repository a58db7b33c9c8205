"""Reviews of finished games: skill and luck."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cachetools import LRUCache

from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Game, Post, Result
from bot.core.puzzles import live_puzzles, recent_puzzles, starts_at
from bot.features.answers.rules import PastAnswers
from bot.features.answers.tries import Tries
from bot.features.coach import store
from bot.features.coach.store import Origin, ReviewedGame, TurnCost
from bot.features.results.intake import parse_post
from bot.reading import parse_shares
from bot.reading.shares.typed import parse_words
from solver import Review, review_game, score_guess
from solver.clues import History, hard_mode_breach
from solver.feedback import ALL_GREEN, parse_word
from solver.fitting import gives
from solver.habits import habit_of
from solver.pool import ANSWER, load_pool
from solver.review import replay, strategies_in_place


@dataclass(frozen=True)
class Reviewed:
    """A finished review, with what is stored of it."""

    number: int  # for its Share button
    game: ReviewedGame
    review: Review


@dataclass(frozen=True)
class PastedGrid:
    """A pasted game, whose words have yet to be given."""

    rows: tuple[str, ...]
    hard: bool
    puzzle: int | None  # None unless it counts as a daily game
    words: tuple[str, ...] = ()  # if all of them were pasted beside the rows


@dataclass(frozen=True)
class GameWords:
    """A finished game to review: its words, and which game it was."""

    words: tuple[str, ...]
    answer: str
    hard: bool
    origin: Origin
    puzzle: int | None = None

    @classmethod
    def of(cls, game: ReviewedGame) -> "GameWords":
        return cls(game.words, game.answer, game.hard, game.origin, game.puzzle)

    @classmethod
    def behind(cls, result: Result, words: tuple[str, ...], answer: str) -> "GameWords":
        """A posted game. Its star is passed over if its words break hard mode's rules."""
        game = cls(words, answer, False, Origin.PLAYED, result.puzzle)
        return replace(game, hard=result.hard and game.obeys_hard_mode)

    @property
    def rows(self) -> list[tuple[str, str]]:
        return [(word, score_guess(word, self.answer)) for word in self.words]

    @property
    def obeys_hard_mode(self) -> bool:
        rows = self.rows
        return not any(hard_mode_breach(rows[:turn], word) for turn, word in enumerate(self.words))


class Reviews:
    """Reviews games whose words are all known, and stores the figures."""

    def __init__(self, app: App) -> None:
        self._db, self._workers, self._clock = app.db, app.workers, app.clock
        self._tries = app.service(Tries)
        self._past = app.service(PastAnswers)
        self._recent: LRUCache[tuple[object, ...], Review] = LRUCache(256)

    async def of_words(
        self, player: int, server: int | None, text: str, answer: str | None, hard: bool
    ) -> Reviewed:
        words = tuple(parse_words(text))
        replay(load_pool(), words, answer or None, hard=hard)  # so that a slip costs no try
        answer = parse_word(answer or words[-1])
        game, _ = await self._dated(server, player, GameWords(words, answer, hard, Origin.TYPED))
        return await self.keep(player, game, daily=game.puzzle is not None)

    async def of_game(self, server: int | None, game: Game, answer: str | None) -> Reviewed:
        answer = answer or game.answer
        if not answer:
            raise RequestError("That game was lost, so add its answer: `/review answer:WORD`.")
        check_colors(game.rows, answer)
        origin = Origin.PRACTICE if game.practice else Origin.PLAYED
        played = GameWords(game.words, parse_word(answer), game.hard, origin, game.puzzle)
        if game.practice or game.puzzle is not None:  # an old puzzle is no daily game
            return await self.keep(game.player, played, daily=False)
        played, unsure = await self._dated(server, game.player, played)
        return await self.keep(game.player, played, daily=played.puzzle is not None or unsure)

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
        game = GameWords(
            tuple(words), parse_word(answer), pasted.hard, Origin.PLAYED, pasted.puzzle
        )
        return await self.keep(player, game, daily=pasted.puzzle is not None)

    async def again(self, player: int, number: int) -> Reviewed:
        if not (game := await store.get(self._db.reader, player, number)):
            raise RequestError("That review is no longer kept. Make it again with `/review`.")
        return Reviewed(number, *await self.work_out(GameWords.of(game)))

    async def keep(self, player: int, game: GameWords, *, daily: bool) -> Reviewed:
        """Review a game and store it. A `daily` one counts in the player's progress."""
        figures, review = await self.work_out(game)
        # The cost of finding an unlisted answer is the list's fault, so it stays out of /stats.
        async with self._db.write(player=player) as sql:
            number = await store.add(sql, player, figures, daily and review.listed, self._clock())
        return Reviewed(number, figures, review)

    async def work_out(self, game: GameWords) -> tuple[ReviewedGame, Review]:
        """A game's review, with the figures to store. It stores nothing itself."""
        past = await self.answers_before(game)
        key = game.words, game.answer, game.hard, len(past or ())
        if not (review := self._recent.get(key)):
            review = self._recent[key] = await self._workers.slow.run(
                review_game,
                game.words,
                answer=game.answer,
                hard=game.hard,
                past_answers=past,
                others=False,
            )
        figures = ReviewedGame(
            **vars(game),
            cost=review.cost,
            luck=review.luck,
            opener_cost=review.turns[0].cost,
            by_forecast=past is not None,
            turn_costs=turn_costs(review),
        )
        return figures, review

    async def strategies_in_place(self, reviewed: Reviewed) -> list[dict[str, str]]:
        """For each turn, what the boards' strategies would have played there."""
        past = await self.answers_before(GameWords.of(reviewed.game))
        return await self._workers.slow.run(strategies_in_place, reviewed.review, past_answers=past)

    async def withdraw(self, player: int, words: Sequence[str]) -> None:
        """Forget the review of words that were misread or mispicked, so the true one counts."""
        async with self._db.write() as sql:
            await store.withdraw(sql, player, words)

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

    async def _dated(
        self, server: int | None, player: int, game: GameWords
    ) -> tuple[GameWords, bool]:
        """The game with its puzzle if that is found, and whether a puzzle's word was not known.

        Words that give a grid which the player posted are that day's game. Otherwise it is the
        recent puzzle with this answer. A live one is found only while the player's tries last, and
        `date_unchecked` finds the rest.
        """
        grid = [colors for _, colors in game.rows]
        posted = await store.puzzles_with_grid(self._db.reader, player, grid)
        puzzles = sorted({*recent_puzzles(self._clock()), *posted})
        checked = await self._tries.check_word(server, player, puzzles, game.answer)
        # Where the word is not known the grid has to do, unless it would suit several days.
        possible = checked.matches or (checked.unknown if len(posted) == 1 else [])
        if (puzzle := max(posted.keys() & possible, default=None)) is not None:
            hard = game.hard or (posted[puzzle] and game.obeys_hard_mode)
            return replace(game, origin=Origin.PLAYED, puzzle=puzzle, hard=hard), False
        return replace(game, puzzle=min(checked.matches, default=None)), bool(checked.unknown)

    async def answers_before(self, game: GameWords) -> dict[int, str] | None:
        """Those that its hints would have gone by, or None if they would have used no forecast.

        They do not hang on whether this is a live puzzle's word, which they would give away.
        """
        past = await self._past.ended()
        if not (game.origin.may_be_a_puzzle and past.complete):
            return None
        typed = game.origin is Origin.TYPED  # and so perhaps a game from the archive
        puzzle = last_answered(past.words, game.answer) if typed else game.puzzle
        return answers_before(past.words, puzzle)


def last_answered(past: Mapping[int, str], word: str) -> int | None:
    return max((puzzle for puzzle in past if past[puzzle] == word), default=None)


def answers_before(past: Mapping[int, str], puzzle: int | None) -> dict[int, str]:
    """With no `puzzle`, the game came after them all."""
    return {each: word for each, word in past.items() if puzzle is None or each < puzzle}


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


def turn_costs(review: Review) -> tuple[TurnCost, ...]:
    """What is kept of each turn, for advice and drills."""
    rows = [(turn.word, turn.colors) for turn in review.turns]
    costs = []
    for played, turn in enumerate(review.turns):
        better = turn.better.word if turn.better else None
        habit = habit_of(rows[:played], turn.word, better) if better else None
        costs.append(TurnCost(turn.cost, better, habit))
    return tuple(costs)


def check_colors(rows: History, answer: str) -> None:
    for word in (*(word for word, _ in rows), answer):
        load_pool().index(word)  # a slip of the finger is likelier than a wrong word
    for number, (word, colors) in enumerate(rows, 1):
        if not gives(answer, [(word, colors)]):
            raise RequestError(
                f"Row {number} does not fit: {word.upper()} against {parse_word(answer).upper()} "
                f"gives {score_guess(word, answer)}, but the grid shows {colors}. Check the words."
            )
