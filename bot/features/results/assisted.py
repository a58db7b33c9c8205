"""The assisted mark: which result, if any, a request for help was about."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.core.models import Result, Source
from bot.core.puzzles import ends_at, live_puzzles, recent_puzzles, starts_at
from bot.core.sql import Sql
from bot.features.answers import store as answers_store
from bot.features.results.store import assists
from bot.features.results.store.assists import Assist
from bot.features.servers import store as servers_store
from solver.fitting import gives


async def marked_if_assisted(
    sql: Sql, server: int, result: Result, beside: Sequence[Result]
) -> Result:
    """A new result, marked if its player had help. `beside` are being stored along with it."""
    asked = await _asked_before(sql, result, beside)
    found = await _in_finished_game(sql, server, result, asked)
    if alike := [assist for assist in asked if _begins(result.grid, assist.grid)]:
        began = await _began(sql, server, result)
        found += [assist for assist in alike if assist.at >= began]
    await assists.tie(sql, result.player, found, result.puzzle)
    return replace(result, assisted=result.assisted or bool(found))


async def overlooked(
    sql: Sql, now: datetime, server: int | None = None
) -> list[tuple[int, Result]]:
    """Stored bare scores that are now known to be assisted, each with its server.

    The day's word, the end of the game, and a recap's date or player can all come after the score.
    """
    found = []
    for where, result in await assists.bare_scores(sql, recent_puzzles(now).start, server):
        asked = [a for a in await _asked_before(sql, result, ()) if a.at < result.posted_at]
        if await _in_finished_game(sql, where, result, asked):
            found.append((where, result))
    return found


async def mark_overlooked(sql: Sql, now: datetime, server: int) -> None:
    await assists.mark(sql, await overlooked(sql, now, server))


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


def _replays(assist: Assist, posted: Iterable[Result]) -> bool:
    return any(
        result.posted_at <= assist.at
        and result.puzzle in live_puzzles(assist.at)
        and _begins(result.grid, assist.grid)
        for result in posted
    )


async def _in_finished_game(
    sql: Sql, server: int, result: Result, asked: Sequence[Assist]
) -> list[Assist]:
    """Those made in a game that was finished here, on that day's word and with this result."""
    if not asked or result.source is Source.FILE:
        return []
    puzzle = range(result.puzzle, result.puzzle + 1)
    words = await answers_store.get(sql, server, puzzle) or await answers_store.get(
        sql, answers_store.FEED, puzzle
    )
    finished = [
        game
        for game in await assists.finished_games(sql, result.player)
        for word in words.values()
        if gives(word, game.rows)
        if game.score == result.score and result.grid in ((), game.grid)
    ]
    return [
        assist
        for assist in asked
        if any(
            _begins(game.grid, assist.grid) and assist.at <= game.touched_at for game in finished
        )
    ]


async def _began(sql: Sql, server: int, result: Result) -> datetime:
    """When the puzzle began for the server.

    With no time zone that is midnight UTC, unless its members are seen to play before then.
    """
    if zone := (await servers_store.get(sql, server)).zone:
        return ends_at(result.puzzle - 1, zone)
    midnight = ends_at(result.puzzle - 1, UTC)
    first = await assists.first_posted(sql, server, result.puzzle) or result.posted_at
    return starts_at(result.puzzle) if min(first, result.posted_at) < midnight else midnight


def _begins(grid: tuple[str, ...], rows: tuple[str, ...]) -> bool:
    return grid[: len(rows)] == rows
