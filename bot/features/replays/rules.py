"""Whose words a viewer may see for a puzzle, and where those games went different ways."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from bot.core import opt_outs
from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import Result
from bot.features.answers.rules import Answers
from bot.features.answers.tries import TRIES, Attempt, Tries, is_live
from bot.features.boards.periods import Length, Period
from bot.features.boards.rules import Boards
from bot.features.coach import picking
from bot.features.coach import store as coach_store
from bot.features.coach.reviews import GameWords
from bot.features.replays import store
from bot.features.results.store import people, standings
from solver.feedback import ALL_GREEN, FAILURE, TURNS, parse_word, score_guess
from solver.pool import load_pool
from solver.position import Position

MOST_PEOPLE = 25  # whose words fit one message, beside the strategies'
MOST_PARTINGS = 3

Words = Sequence[str | None]  # None for a row whose word is not known


@dataclass(frozen=True)
class Replay:
    """One person's or strategy's game, word by word."""

    name: str
    score: int
    words: Words
    left: Sequence[int]  # how many words still fitted after each guess, as far as that is known
    is_strategy: bool = False
    assisted: bool = False


@dataclass(frozen=True)
class Parting:
    """Games that began alike, and the words with which they went different ways."""

    shared: Sequence[str]
    ways: dict[str, list[Replay]]  # by the next word


@dataclass(frozen=True)
class SideBySide:
    """All that one viewer is shown of a puzzle's games."""

    puzzle: int
    people: Sequence[Replay]
    strategies: Sequence[Replay]
    others: Sequence[str]  # the names of those whose words are not shown
    knows_the_word: bool  # the viewer has played this puzzle, or has typed its word
    shows_own_words: bool  # by their choice, which they can take back
    can_add_words: bool  # the viewer has a result here, whose words are not shown


class Replays:
    """Sets a puzzle's games side by side, and keeps each player's choice to show their words."""

    def __init__(self, app: App) -> None:
        self._db, self._clock, self._workers = app.db, app.clock, app.workers
        self._answers, self._tries = app.service(Answers), app.service(Tries)
        self._boards = app.service(Boards)

    async def needs_the_word(self, server: int, puzzle: int) -> bool:
        """Whether the viewer must type the answer first. With none to check, it stays shut."""
        if not is_live(puzzle, self._clock()):
            return False
        await self._confirmed(server, puzzle)
        return True

    async def side_by_side(
        self,
        server: int,
        puzzle: int,
        viewer: int,
        can_read: Callable[[int], bool],
        typed: str = "",
    ) -> SideBySide:
        """`can_read` says whether the viewer can read a channel."""
        if live := is_live(puzzle, self._clock()):
            await self._check_word(server, puzzle, viewer, typed)
        else:
            await self._boards.show(server, Period.around(puzzle, Length.DAY), viewer=viewer)
        facts = await self._boards.facts(server, [puzzle])
        answer = known.word if (known := facts.answers.get(puzzle)) else None

        sql = self._db.reader
        results = sorted(await standings.of_puzzle(sql, server, puzzle), key=lambda r: r.score)
        names = await people.names(sql, server, (result.player for result in results))
        chosen = await store.shown(sql, server, puzzle)
        offered = defaultdict(list, {player: [words] for player, words in chosen.items()})
        for posted in await store.posted(sql, server, puzzle):
            if can_read(posted.channel):
                offered[posted.player].append(posted.words)
        games = [
            (r, words) for r in results if (words := _best_words(r, offered[r.player], answer))
        ]
        games = games[:MOST_PEOPLE]
        runs = facts.yardsticks[puzzle].runs if puzzle in facts.yardsticks else {}

        def work_out() -> SideBySide:
            with_words = {result.player for result, _ in games}
            return SideBySide(
                puzzle,
                people=[
                    Replay(names[r.player], r.score, words, _left(words, answer), False, r.assisted)
                    for r, words in games
                ],
                strategies=[
                    Replay(key, int(run.guesses), run.words[:TURNS], _left(run.words, answer), True)
                    for key, run in sorted(runs.items(), key=lambda item: item[1].guesses)
                ],
                others=[names[r.player] for r in results if r.player not in with_words],
                knows_the_word=live or viewer in names,
                shows_own_words=viewer in chosen,
                can_add_words=viewer in names and viewer not in with_words | chosen.keys(),
            )

        return await self._workers.quick.run(work_out)

    async def show_words(self, server: int | None, player: int, review: int) -> int:
        """Let a server see a reviewed game's words, and return its puzzle.

        Outside any server, that goes for each one in which this game is the player's result.
        """
        async with self._db.write() as sql:
            await opt_outs.check(sql, player)
            game = await coach_store.get(sql, player, review)
            if not game or game.puzzle is None:
                raise RequestError("That review is no longer kept. Make it again with `/review`.")
            grid, day = [colors for _, colors in GameWords.of(game).rows], game.puzzle
            servers = [
                each
                for each in ([server] if server else await store.servers_of(sql, player, day))
                for result in await standings.of_player(sql, each, player, range(day, day + 1))
                if _is_that_game(result, grid)
            ]
            if not servers:
                raise RequestError(
                    f"This game is not your result for Wordle {day:,}{' here' if server else ''}. "
                    "Post it first, and then press **Show my words** again."
                )
            for each in servers:
                await store.show(sql, each, day, player, game.words)
        return day

    async def hide_words(self, player: int, puzzle: int) -> None:
        async with self._db.write() as sql:
            await store.hide(sql, puzzle, player)

    async def _check_word(self, server: int, puzzle: int, viewer: int, typed: str) -> None:
        answer, word = await self._confirmed(server, puzzle), parse_word(typed)
        if word != answer:
            load_pool().index(word)  # a slip of the finger costs no try
        if not await self._tries.allow(Attempt(viewer, word), puzzle):
            raise RequestError(
                f"Wordpar checks only {TRIES} words from you while a puzzle is live. "
                "Come back when it has ended everywhere."
            )
        if word != answer:
            raise RequestError(
                f"{word.upper()} is not the word of Wordle {puzzle:,}. Check it, and press "
                "**Games** again."
            )

    async def _confirmed(self, server: int, puzzle: int) -> str:
        if answer := (await self._answers.confirmed(server, [puzzle])).get(puzzle):
            return answer
        raise RequestError(
            f"Someone may still be playing Wordle {puzzle:,}, and Wordpar cannot check its word, "
            "so the games open when it has ended everywhere. An admin can give the word with "
            "`/admin answer`."
        )


