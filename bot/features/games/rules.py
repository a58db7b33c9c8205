"""Each person's own game, and the practice game beside it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, IntEnum, auto

import numpy as np

from bot.core.app import App
from bot.core.errors import LimitError, RequestError
from bot.core.limits import Locks
from bot.core.models import Game, Result
from bot.features.games import store
from bot.features.strategies.rules import Yardstick, Yardsticks
from bot.reading.shares.typed import parse_rows
from solver import SolverError, score_guess
from solver.clues import Row, hard_mode_breach
from solver.pool import load_pool
from solver.position import Position
from solver.practice import pick_secret

IDLE = timedelta(hours=6)


class Change(Enum):
    """What a person should be told has just happened to their game."""

    NEW = auto()
    NEW_AFTER_FINISHED = auto()
    NEW_AFTER_IDLE = auto()
    RESUMED = auto()
    UNDONE = auto()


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
        self._yardsticks = app.service(Yardsticks)
        self._lane = app.workers.endings
        self.lock = Locks()  # one change at a time for each player

    async def guess(self, player: int, word: str, colors: str | None) -> GameState:
        """Add a row: with colors to the person's own game, and without to their practice."""
        if colors is None and len(parts := word.split(maxsplit=1)) == 2:
            word, colors = parts  # Discord leaves both in `word` unless one moves to `colors`
        async with self.lock(player):
            stored = await store.of_player(self._db.reader, player)
            practice = colors is None
            last = next((game for game in stored if game.practice == practice), None)
            stale = last is None or last.over or self.idle(last)
            if practice and stale and not (stored and stored[0].practice):
                raise RequestError(
                    "Add the colors that Wordle showed, as in `/guess crane BYBBG`. "
                    "To have Wordpar do the coloring, start a practice game with `/play`."
                )
            if last and not stale:
                return await self._save(_with_row(last, word, colors))
            fresh = _with_row(self._fresh(player, bool(last and last.hard), practice), word, colors)
            if last and not last.over:
                return replace(await self._save(fresh, Change.NEW_AFTER_IDLE), earlier=last)
            return await self._save(fresh, Change.NEW_AFTER_FINISHED if last else None)

    async def start(self, player: int, *, hard: bool, rows: str | None = None) -> GameState:
        game = _with_rows(self._fresh(player, hard, practice=False), parse_rows(rows or ""))
        async with self.lock(player):
            return await self._save(game, Change.NEW)

    async def start_from_screenshot(
        self, player: int, rows: Sequence[Row], *, hard: bool | None, aside: bool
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
            state = await self._save(_with_rows(self._fresh(player, hard, practice=False), rows))
            under_way = last and not last.over and not self.idle(last)
            if aside and last and under_way and last.rows != tuple(rows[: len(last.rows)]):
                await self._save(last)
            return state

    async def correct(self, player: int, number: int, rows: Sequence[Row]) -> GameState:
        async with self.lock(player):
            game = await self.by_number(player, number)
            return await self._save(_with_rows(replace(game, rows=()), rows))

    async def practice(self, player: int, *, hard: bool) -> GameState:
        async with self.lock(player):
            return await self._save(self._fresh(player, hard, practice=True), Change.NEW)

    async def undo(self, player: int, number: int | None = None) -> GameState:
        async with self.lock(player):
            game = await self.current(player, number)
            if not game or not game.rows:
                raise RequestError("There is no guess to take back. Add one with `/guess`.")
            if game.practice and game.over:
                raise RequestError("That practice game is over. Start another with `/play`.")
            return await self._save(replace(game, rows=game.rows[:-1]), Change.UNDONE)

    async def resume(self, player: int, number: int, earlier: int) -> GameState:
        """Move a new game's rows to the end of the idle game whose place it took."""
        async with self.lock(player):
            stored = await store.of_player(self._db.reader, player)
            idle, new = _pick(stored, earlier), _pick_current(stored, number)
            return await self._save(_with_rows(idle, new.rows), Change.RESUMED, instead_of=new)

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

    def _fresh(self, player: int, hard: bool, practice: bool) -> Game:
        secret = pick_secret(load_pool(), np.random.default_rng()) if practice else None
        return Game(player, self._clock(), hard, secret)

    def idle(self, game: Game) -> bool:
        return bool(game.rows) and self._clock() - game.touched_at >= IDLE

    async def _save(
        self, game: Game, change: Change | None = None, instead_of: Game | None = None
    ) -> GameState:
        touched = replace(game, touched_at=self._clock())
        async with self._db.write(player=game.player) as sql:
            game = await store.save(sql, touched)
            if instead_of:
                await store.delete(sql, instead_of)
        yardstick = None
        if game.answer:
            with suppress(LimitError):  # the row is stored, so the reply must not be an error
                by_word = await self._yardsticks.on([game.answer], hard=game.hard, lane=self._lane)
                yardstick = by_word[game.answer]
        return GameState(game, position_of(game), change, yardstick=yardstick)


def position_of(game: Game) -> Position:
    return Position.of(load_pool(), game.rows, hard=game.hard)


class Purpose(IntEnum):
    """What a picture was sent for. Buttons hold these numbers, so they never change."""

    GAME = 0  # to go on from it, with no help
    HINT = 1
    REVIEW = 2
    EITHER = 3  # whichever suits the game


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
