"""Help with a game: the best next guess, the words that are left, an opener and what follows it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Game
from bot.features.answers.rules import AnswerHistory, PastAnswers
from bot.features.coach import store
from bot.features.coach.grids import GridReviews
from bot.features.coach.progress import RECENT
from bot.features.coach.store import ReviewedGame
from bot.features.games import store as games_store
from bot.features.games.rules import Games, position_of
from bot.features.results.assisted import is_replay
from bot.features.results.store import assists
from solver import SecondGuess, grade_guess, score_guess, second_guesses
from solver.advice import Advice, give_advice
from solver.chances import Chance, candidate_chances
from solver.everyday import EVERYDAY_OPENERS
from solver.feedback import parse_word
from solver.fitting import gives
from solver.grading import OPENER_BUDGET
from solver.hints import DEFAULT_STRATEGY
from solver.openers import Opener, value_opener
from solver.openers.places import rough_place
from solver.pool import load_pool, masked
from solver.search.book import BEST_OPENERS
from solver.strategies import FORECAST

LATEST = 10  # games with known words, among which a player's usual opener is looked for
HABIT, HABIT_SHARE = 2, 0.4  # of those, the fewest that must begin with it, and the least share
# It takes this many games with no usual opener to say that a player keeps changing it.
CHANGING_WORDS, CHANGING_GRIDS = 5, 20


class GameHint(NamedTuple):
    """A hint, with the game that it is for."""

    game: Game
    advice: Advice
    marks_assisted: bool  # whether the game's result will be marked assisted


@dataclass(frozen=True)
class Candidates:
    """The words that still fit a game, as /candidates lists them."""

    game: Game
    words: list[str]  # masked; the likeliest first, or without chances the most familiar
    others: list[str]  # the familiar words that fit too, if candidates are few
    rarer: int  # all the words that fit too, but are of a lower tier
    marks_assisted: bool
    chances: tuple[Chance, ...] = ()  # for a real game, once any past answer is known
    missing: int = 0  # past answers, if that is enough to make the chances rough


class Hints:
    """Gives hints and lists the words left, and notes that the game had help.

    It learns only from puzzles that have ended everywhere, so it cannot leak a live word.
    """

    def __init__(self, app: App) -> None:
        self._db, self._workers, self._clock = app.db, app.workers, app.clock
        self._games = app.service(Games)
        self._past = app.service(PastAnswers)

    async def hint(
        self, player: int, strategy: str | None = None, number: int | None = None
    ) -> GameHint:
        game = await self._open_game(player, number)
        past = await self._answers_before(game)
        # A practice word is picked at random, so past answers say nothing about it.
        usual = FORECAST if past.complete and not game.practice else DEFAULT_STRATEGY
        advice = await self._workers.quick.run(
            give_advice,
            game.rows,
            strategy=strategy or usual,
            hard=game.hard,
            past_answers=past.words,
        )
        return GameHint(game, advice, await self._note_help(game))

    async def candidates(self, player: int, number: int | None = None) -> Candidates:
        game = await self._open_game(player, number)
        past = await self._answers_before(game)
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

    async def _answers_before(self, game: Game) -> AnswerHistory:
        """For an old puzzle, the later answers are left out, and with them its own."""
        past = await self._past.ended()
        return past if game.puzzle is None else AnswerHistory.of(past.words, game.puzzle)

    async def _may_be_live(self, game: Game) -> bool:
        """A game that is said to be an old puzzle is believed if its rows fit that answer."""
        if game.puzzle is None:
            return not game.practice
        answer = (await self._past.ended()).words.get(game.puzzle)
        return not (answer and gives(answer, game.rows))

    async def _note_help(self, game: Game) -> bool:
        """Keep the game from going idle, and note the help. True if that will mark its result."""
        if not game.rows:
            return False
        now, may_be_live = self._clock(), await self._may_be_live(game)
        async with self._games.lock(game.player), self._db.write(player=game.player) as sql:
            stored = await games_store.of_player(sql, game.player)
            if game in stored:  # it may have moved on meanwhile
                await games_store.save(sql, replace(game, touched_at=now))
            if may_be_live:
                await assists.note(sql, game, now)
        return may_be_live and not await is_replay(self._db.reader, game.player, game.grid, now)


@dataclass(frozen=True)
class Changing:
    """What a player who keeps to no opener gives away, in guesses a game."""

    games: int  # reviewed ones; with none, only their grids show the changing
    first: float = 0.0  # by their openers
    second: float = 0.0  # by their second guesses


@dataclass(frozen=True)
class SecondGuesses:
    """The words to learn after an opener, and what they would have saved the player."""

    opener: str | None  # None if no word was named, and the player has no usual one
    hard: bool
    replies: tuple[SecondGuess, ...] = ()
    games: int = 0  # of theirs, with this opener and in this mode, whose words are known
    saving: float = 0.0  # guesses, over all of those
    changing: Changing | None = None

    @property
    def suggested(self) -> str:
        """An opener for a player who has none."""
        return EVERYDAY_OPENERS[load_pool().name, self.hard][0]


@dataclass(frozen=True)
class OpenerWorth:
    """How good a first guess is, beside the best ones."""

    opener: Opener | None  # None if no word was named, and the player has no usual one
    own: bool  # it was not named, but is their usual one
    rank: int  # roughly, of all the legal guesses
    guesses: int
    best: Opener
    everyday: tuple[Opener, ...]  # the best ones, in order
    hard: bool
    changing: Changing | None = None  # only if there is no `opener`


class Openers:
    """Values a first guess, lists the second guesses after it, and finds a player's usual one."""

    def __init__(self, app: App) -> None:
        self._db, self._workers = app.db, app.workers
        self._grids = app.service(GridReviews)

    async def worth(self, server: int | None, player: int, word: str, *, hard: bool) -> OpenerWorth:
        """With no `word`, that of the player's usual opener, which is for their eyes alone."""
        named = parse_word(word) if word.strip() else None
        chosen = named or await self.usual(server, player)
        worth = await self._workers.slow.run(_worth, chosen, own=not named, hard=hard)
        return worth if chosen else replace(worth, changing=await self._changing(server, player))

    async def second_guesses(
        self, server: int | None, player: int, word: str = "", *, hard: bool | None = None
    ) -> SecondGuesses:
        """With no `word`, after their usual opener. With no mode, in that of their latest game."""
        hard = await self.plays_hard(server, player) if hard is None else hard
        opener = parse_word(word) if word.strip() else await self.usual(server, player)
        if not opener:
            return SecondGuesses(None, hard, changing=await self._changing(server, player))
        reviewed = await self._reviewed(player)
        games = [game for game in reviewed if (game.words[0], game.hard) == (opener, hard)]
        return await self._workers.slow.run(_second_guesses, opener, hard, games)

    async def usual(self, server: int | None, player: int) -> str | None:
        """The opener that their grids give away, or else the commonest in their known words."""
        if opener := await self._grids.opener(server, player):
            return opener
        openers = await self._latest_openers(player)
        fewest = max(HABIT, HABIT_SHARE * len(openers))
        commonest = Counter(openers).most_common(1)
        return next((word for word, count in commonest if count >= fewest), None)

    async def _latest_openers(self, player: int) -> list[str]:
        """Those of the games whose words they gave, the newest first."""
        played = await games_store.of_player(self._db.reader, player)
        reviewed = await store.by_day(self._db.reader, player)
        dated = [(daily.day, daily.game.words) for daily in reviewed]
        dated += [(g.touched_at.date(), g.words) for g in played if g.rows and not g.practice]
        distinct = dict.fromkeys(words for _, words in sorted(dated, reverse=True))
        return [words[0] for words in distinct][:LATEST]

    async def _changing(self, server: int | None, player: int) -> Changing | None:
        """For a player with no usual opener. None if too few of their games have been seen."""
        if len(games := (await self._reviewed(player))[-RECENT:]) >= CHANGING_WORDS:
            first = fmean(game.opener_cost for game in games)
            second = fmean(sum(turn.cost for turn in game.turn_costs[1:2]) for game in games)
            return Changing(len(games), first, second)
        grids = (await self._grids.opening(server, player)).games
        return Changing(0) if grids >= CHANGING_GRIDS else None

    async def plays_hard(self, server: int | None, player: int) -> bool:
        if (hard := await self._grids.latest_is_hard(server, player)) is not None:
            return hard
        reviewed = await store.by_day(self._db.reader, player)
        return bool(reviewed) and reviewed[-1].game.hard

    async def _reviewed(self, player: int) -> list[ReviewedGame]:
        """Their unassisted daily games whose turns have been costed, oldest first."""
        games = await store.by_day(self._db.reader, player)
        return [daily.game for daily in games if daily.game.turn_costs and not daily.assisted]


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


def _second_guesses(opener: str, hard: bool, games: Sequence[ReviewedGame]) -> SecondGuesses:
    """A listed word is costed by equal chances, which never overstates what it would have saved."""
    replies = second_guesses(opener, hard=hard)
    listed = {reply.colors: reply.guess for reply in replies if reply.guess in load_pool()}
    saving = 0.0
    for game in games:
        colors = score_guess(opener, game.answer)
        if colors in listed and game.words[1] != listed[colors]:
            saving += game.turn_costs[1].cost - _cost(opener, colors, listed[colors], hard)
    return SecondGuesses(opener, hard, replies, len(games), saving)


@lru_cache(maxsize=4096)
def _cost(opener: str, colors: str, guess: str, hard: bool) -> float:
    return grade_guess([(opener, colors)], guess, hard=hard).cost
