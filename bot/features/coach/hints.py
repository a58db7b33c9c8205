"""Help with a game: the best next guess, and the words that are left."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Game
from bot.features.answers.rules import PastAnswers
from bot.features.games import store as games_store
from bot.features.games.rules import Games, position_of
from bot.features.results.assisted import is_replay
from bot.features.results.store import assists
from solver import Hint, best_guess
from solver.chances import Chance, candidate_chances
from solver.hints import DEFAULT_STRATEGY
from solver.pool import masked
from solver.strategies import FORECAST


class GameHint(NamedTuple):
    game: Game
    hint: Hint
    marks_assisted: bool  # whether the game's result will be marked assisted


@dataclass(frozen=True)
class Candidates:
    game: Game
    words: list[str]  # masked; the likeliest first, or without chances the most familiar
    others: list[str]  # the familiar words that fit too, if candidates are few
    rarer: int  # all the words that fit too, but are of a lower tier
    marks_assisted: bool
    chances: tuple[Chance, ...] = ()  # for a real game, once any past answer is known
    missing: int = 0  # past answers, if that is enough to make the chances rough


class Hints:
    """It learns only from puzzles that have ended everywhere, so it cannot leak a live word."""

    def __init__(self, app: App) -> None:
        self._db, self._workers, self._clock = app.db, app.workers, app.clock
        self._games = app.service(Games)
        self._past = app.service(PastAnswers)

    async def hint(
        self, player: int, strategy: str | None = None, number: int | None = None
    ) -> GameHint:
        game, past = await self._open_game(player, number), await self._past.ended()
        # A practice word is picked at random, so past answers say nothing about it.
        usual = FORECAST if past.complete and not game.practice else DEFAULT_STRATEGY
        hint = await self._workers.quick.run(
            best_guess,
            game.rows,
            strategy=strategy or usual,
            hard=game.hard,
            past_answers=past.words,
        )
        return GameHint(game, hint, await self._note_help(game))

    async def candidates(self, player: int, number: int | None = None) -> Candidates:
        game, past = await self._open_game(player, number), await self._past.ended()
        position = position_of(game)
        pool, left = position.pool, position.candidates
        words = [pool.words[word] for word in left[pool.sizes[left].argsort(kind="stable")]]
        chances: tuple[Chance, ...] = ()
        if past.words and not game.practice:
            chances = await self._workers.quick.run(candidate_chances, game.rows, past.words)
            words = [each.word for each in chances]
        return Candidates(
            game,
            words=[masked(word) for word in words],
            others=[pool.words[word] for word in position.also_fitting],
            rarer=position.fitting.size - left.size,
            marks_assisted=await self._note_help(game),
            chances=chances,
            missing=0 if past.complete else past.missing,
        )

    async def _open_game(self, player: int, number: int | None) -> Game:
        """With no game under way, or an idle one, a command is about the next game's opener."""
        game = await self._games.current(player, number)
        if game and not game.over and (number is not None or not self._games.idle(game)):
            return game
        if number is not None:
            raise RequestError("That game is over. `/guess` starts the next one.")
        return Game(player, self._clock(), hard=bool(game and game.hard))

    async def _note_help(self, game: Game) -> bool:
        """Keep the game from going idle, and note the help. True if that will mark its result."""
        if not game.rows:
            return False
        now = self._clock()
        async with self._games.lock(game.player), self._db.write(player=game.player) as sql:
            if game in await games_store.of_player(
                sql, game.player
            ):  # it may have moved on meanwhile
                await games_store.save(sql, replace(game, touched_at=now))
            if not game.practice:
                await assists.note(sql, game, now)
        return not (game.practice or await is_replay(self._db.reader, game.player, game.grid, now))
