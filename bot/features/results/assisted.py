"""The assisted mark: which result, if any, a request for help was about."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.core.models import Game, Result, Source
from bot.core.puzzles import ends_at, live_puzzles, recent_puzzles, starts_at
from bot.core.sql import Sql
from bot.features.answers import store as answers_store
from bot.features.answers import tries
from bot.features.results.store import assists
from bot.features.results.store.assists import Assist
from bot.features.servers import store as servers_store
from solver.fitting import gives


async def marked_if_assisted(
    sql: Sql, server: int, result: Result, beside: Sequence[Result]
) -> Result:
    """A new result, marked if its player had help. `beside` are being stored along with it."""
    asked = await _asked_before(sql, result, beside)
    found = await _in_finished_game(sql, server, result, asked, result.posted_at)
    found += [assist for assist in asked if assist.puzzle == result.puzzle]  # a mark stays
    if alike := [assist for assist in asked if _begins(result.grid, assist.grid)]:
        began = await _began(sql, server, result)
        found += [assist for assist in alike if assist.at >= began]
    await assists.tie(sql, result.player, found, result.puzzle)
    return replace(result, assisted=result.assisted or bool(found))


async def maybe_overlooked(
    sql: Sql, now: datetime, server: int | None = None
) -> list[tuple[int, Result]]:
    """Stored bare scores that are the same as a helped game's, each with its server.

    The day's word, the end of the game, and a recap's date or player can all come after the score.
    """
    return [
        (where, result)
        for where, result in await assists.bare_scores(sql, recent_puzzles(now).start, server)
        if await _helped_games(sql, result, await _asked_earlier(sql, result))
    ]


async def mark_if_assisted(sql: Sql, now: datetime, scores: Iterable[tuple[int, Result]]) -> None:
    """Mark those of `maybe_overlooked` whose helped game was on that day's word."""
    found = [
        (server, result)
        for server, result in scores
        if await _in_finished_game(sql, server, result, await _asked_earlier(sql, result), now)
    ]
    await assists.mark(sql, found)


async def mark_overlooked(sql: Sql, now: datetime, server: int) -> None:
    await mark_if_assisted(sql, now, await maybe_overlooked(sql, now, server))


async def is_replay(sql: Sql, player: int, grid: tuple[str, ...], now: datetime) -> bool:
    """Whether help with these rows marks nothing, as they begin a grid that is posted already."""
    posted = await assists.grids_of(sql, player, live_puzzles(now))
    return any(_begins(result.grid, grid) for result in posted)


async def _asked_before(sql: Sql, result: Result, beside: Sequence[Result]) -> list[Assist]:
    """The requests for help that could have been about this result's game."""
    asked = [
        assist
        for assist in await assists.requests_of(sql, result.player)
        if assist.at <= result.posted_at
        and result.puzzle in live_puzzles(assist.at)
        and assist.puzzle in (None, result.puzzle)
    ]
    if not asked:
        return []
    nearby = range(result.puzzle - 2, result.puzzle + 3)
    posted = [
        other
        for other in await assists.grids_of(sql, result.player, nearby)
        if not (other.puzzle == result.puzzle and other.assisted)
    ]
    posted += [r for r in beside if r.player == result.player and r.posted_at < result.posted_at]
    return [assist for assist in asked if not _replays(assist, posted)]


async def _asked_earlier(sql: Sql, result: Result) -> list[Assist]:
    return [a for a in await _asked_before(sql, result, ()) if a.at < result.posted_at]


def _replays(assist: Assist, posted: Iterable[Result]) -> bool:
    return any(
        result.posted_at <= assist.at
        and result.puzzle in live_puzzles(assist.at)
        and _begins(result.grid, assist.grid)
        for result in posted
    )


async def _in_finished_game(
    sql: Sql, server: int, result: Result, asked: Sequence[Assist], now: datetime
) -> list[Assist]:
    """Those made in a game that was finished here, on that day's word and with this result.

    The mark shows whether the word was right, so each game costs a try. With none left, the game
    is taken to be that day's.
    """
    if not (games := await _helped_games(sql, result, asked)):
        return []
    puzzle = range(result.puzzle, result.puzzle + 1)
    words = await answers_store.get(sql, server, puzzle) or await answers_store.get(
        sql, answers_store.FEED, puzzle
    )
    if not (word := words.get(result.puzzle)):
        return []
    that_days = []
    for game in games:
        attempt = tries.Attempt.of_game(result.player, game.rows)
        if not await tries.spend(sql, attempt, result.puzzle, now) or gives(word, game.rows):
            that_days.append(game)
    return [assist for assist in asked if any(_made_in(game, assist) for game in that_days)]


async def _helped_games(sql: Sql, result: Result, asked: Sequence[Assist]) -> list[Game]:
    """The games that were finished here with this result, and with any of this help."""
    if not asked or result.source is Source.FILE:
        return []
    return [
        game
        for game in await assists.finished_games(sql, result.player)
        if game.score == result.score and result.grid in ((), game.grid)
        if any(_made_in(game, assist) for assist in asked)
    ]


def _made_in(game: Game, assist: Assist) -> bool:
    return _begins(game.grid, assist.grid) and assist.at <= game.touched_at


async def _began(sql: Sql, server: int, result: Result) -> datetime:
    """When the puzzle began for the server.

    That is midnight in its time zone, or in UTC, unless its members are seen to play before then.
    """
    zone = (await servers_store.get(sql, server)).zone
    midnight = ends_at(result.puzzle - 1, zone or UTC)
    first = await assists.first_posted(sql, server, result.puzzle) or result.posted_at
    return starts_at(result.puzzle) if min(first, result.posted_at) < midnight else midnight


def _begins(grid: tuple[str, ...], rows: tuple[str, ...]) -> bool:
    return grid[: len(rows)] == rows
