"""The review of a stored grid: an estimate, and the way from there to the exact one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Result
from bot.core.puzzles import live_puzzles
from bot.core.sql import Sql
from bot.features.answers.tries import TRIES, Attempt, Kind, Tries, is_live
from bot.features.coach import picking, store
from bot.features.coach.picking import Picking, Picks
from bot.features.coach.reviews import GameWords, Reviewed, Reviews
from bot.features.deduction.rules import KnownAnswer, KnownAnswers
from bot.features.games.rules import Games
from bot.features.results.store import standings
from bot.features.strategies.rules import Yardsticks
from solver import score_guess
from solver.feedback import ALL_GREEN, parse_word
from solver.fitting import could_give
from solver.grids import GridReview, Habit, review_grid
from solver.pool import load_pool

DAYS = 365  # how far back grids are looked for
GAMES = 40  # of which this many of the latest are read


class Habits:
    """Learns how a player tends to open, from the first rows of their grids."""

    def __init__(self, app: App) -> None:
        self._db, self._workers, self._clock = app.db, app.workers, app.clock
        self._answers = app.service(KnownAnswers)

    async def before(self, server: int, player: int, puzzle: int) -> Habit:
        """From earlier puzzles that have ended.

        A live one is left out, or a made-up first row could ask what a word gets on its answer.
        """
        stop = min(puzzle, live_puzzles(self._clock()).start)
        days = range(stop - DAYS, stop)
        results = await standings.of_player(self._db.reader, server, player, days)
        rows = dict([(result.puzzle, result.grid[0]) for result in results if result.grid][-GAMES:])
        known = await self._answers.of(server, rows.keys())
        games = [(known[day].word, row) for day, row in rows.items() if day in known]
        return await self._workers.quick.run(_learn, games)


class Obstacle(Enum):
    """Why a grid has no figures."""

    NO_ANSWER = auto()
    MISFIT = auto()  # no word gives one of its rows
    TOO_MANY_GRIDS = auto()


class Certainty(Enum):
    """How far the answer behind an estimate can be trusted."""

    GIVEN = auto()  # by an admin, the feed or the player
    UNCONFIRMED = auto()  # it is from a member's posted game
    DEDUCED = auto()


@dataclass(frozen=True)
class Estimate:
    """The review of a grid whose words are not all known.

    Only `picking` holds words, and it is there only for someone who may know the answer.
    """

    result: Result
    review: GridReview
    par: float
    scores: dict[str, float]  # each strategy's
    certainty: Certainty
    picking: Picking | None = None

    @property
    def passed_over(self) -> bool:
        """Whether a word that was pasted beside a row could not be used."""
        pasted, grid = self.result.pasted_words, self.result.grid
        if not self.picking:  # a winning word that was accepted would have begun it
            return bool(pasted and pasted[-1] and grid[-1] == ALL_GREEN)
        usable = picking.fitting(picking.written(self.result), grid, self.picking.answer)
        return any(word and word != kept for word, kept in zip(pasted, usable, strict=False))


@dataclass(frozen=True)
class NoEstimate:
    """A grid that cannot be reviewed from its colors, and why."""

    result: Result
    obstacle: Obstacle


GridOutcome = Reviewed | Estimate | NoEstimate


class GridReviews:
    """Reviews a player's stored grids. Where `server` is None, any server's will do."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._answers = app.service(KnownAnswers)
        self._yardsticks = app.service(Yardsticks)
        self._games, self._reviews = app.service(Games), app.service(Reviews)
        self._lane = app.workers.quick
        self._habits = app.service(Habits)
        self._tries = app.service(Tries)

    async def latest_unless_typed_since(self, server: int | None, player: int) -> Result | None:
        """Their newest result that has a grid, if they have not typed a later game here."""
        if not (found := await self._find(server, player, None)):
            return None
        _, pasted = found
        return None if await self._games.has_later_game(player, pasted) else pasted

    async def opener(self, server: int | None, player: int) -> str | None:
        """Their usual opener. It is for their eyes alone, as it turns their grids into letters."""
        return (await self.opening(server, player)).opener

    async def opening(self, server: int | None, player: int) -> Habit:
        """What the first rows of their grids say of how they open."""
        if not (found := await self._find(server, player, None)):
            return Habit()
        home, result = found
        return await self._habits.before(home, player, result.puzzle + 1)

    async def latest_is_hard(self, server: int | None, player: int) -> bool | None:
        """Whether their newest grid is from hard mode. None if they have no grid."""
        found = await self._find(server, player, None)
        return found[1].hard if found else None

    async def open(
        self, server: int | None, player: int, puzzle: int | None, typed: str = ""
    ) -> GridOutcome:
        """The best review there is of their game. `typed` is what they say the answer was."""
        home, result = await self._own(server, player, puzzle)
        if reviewed := await self._from_own_words(result):
            return reviewed
        known = await self._known(home, result.puzzle)
        if answer := await self._players_answer(result, known, typed):
            return await self._with_words(home, result, answer, Certainty.GIVEN)
        if not known:
            return NoEstimate(result, Obstacle.NO_ANSWER)
        grid = Attempt(player, " ".join(result.grid), Kind.GRID)
        if not await self._tries.allow(grid, result.puzzle):
            return NoEstimate(result, Obstacle.TOO_MANY_GRIDS)
        if not could_give(known.word, result.grid):
            return NoEstimate(result, Obstacle.MISFIT if known.confirmed else Obstacle.NO_ANSWER)
        if not is_live(result.puzzle, self._clock()):
            return await self._with_words(home, result, known.word, _certainty(known))
        habit = await self._habits.before(home, player, result.puzzle)
        return await self._estimate(home, result, known.word, habit, _certainty(known))

    async def pick(
        self,
        server: int | None,
        player: int,
        puzzle: int,
        answer: str,
        words: Sequence[str | None],
        typed: str | None = None,
    ) -> GridOutcome:
        """Go on from the `words` picked so far, with any that are `typed` for the next rows."""
        home, result = await self._own(server, player, puzzle)
        known = await self._known(home, puzzle)
        answer = await self._checked(result, known, answer)
        picks = picking.fitting(words, result.grid, answer)  # the grid may have been edited
        if typed is not None:
            picks = picking.with_typed(picks, typed, result.grid, answer)
        if None not in picks:
            return await self._exact(result, picks, answer)
        return await self._offer(home, result, known, answer, picks)

    async def take_back(
        self, server: int | None, player: int, puzzle: int, answer: str, words: Sequence[str]
    ) -> Estimate:
        """Forget the exact review of `words`, one of which was picked by mistake."""
        home, result = await self._own(server, player, puzzle)
        known = await self._known(home, puzzle)
        answer = await self._checked(result, known, answer)
        await self._reviews.withdraw(player, words)
        picks = picking.fitting(words, result.grid, answer)
        return await self._offer(home, result, known, answer, picks)

    async def _with_words(
        self, server: int, result: Result, answer: str, certainty: Certainty
    ) -> GridOutcome:
        """For a player who may know the answer."""
        words = picking.fitting(picking.written(result), result.grid, answer)
        if None not in words:
            return await self._exact(result, words, answer)
        habit = await self._habits.before(server, result.player, result.puzzle)
        begun = await self._lane.run(picking.begin, result, answer, habit)
        return replace(
            await self._estimate(server, result, answer, habit, certainty), picking=begun
        )

    async def _offer(
        self, server: int, result: Result, known: KnownAnswer | None, answer: str, words: Picks
    ) -> Estimate:
        certainty = Certainty.GIVEN
        # While the puzzle is live, a doubt would tell them that their word is the one we have.
        if known and known.word == answer and not is_live(result.puzzle, self._clock()):
            certainty = _certainty(known)
        habit = await self._habits.before(server, result.player, result.puzzle)
        offered = await self._lane.run(picking.offer, result, answer, habit, words)
        estimate = await self._estimate(server, result, answer, habit, certainty)
        return replace(estimate, picking=offered)

    async def _find(
        self, server: int | None, player: int, puzzle: int | None
    ) -> tuple[int, Result] | None:
        if not (found := await store.newest_grid(self._db.reader, server, player, puzzle)):
            return None
        home, day = found
        results = await standings.of_player(self._db.reader, home, player, range(day, day + 1))
        if not results or not results[0].grid:
            return None
        return home, await with_its_words(self._db.reader, results[0])

    async def _own(self, server: int | None, player: int, puzzle: int | None) -> tuple[int, Result]:
        if found := await self._find(server, player, puzzle):
            return found
        which = "yet" if puzzle is None else f"for Wordle {puzzle:,}"
        raise RequestError(
            f"Wordpar has no grid of yours {which}. Paste your result with its squares, or use "
            "`/review` with your words."
        )

    async def _known(self, server: int, puzzle: int) -> KnownAnswer | None:
        known = (await self._answers.of(server, [puzzle])).get(puzzle)
        return known if known and known.word in load_pool() else None

    async def _from_own_words(self, result: Result) -> Reviewed | None:
        """The exact review, if the player has given every word. The true answer plays no part."""
        words = picking.written(result)
        won_with = words[-1] if result.grid[-1] == ALL_GREEN else None
        if won_with and None not in picking.fitting(words, result.grid, won_with):
            return await self._exact(result, words, won_with)
        kept = await store.reviews_of(self._db.reader, result.player, result.puzzle)
        for guesses, answer in kept:
            if tuple(score_guess(guess, answer) for guess in guesses) == result.grid:
                return await self._exact(result, tuple(guesses), answer)
        return None

    async def _players_answer(
        self, result: Result, known: KnownAnswer | None, typed: str
    ) -> str | None:
        """The answer, if the player has typed it, or pasted it beside the winning row."""
        if typed:
            return await self._checked(result, known, typed)
        if result.grid[-1] == ALL_GREEN and (pasted := picking.written(result)[-1]):
            with suppress(RequestError):  # a remark in spoiler bars is no reason to refuse
                return await self._checked(result, known, pasted)
        return None

    async def _checked(self, result: Result, known: KnownAnswer | None, typed: str) -> str:
        """The word that the player says is the answer. No refusal says how close it was."""
        word = parse_word(typed)
        load_pool().index(word)
        if not could_give(word, result.grid):
            raise RequestError(
                f"No guesses give your grid's colors if the answer is {word.upper()}. "
                "Check the word."
            )
        if not known or not known.confirmed:  # the player knows better than our guess
            return word
        if not await self._tries.allow(Attempt(result.player, word), result.puzzle):
            raise RequestError(
                f"Wordpar checks only {TRIES} words from you while a puzzle is live. "
                "Press **Type my words**, or come back when it has ended everywhere."
            )
        if word != known.word:
            raise RequestError(
                f"{word.upper()} is not the answer that Wordpar has for Wordle {result.puzzle:,}. "
                "Check the spelling, or press **Type my words**."
            )
        return word

    async def _estimate(
        self, server: int, result: Result, answer: str, habit: Habit, certainty: Certainty
    ) -> Estimate:
        review = await self._lane.run(
            review_grid, result.grid, answer, habit=habit, hard=result.hard
        )
        words = {result.puzzle: answer}
        yardsticks = await self._yardsticks.by_puzzle(words, hard=result.hard, server=server)
        yardstick = yardsticks[result.puzzle]
        scores = {key: run.guesses for key, run in yardstick.runs.items()}
        return Estimate(result, review, yardstick.par, scores, certainty)

    async def _exact(self, result: Result, words: Picks, answer: str) -> Reviewed:
        game = GameWords.behind(result, tuple(filter(None, words)), answer)
        return await self._reviews.keep(result.player, game, daily=True)


async def with_its_words(sql: Sql, result: Result) -> Result:
    """The result with the fullest words that any post of the same game came with."""
    posted = await store.words_behind(sql, result.player, result.puzzle, result.grid)
    if result.words or not posted:
        return result
    return replace(result, pasted_words=min(posted, key=lambda words: words.count("")))


def _learn(games: list[tuple[str, str]]) -> Habit:
    habit, pool = Habit(), load_pool()
    for answer, row in games:
        if answer in pool:
            habit = habit.after(answer, row)
    return habit


def _certainty(known: KnownAnswer) -> Certainty:
    if known.confirmed:
        return Certainty.GIVEN
    return Certainty.DEDUCED if known.deduced else Certainty.UNCONFIRMED
