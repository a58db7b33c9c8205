"""Each person's own game, and the practice game beside it."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, timedelta
from enum import Enum, IntEnum, auto

import numpy as np

from bot.core.app import App
from bot.core.errors import LimitError, RequestError, WordparError
from bot.core.limits import Locks
from bot.core.models import Game, Result
from bot.core.puzzles import live_puzzles, puzzle_at
from bot.features.answers.rules import PastAnswers
from bot.features.games import store
from bot.features.games.drafts import LONGEST_DRAFT, Draft, RefusedRowsError, as_typed
from bot.features.strategies.rules import Forecasts, Yardstick, Yardsticks
from bot.reading.shares.typed import parse_rows
from solver import SolverError, score_guess
from solver.clues import Row, hard_mode_breach
from solver.pool import load_pool
from solver.position import Position
from solver.practice import pick_secret
from solver.strategies import FORECAST

IDLE = timedelta(hours=6)

PRACTICE_OVER = "That practice game is over. Start another with `/play`."
NO_COLORS = (
    "Add the colors that Wordle showed, as in `/guess crane BYBBG`. "
    "To have Wordpar do the coloring, start a practice game with `/play`."
)


class Change(Enum):
    """What a person should be told has just happened to their game."""

    NEW = auto()
    NEW_AFTER_FINISHED = auto()
    NEW_AFTER_IDLE = auto()
    RESUMED = auto()
    UNDONE = auto()
    CORRECTED = auto()


@dataclass(frozen=True)
class GameState:
    """A game after a change, with all that its message shows."""

    game: Game
    position: Position
    change: Change | None = None
    earlier: Game | None = None  # the idle game that this one took the place of
    yardstick: Yardstick | None = None  # once the answer is out


class Games:
    """Starts, changes and finds each player's games."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._yardsticks, self._forecasts = app.service(Yardsticks), app.service(Forecasts)
        self._past, self._lane = app.service(PastAnswers), app.workers.endings
        self.lock = Locks()  # one change at a time for each player

    async def guess(self, player: int, word: str, colors: str | None) -> GameState:
        """Add a row: with colors to the person's own game, and without to their practice."""
        if colors is None and len(parts := word.split(maxsplit=1)) == 2:
            word, colors = parts  # Discord leaves both in `word` unless one moves to `colors`
        async with self.lock(player):
            stored = await store.of_player(self._db.reader, player)
            practice = colors is None and self._is_practicing(stored)
            last = next((game for game in stored if game.practice == practice), None)
            change = None
            if last and self._is_under_way(last):
                game = last
            else:
                game = self._fresh(player, bool(last and last.hard), practice)
                if last:
                    change = Change.NEW_AFTER_FINISHED if last.over else Change.NEW_AFTER_IDLE
            if practice:
                game = _with_row(game, word, colors)
            else:
                async with self._keeping_draft(game, as_typed([*game.rows, (word, colors or "")])):
                    if colors is None:
                        raise RequestError(NO_COLORS)
                    game = _with_row(game, word, colors)
            state = await self._save(game, change)
            return replace(state, earlier=last) if change is Change.NEW_AFTER_IDLE else state

    async def guess_in_practice(self, player: int, number: int, word: str) -> GameState:
        """Add a row to the practice game whose Guess button was pressed."""
        async with self.lock(player):
            game = _pick_current(await store.of_player(self._db.reader, player), number)
            return await self._save(with_guess(game, word))

    async def state(self, player: int, number: int) -> GameState:
        """The game on a button as it stands, if no other has taken its place."""
        game = _pick_current(await store.of_player(self._db.reader, player), number)
        return GameState(game, position_of(game))

    async def start(
        self, player: int, *, hard: bool, rows: str = "", puzzle: int | None = None
    ) -> GameState:
        game = self._fresh(player, hard, practice=False, puzzle=puzzle)
        async with self.lock(player):
            async with self._keeping_draft(game, rows):
                game = _with_rows(game, parse_rows(rows))
            return await self._save(game, Change.NEW)

    async def start_from_screenshot(
        self,
        player: int,
        rows: Sequence[Row],
        *,
        hard: bool | None,
        aside: bool,
        puzzle: int | None = None,
    ) -> GameState:
        """Start a game from a screenshot's rows.

        If `hard` is None, it is the last game's mode, unless these rows break hard mode.
        A game that is taken `aside` leaves another that is under way as the current one.
        """
        async with self.lock(player):
            stored = await store.of_player(self._db.reader, player)
            last = next((game for game in stored if not game.practice), None)
            if hard is None:
                hard = bool(last and last.hard) and _keeps_hard_mode(rows)
            game = self._fresh(player, hard, practice=False, puzzle=puzzle)
            async with self._keeping_draft(game, as_typed(rows)):
                game = _with_rows(game, rows)
            state = await self._save(game)
            under_way = last and self._is_under_way(last)
            if aside and last and under_way and last.rows != tuple(rows[: len(last.rows)]):
                await self._save(last)
            return state

    async def to_correct(self, player: int, number: int, draft: int = 0) -> tuple[Game, str]:
        """The game behind a Correct button, and the text of its form.

        A button on a refusal has the number of a draft, whose game may not be stored yet.
        """
        if not draft:
            game = await self.by_number(player, number)
            return game, as_typed(game.rows)
        if not (kept := await store.get_draft(self._db.reader, player, draft)):
            raise RequestError("Those rows are no longer kept. Enter them with `/new rows:`.")
        if kept.game is None:
            return self._fresh(player, kept.hard, practice=False, puzzle=kept.puzzle), kept.text
        return await self.by_number(player, kept.game), kept.text

    async def correct(self, game: Game, text: str) -> GameState:
        """Put the rows of a form in the place of all of a game's own."""
        async with self.lock(game.player):
            async with self._keeping_draft(game, text):
                if not (rows := parse_rows(text)):
                    raise RequestError("Give each word with its colors, as in CRANE BYBBG.")
                game = _with_rows(replace(game, rows=()), rows)
            return await self._save(game, Change.CORRECTED)

    async def name_puzzle(self, player: int, number: int, puzzle: int | None) -> Game:
        """Make the game on a button an old puzzle, or with None today's game again.

        With no number, start a game of that puzzle.
        """
        if puzzle is not None:
            self._check_ended(puzzle)
        async with self.lock(player):
            stored = await store.of_player(self._db.reader, player)
            if number:
                game = _pick_current(stored, number)
            else:
                game = self._fresh(player, bool(stored and stored[0].hard), practice=False)
            return (await self._save(replace(game, puzzle=puzzle))).game

    async def practice(self, player: int, *, hard: bool) -> GameState:
        async with self.lock(player):
            return await self._save(self._fresh(player, hard, practice=True), Change.NEW)

    async def undo(self, player: int, number: int | None = None) -> GameState:
        async with self.lock(player):
            game = await self.current(player, number)
            if not game or not game.rows:
                raise RequestError("There is no guess to take back. Add one with `/guess`.")
            if game.practice and game.over:
                raise RequestError(PRACTICE_OVER)
            return await self._save(replace(game, rows=game.rows[:-1]), Change.UNDONE)

    async def resume(self, player: int, number: int, earlier: int) -> GameState:
        """Move a new game's rows to the end of the idle game whose place it took."""
        async with self.lock(player):
            stored = await store.of_player(self._db.reader, player)
            idle, new = _pick(stored, earlier), _pick_current(stored, number)
            async with self._keeping_draft(idle, as_typed([*idle.rows, *new.rows])):
                joined = _with_rows(idle, new.rows)
            return await self._save(joined, Change.RESUMED, instead_of=new)

    async def current(self, player: int, number: int | None = None) -> Game | None:
        """The game last touched, or the one on a button if no other has taken its place."""
        stored = await store.of_player(self._db.reader, player)
        if number is None:
            return stored[0] if stored else None
        return _pick_current(stored, number)

    async def by_number(self, player: int, number: int) -> Game:
        """The game on a button, even if another has taken its place."""
        return _pick(await store.of_player(self._db.reader, player), number)

    async def has_later_game(self, player: int, pasted: Result) -> bool:
        """Whether their latest game is one that was typed here, and not this pasted one."""
        stored = await store.of_player(self._db.reader, player)
        if not (game := next((game for game in stored if game.rows), None)):
            return False
        that_day = not game.practice and abs(game.touched_at - pasted.posted_at) < timedelta(days=1)
        if that_day and game.grid == pasted.grid[: len(game.grid)]:
            return game.over  # they are one game, and the typed one has the words
        abandoned = not game.over and self.idle(game)
        return game.touched_at >= pasted.posted_at and not abandoned

    async def finished(self, player: int, number: int | None = None) -> Game:
        """The game on a button, or else the last one that has rows. It has to be over."""
        stored = await store.of_player(self._db.reader, player)
        played = (game for game in stored if game.rows)
        game = next(played, None) if number is None else _pick(stored, number)
        if game is None:
            raise RequestError(
                "You have no game here yet. Paste your grid in the server, add a `picture` of your "
                "game, or name its guesses, as in `/review crane slate`."
            )
        if not game.over:
            raise RequestError("That game is not finished. Add its other rows with `/guess` first.")
        return game

    def _fresh(self, player: int, hard: bool, practice: bool, puzzle: int | None = None) -> Game:
        if puzzle is not None:
            self._check_ended(puzzle)
        secret = pick_secret(load_pool(), np.random.default_rng()) if practice else None
        return Game(player, self._clock(), hard, secret, puzzle=puzzle)

    def _check_ended(self, puzzle: int) -> None:
        if puzzle >= (first_live := live_puzzles(self._clock()).start):
            raise RequestError(
                f"Wordle {puzzle:,} has not ended everywhere, so it is no old puzzle. The latest "
                f"that has is {first_live - 1:,}. Today's game needs no number."
            )

    def idle(self, game: Game) -> bool:
        has_begun = bool(game.rows) or game.puzzle is not None
        return has_begun and self._clock() - game.touched_at >= IDLE

    def _is_under_way(self, game: Game) -> bool:
        return not game.over and not self.idle(game)

    def _is_practicing(self, stored: list[Game]) -> bool:
        """Whether their practice game is under way, or is the game that they touched last."""
        last = next((game for game in stored if game.practice), None)
        return last is not None and (last is stored[0] or self._is_under_way(last))

    @asynccontextmanager
    async def _keeping_draft(self, game: Game, text: str) -> AsyncIterator[None]:
        """If the rows that are meant for `game` are refused, keep their text for Correct."""
        try:
            yield
        except (SolverError, WordparError) as error:
            if len(text) > LONGEST_DRAFT:
                raise
            draft = Draft(text, game.id, game.hard, game.puzzle)
            async with self._db.write(player=game.player) as sql:
                number = await store.add_draft(sql, game.player, draft, self._clock())
            raise RefusedRowsError(str(error), number) from error

    async def _save(
        self, game: Game, change: Change | None = None, instead_of: Game | None = None
    ) -> GameState:
        touched = replace(game, touched_at=self._clock())
        if game.won and game.puzzle is not None:
            its_answer = (await self._past.ended()).words.get(game.puzzle, game.answer)
            if its_answer != game.answer:  # so it was not that puzzle after all
                touched = replace(touched, puzzle=None)
        async with self._db.write(player=game.player) as sql:
            game = await store.save(sql, touched)
            if instead_of:
                await store.delete(sql, instead_of)
        yardstick = None
        if game.answer:
            with suppress(LimitError):  # the row is stored, so the reply must not be an error
                yardstick = await self._yardstick(game, game.answer)
        return GameState(game, position_of(game), change, yardstick=yardstick)

    async def _yardstick(self, game: Game, word: str) -> Yardstick:
        """`forecast` plays as it would on a board if this were the word, whether or not it is."""
        puzzle = puzzle_at(self._clock(), UTC) if game.puzzle is None else game.puzzle
        yardstick = (await self._yardsticks.on([word], hard=game.hard, lane=self._lane))[word]
        forecast = await self._forecasts.on(None, {puzzle: word}, hard=game.hard, lane=self._lane)
        if puzzle not in forecast:
            return yardstick
        return Yardstick(yardstick.par, {**yardstick.runs, FORECAST: forecast[puzzle]})


