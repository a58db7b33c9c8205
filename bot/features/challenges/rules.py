"""Starting, playing and ending challenges. Nothing here looks at a daily puzzle's word."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

import numpy as np

from bot.core import opt_outs
from bot.core.app import App
from bot.core.errors import LimitError, RequestError
from bot.core.models import Game, Person
from bot.core.sql import Sql
from bot.features.challenges import store
from bot.features.challenges.store import Challenge, Outdated, Player
from bot.features.coach.reviews import GameWords, Reviewed, Reviews
from bot.features.coach.store import Origin
from bot.features.games.rules import with_guess
from bot.features.results.store import assists
from bot.features.strategies.rules import Yardstick, Yardsticks
from solver import score_guess
from solver.pool import ANSWER, load_pool
from solver.practice import pick_secret

LASTS = timedelta(days=1)
TIME_TO_POST = timedelta(minutes=1)
OPEN_PER_STARTER, OPEN_PER_SERVER = 5, 25
MOST_PLAYERS = 250


class RematchBegunError(RequestError):
    """A challenge has one rematch, and someone has started it."""

    def __init__(self, rematch: int) -> None:
        super().__init__("The rematch has begun already.")
        self.rematch = rematch


@dataclass(frozen=True)
class Standings:
    """A challenge, with all that its public message shows."""

    challenge: Challenge
    players: Sequence[Player]  # the fewest guesses first
    yardstick: Yardstick | None = None  # once it is over

    @property
    def starter(self) -> Player | None:
        """None if they have been erased."""
        return next((player for player in self.players if player.is_starter), None)

    @property
    def finishers(self) -> list[Player]:
        return [player for player in self.players if player.score]

    @property
    def unassisted(self) -> list[Player]:
        """The finishers who can be named quickest or best."""
        return [player for player in self.finishers if not player.assisted]

    @property
    def unfinished(self) -> list[Player]:
        return [each for each in self.players if each.words is not None and not each.score]

    @property
    def best_played(self) -> list[Player]:
        """Those whose choices cost least, to a hundredth. Nobody until every cost is in."""
        costs = {each: round(each.cost, 2) for each in self.unassisted if each.cost is not None}
        if len(costs) < len(self.unassisted):
            return []
        least = min(costs.values(), default=0)
        return [player for player, cost in costs.items() if cost == least]


class Challenges:
    """Keeps each challenge and its games. Whatever a change depends on is read inside its write."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._yardsticks, self._reviews = app.service(Yardsticks), app.service(Reviews)

    async def start(
        self,
        server: int,
        channel: int,
        starter: Person,
        *,
        hard: bool,
        own_word: str | None = None,
        rematch_of: int | None = None,
    ) -> Standings:
        """`own_word` has been through `checked_word`. Without one, the word is random."""
        word = own_word or pick_secret(load_pool(), np.random.default_rng())
        ends_at = self._clock() + LASTS
        challenge = Challenge(server, channel, word, bool(own_word), hard, ends_at, rematch_of)
        async with self._db.write() as sql:
            await opt_outs.check(sql, starter.id)
            if rematch_of and (rematch := await store.rematch_of(sql, rematch_of)):
                raise RematchBegunError(rematch)
            _check_room(starter, await store.open_starters(sql, server, ends_at - TIME_TO_POST))
            number = await store.add(sql, challenge, starter)
        return await self.standings(number)

    async def rematch(self, number: int, starter: Person) -> Standings:
        """The same again, on a random word. If its rematch is over too, this follows the last."""
        sql = self._db.reader
        last = await self._get(sql, number)
        while later := await store.rematch_of(sql, last.id):
            if not (last := await self._get(sql, later)).over:
                raise RematchBegunError(later)
        return await self.start(
            last.server, last.channel, starter, hard=last.hard, rematch_of=last.id
        )

    async def join(self, number: int, person: Person) -> tuple[Challenge, Game]:
        """A person's game, which begins now unless they have one."""
        async with self._db.write() as sql:
            challenge = await self._get(sql, number)
            player = await store.player(sql, number, person.id)
            if player and player.words is not None:
                return challenge, game_of(challenge, player.id, player.words)
            if player and challenge.own_word and not challenge.over:
                raise RequestError("You picked the word, so this time you watch.")
            if not challenge.over:
                await opt_outs.check(sql, person.id)
                if await store.count_players(sql, number) >= MOST_PLAYERS:
                    raise LimitError(
                        f"This challenge is full, with {MOST_PLAYERS} players. "
                        "Start another with `/challenge`."
                    )
                await store.join(sql, challenge, person)
        return challenge, game_of(challenge, person.id, ())

    async def game(self, number: int, player: int) -> tuple[Challenge, Game]:
        return await self._game(self._db.reader, number, player)

    async def guess(self, number: int, player: int, typed: str) -> tuple[Challenge, Game]:
        """Add a row, unless the challenge or the game is over."""
        async with self._db.write(player=player) as sql:
            challenge, game = await self._game(sql, number, player)
            if challenge.over or game.over:
                return challenge, game
            helped = await _had_help(sql, number, game)
            game = with_guess(game, typed)
            await store.save_game(sql, number, game, self._clock(), helped=helped)
        return challenge, game

    async def review(self, challenge: Challenge, game: Game) -> Reviewed:
        if not game.over:
            raise RequestError("That game is not finished, so it has no review.")
        return await self._reviews.keep(game.player, _to_review(challenge, game.words), daily=False)

    async def end(self, number: int, person: int) -> None:
        async with self._db.write() as sql:
            challenge = await self._get(sql, number)
            player = await store.player(sql, number, person)
            if not (challenge.over or (player and player.is_starter)):
                raise RequestError("Only whoever started a challenge can end it early.")
            await store.end(sql, number)

    async def end_those_out_of_time(self) -> None:
        for number in await store.out_of_time(self._db.reader, self._clock()):
            async with self._db.write() as sql:
                await store.end(sql, number)

    async def standings(self, number: int) -> Standings:
        # The version is read first, so that it is never newer than the players who go with it.
        challenge = await self._get(self._db.reader, number)
        standings = Standings(challenge, await store.players(self._db.reader, number))
        if not challenge.over:
            return standings
        by_word = await self._yardsticks.on([challenge.word], hard=challenge.hard)
        return replace(standings, yardstick=by_word[challenge.word])

    async def review_finished_games(self) -> None:
        """Find what each game's choices cost. One at a time, so no review has to wait.

        Only the cost is stored, so nothing of a game outlasts its challenge unless its player asks.
        """
        for number, person in await store.unreviewed(self._db.reader):
            challenge = await store.get(self._db.reader, number, self._clock())
            player = await store.player(self._db.reader, number, person)
            if challenge and player and player.words:  # unless it has been erased meanwhile
                _, review = await self._reviews.work_out(_to_review(challenge, player.words))
                async with self._db.write() as sql:
                    await store.set_cost(sql, number, person, review.cost)

    async def outdated(self) -> list[Outdated]:
        return await store.outdated(self._db.reader)

    async def note_message(self, number: int, message: int | None) -> None:
        """Store the public message's id, or None if it has been deleted."""
        async with self._db.write() as sql:
            await store.set_message(sql, number, message)

    async def note_deleted(self, server: int, messages: Collection[int]) -> None:
        """A challenge that has lost its message goes on, but makes room for another."""
        for number in await store.with_messages(self._db.reader, server, messages):
            await self.note_message(number, None)

    async def note_shown(self, challenge: Challenge) -> None:
        async with self._db.write() as sql:
            await store.note_shown(sql, challenge)

    async def _get(self, sql: Sql, number: int) -> Challenge:
        if challenge := await store.get(sql, number, self._clock()):
            return challenge
        raise RequestError("That challenge is no longer kept. Start another with `/challenge`.")

    async def _game(self, sql: Sql, number: int, person: int) -> tuple[Challenge, Game]:
        challenge, player = await self._get(sql, number), await store.player(sql, number, person)
        if player is None or player.words is None:
            raise RequestError("That game is no longer kept. Press **Play** to begin one.")
        return challenge, game_of(challenge, person, player.words)


