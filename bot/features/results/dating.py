"""Which puzzle each of the Wordle app's recaps is about, since its text does not say.

A recap is posted when the first member opens the next puzzle, which leaves two or three. In a run
of recaps, the streak count and the puzzle rise together, so the whole run is dated at once: by
what every recap in it allows, then by agreement with pasted scores, then by the time zone. A recap
whose picture has been read allows only the puzzle in its title.

A live card whose title could not be read is dated here too, from the same kinds of evidence.
"""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta, tzinfo

from bot.core.models import AppRecap
from bot.core.puzzles import first_id_at, live_puzzles, puzzle_at
from bot.core.sql import Sql, in_one_trip
from bot.features.results.store import app_recaps
from bot.features.servers import store as servers_store

OVER_A_ZONE = 3  # matching scores, less the others, to outweigh a zone: one may be chance

LOOKED_BACK = timedelta(days=30)


@in_one_trip
async def redate(sql: Sql, server: int) -> None:
    """Date all of a server's recaps, and its cards without a title, by what is known now."""
    zone = (await servers_store.get(sql, server)).zone
    await app_recaps.move(sql, server, await _moves(sql, server, zone, app_recaps.EARLIEST))
    for card in await app_recaps.unnumbered_cards(sql, server):
        await redate_card(sql, server, card, zone)


async def date_new(sql: Sql, server: int, new: Sequence[AppRecap]) -> None:
    """Date recaps that have just been stored, by those of the month before.

    The whole history is dated again only if they change what that month says, since on a server
    with years of it, that holds up every other write.
    """
    zone = (await servers_store.get(sql, server)).zone
    after = first_id_at(min(recap.sent_at for recap in new) - LOOKED_BACK)
    moves = await _moves(sql, server, zone, min(after, *(recap.message - 1 for recap in new)))
    if dict(moves).keys() - {recap.message for recap in new}:
        await redate(sql, server)
        return
    await app_recaps.move(sql, server, moves)
    for card in await app_recaps.unnumbered_cards(sql, server, after):
        await redate_card(sql, server, card, zone)


async def _moves(sql: Sql, server: int, zone: tzinfo | None, after: int) -> list[tuple[int, int]]:
    """The recaps after some message that belong to another puzzle, each with that puzzle."""
    if not (recaps := await app_recaps.of_server(sql, server, after)):
        return []
    agreement = await app_recaps.agreement(sql, server, after)
    dates = date_recaps(
        recaps, agreement, zone, await app_recaps.printed_puzzles(sql, server, after)
    )
    return [(r.message, dates[r.message]) for r in recaps if dates[r.message] != r.puzzle]


async def redate_card(
    sql: Sql, server: int, card: app_recaps.UnnumberedCard, zone: tzinfo | None
) -> None:
    likeness = await app_recaps.likeness(sql, server, card.message, live_puzzles(card.sent_at))
    if (puzzle := date_card(card.sent_at, likeness, zone)) != card.puzzle:
        await app_recaps.move(sql, server, [(card.message, puzzle)])


def date_card(
    sent_at: datetime, likeness: Mapping[int, app_recaps.Likeness], zone: tzinfo | None
) -> int:
    """The day in the time zone, unless its grid is known from another, or its score fits only one.

    A matching score alone moves nothing, since people often repeat yesterday's.
    """
    day = puzzle_at(sent_at, zone or UTC)
    own = likeness.get(day, app_recaps.Likeness())
    if own.same_grids:
        return day
    same_grid = [puzzle for puzzle, other in likeness.items() if other.same_grids]
    same_score = [p for p, other in likeness.items() if other.same_scores and not other.conflicts]
    if same_grid:
        return same_grid[0]
    return same_score[0] if own.conflicts and len(same_score) == 1 else day


def date_recaps(
    recaps: Sequence[AppRecap],
    agreement: Mapping[tuple[int, int], int],
    zone: tzinfo | None,
    printed_puzzles: Mapping[int, int] | None = None,
) -> dict[int, int]:
    """The puzzle of each message. `recaps` are in the order sent."""
    dates: dict[int, int] = {}
    taken: set[tuple[int, int]] = set()  # a channel gets one recap per puzzle

    def merit(run: list[AppRecap], offset: int) -> tuple[int, int, int]:
        placed = [(recap, offset + (recap.streak or 0)) for recap in run]
        votes = sum(agreement.get((recap.message, puzzle), 0) for recap, puzzle in placed)
        return (
            votes if votes >= (min(len(run), OVER_A_ZONE) if zone else 1) else 0,
            -sum((recap.channel, puzzle) in taken for recap, puzzle in placed),
            sum(puzzle == puzzle_at(recap.sent_at, zone or UTC) - 1 for recap, puzzle in placed),
        )

    for run, offsets in sorted(
        _runs(recaps, printed_puzzles or {}), key=lambda found: -len(found[0])
    ):
        _, offset = max((merit(run, offset), offset) for offset in offsets)
        for recap in run:
            dates[recap.message] = offset + (recap.streak or 0)
            taken.add((recap.channel, dates[recap.message]))
    return dates


def _runs(
    recaps: Sequence[AppRecap], printed_puzzles: Mapping[int, int]
) -> list[tuple[list[AppRecap], set[int]]]:
    """Each unbroken streak, with the values of puzzle less streak that its times allow."""
    runs: list[tuple[list[AppRecap], set[int]]] = []
    for recap in recaps:
        printed_puzzle = printed_puzzles.get(recap.message)
        puzzles = (
            [printed_puzzle]
            if printed_puzzle
            else [live - 1 for live in live_puzzles(recap.sent_at)]
        )
        allowed = {puzzle - (recap.streak or 0) for puzzle in puzzles}
        if runs and _follows(runs[-1][0][-1], recap) and runs[-1][1] & allowed:
            runs[-1][0].append(recap)
            runs[-1][1].intersection_update(allowed)
        else:
            runs.append(([recap], allowed))
    return runs


def _follows(earlier: AppRecap, recap: AppRecap) -> bool:
    if earlier.streak is None or recap.streak is None:
        return False
    return recap.streak > earlier.streak or (
        recap.streak == earlier.streak and recap.channel != earlier.channel
    )
