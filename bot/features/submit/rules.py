"""Post result: putting a finished game on a server's board."""

from datetime import UTC

from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.limits import Locks
from bot.core.models import Game, Post, Result, Source
from bot.core.puzzles import puzzle_at, recent_puzzles
from bot.core.text import dated
from bot.features.answers.rules import PastAnswers
from bot.features.answers.tries import OUT_OF_TRIES, Tries, is_live
from bot.features.results.intake import ParsedPost, refuse_date
from bot.features.results.rules import Recorder
from bot.features.results.saving import Outcome
from bot.features.results.store import standings
from bot.features.servers.rules import ServerSettings


class Posting:
    """Finds which puzzle a typed game was, and records it as a result."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._recorder = app.service(Recorder)
        self._tries, self._settings = app.service(Tries), app.service(ServerSettings)
        self._past = app.service(PastAnswers)
        self._lock = Locks()

    async def puzzle_of(self, server: int, game: Game) -> int | None:
        """The recent puzzle that this was a game of, or None if the player has to say."""
        _refuse_old_puzzle(game)
        recent = recent_puzzles(self._clock())
        likely = recent if game.won else await self._ended_or_todays(server, recent)
        checked = await self._tries.check_game(server, game.player, likely, game.rows)
        if not checked.matches and checked.out_of_tries:
            raise await self._refusal(game, OUT_OF_TRIES)
        if len(checked.misses) == len(recent):
            raise await self._refusal(
                game,
                "This game does not match the answer of any Wordle of the last few days, so it "
                "cannot go on the board. If a word or a color is wrong, press **Correct**. "
                "If not, Wordpar's word may be wrong: try again in a minute, or ask an admin to "
                "set it with `/admin answer`.",
            )
        return checked.matches[0] if len(checked.matches) == 1 else None

    async def post(self, server: int, post: Post, game: Game, puzzle: int) -> Outcome:
        """Record a game. `post` stands for the press of the button."""
        _refuse_old_puzzle(game)
        now = post.sent_at or self._clock()
        if refusal := refuse_date(puzzle, now):
            raise RequestError(refusal.text)
        checked = await self._tries.check_game(server, game.player, [puzzle], game.rows)
        if checked.out_of_tries:
            raise await self._refusal(game, OUT_OF_TRIES)
        if checked.misses:
            raise await self._refusal(
                game,
                f"This game does not match the answer of Wordle {puzzle:,}. Check the number. "
                "If a word or a color is wrong, press **Correct**.",
            )
        result = Result(
            *(puzzle, game.player, game.score, Source.GAME, post.id, now, post.channel),
            hard=game.hard,
            grid=game.grid,
            words=game.words,
        )
        async with self._lock(game.player):
            for other in await standings.with_words(self._db.reader, server, recent_puzzles(now)):
                if other.player == game.player and other.words == game.words:
                    raise RequestError(f"You posted this game already, as Wordle {other.puzzle:,}.")
            return await self._recorder.submit_parsed(
                server, ParsedPost(post, (post.author,), (result,))
            )

    async def _refusal(self, game: Game, reason: str) -> RequestError:
        """A game that ends on a past answer is told only that, whatever the live words are."""
        past = (await self._past.ended()).words
        recent = recent_puzzles(self._clock())
        puzzle = max((puzzle for puzzle in past if past[puzzle] == game.answer), default=None)
        if puzzle is None or puzzle in recent:
            return RequestError(reason)
        return RequestError(
            f"{past[puzzle].upper()} was the answer to Wordle {puzzle:,}, on {dated(puzzle)}, so "
            "this looks like an old puzzle, and it was not posted. For better hints on old "
            "puzzles, start them with `/new puzzle:`."
        )

    async def _ended_or_todays(self, server: int, recent: range) -> list[int]:
        """Where to look for a lost game, which costs a try at every live puzzle that it meets."""
        now, zone = self._clock(), (await self._settings.of(server)).zone
        today = puzzle_at(now, zone or UTC)
        return [puzzle for puzzle in recent if puzzle == today or not is_live(puzzle, now)]


def _refuse_old_puzzle(game: Game) -> None:
    if game.puzzle is not None:
        raise RequestError(
            f"That game is Wordle {game.puzzle:,}, an old puzzle, so it stays off the board."
        )