def partings(games: Sequence[Replay]) -> list[Parting]:
    """Where games that began alike split up, the latest first. Each has a person in it."""
    found = []
    for turn in range(TURNS - 1, 0, -1):
        ways: dict[tuple[str, ...], dict[str, list[Replay]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for game in games:
            if len(known := _known(game.words)) > turn:
                ways[known[:turn]][known[turn]].append(game)
        found += [
            Parting(shared, dict(by_word))
            for shared, by_word in ways.items()
            if len(by_word) > 1
            if any(not game.is_strategy for alike in by_word.values() for game in alike)
        ]
    return found[:MOST_PARTINGS]


def opens_alone(game: Replay, games: Sequence[Replay]) -> bool:
    """Whether a game's first word is known, and is that of no other among these."""
    return bool(_known(game.words)) and sum(each.words[0] == game.words[0] for each in games) == 1


def _best_words(result: Result, offered: Sequence[Sequence[str]], answer: str | None) -> Words:
    """The fullest of these that give the result's colors. The winning word alone tells nothing."""
    best: Words = ()
    for words in offered:
        its_answer = answer or (words[-1] if result.score < FAILURE else None)
        if not its_answer or len(words) != min(result.score, TURNS):
            continue
        fitting = picking.fitting(words, result.grid, its_answer) if result.grid else tuple(words)
        if sum(map(bool, fitting)) > max(sum(map(bool, best)), result.score > 1):
            best = fitting
    return best


def _is_that_game(result: Result, grid: Sequence[str]) -> bool:
    if result.grid:
        return result.grid == tuple(grid)
    return result.score == (len(grid) if grid[-1] == ALL_GREEN else FAILURE)


def _known(words: Words) -> tuple[str, ...]:
    """The words up to the first that is not known, or is masked."""
    return tuple(filter(None, takewhile(lambda word: word and word.isalpha(), words)))


def _left(words: Words, answer: str | None) -> list[int]:
    pool = load_pool()
    position, counts = Position.start(pool), []
    for word in _known(words[:TURNS]) if answer and answer in pool else ():
        if word == answer:
            break
        position = position.play(word, score_guess(word, answer or ""))
        counts.append(position.candidates.size)
    return counts