def position_of(game: Game) -> Position:
    return Position.of(load_pool(), game.rows, hard=game.hard)


def with_guess(game: Game, typed: str) -> Game:
    """A game that knows its word, after a guess from the Guess form."""
    longer = _with_row(game, typed, None)
    if (word := longer.words[-1]) in game.words:  # as when the form is sent twice
        raise RequestError(f"You have tried {word.upper()} already.")
    return longer


class Purpose(IntEnum):
    """What a game's rows were given for. Buttons hold these numbers, so they never change."""

    GAME = 0  # a picture, to go on from it with no help
    HINT = 1
    REVIEW = 2
    EITHER = 3  # whichever suits the game
    TYPED = 4  # as GAME, but a game that is typed may be posted

    @property
    def wants_help(self) -> bool:
        return self not in (Purpose.GAME, Purpose.TYPED)


def _keeps_hard_mode(rows: Sequence[Row]) -> bool:
    return not any(hard_mode_breach(rows[:turn], word) for turn, (word, _) in enumerate(rows))


def _with_row(game: Game, word: str, colors: str | None) -> Game:
    position = position_of(game)
    if game.secret:
        colors = score_guess(word, game.secret)
    return replace(game, rows=position.play(word, colors or "").history)


def _with_rows(game: Game, rows: Iterable[tuple[str, str]]) -> Game:
    for word, colors in rows:
        try:
            game = _with_row(game, word, colors)
        except SolverError as error:
            raise RequestError(f"Row {len(game.rows) + 1}: {error}") from error
    return game


def _pick(stored: list[Game], number: int) -> Game:
    for game in stored:
        if game.id == number:
            return game
    raise RequestError("That game is no longer kept. Start one with `/guess` or `/new`.")


def _pick_current(stored: list[Game], number: int) -> Game:
    game = _pick(stored, number)
    if next(other for other in stored if other.practice == game.practice) is not game:
        raise RequestError("You have started another game since. Use its buttons, or `/guess`.")
    return game