def checked_word(typed: str) -> str:
    """A starter's own word, if it may be one."""
    pool = load_pool()
    place = pool.index(typed)
    if pool.slurs[place]:
        raise RequestError("That word can be a slur, so it cannot be a challenge's.")
    return pool.words[place]


def is_rare(word: str) -> bool:
    pool = load_pool()
    return bool(pool.tiers[pool.index(word)] != ANSWER)


def game_of(challenge: Challenge, player: int, words: Sequence[str]) -> Game:
    """A game that knows its word, as one for practice does."""
    rows = tuple((word, score_guess(word, challenge.word)) for word in words)
    return Game(player, challenge.ends_at, challenge.hard, challenge.word, rows)


def _to_review(challenge: Challenge, words: Sequence[str]) -> GameWords:
    return GameWords(tuple(words), challenge.word, challenge.hard, Origin.CHALLENGE)


async def _had_help(sql: Sql, number: int, game: Game) -> bool:
    """Whether its player has, since their last guess, asked for help with just these colors."""
    player = await store.player(sql, number, game.player)
    if not (player and player.guessed_at):
        return False
    return any(
        assist.grid == game.grid and assist.at >= player.guessed_at
        for assist in await assists.requests_of(sql, game.player)
    )


def _check_room(starter: Person, open_starters: Sequence[int | None]) -> None:
    if open_starters.count(starter.id) >= OPEN_PER_STARTER:
        raise LimitError(
            f"You have {OPEN_PER_STARTER} challenges open here, which is the most. "
            "Press **End** on one of them first."
        )
    if len(open_starters) >= OPEN_PER_SERVER:
        raise LimitError(
            f"This server has {OPEN_PER_SERVER} challenges open, which is the most. "
            "Play one of those, or wait until one ends."
        )
