"""Results from the Wordle app's pictures: its live cards, and the picture on its recap."""

import re
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC

from bot.core import opt_outs
from bot.core.app import App
from bot.core.errors import WordparError
from bot.core.models import Post, Result, Source
from bot.core.puzzles import first_id_at, live_puzzles, puzzle_at, recent_puzzles
from bot.core.sql import Sql
from bot.features.pictures import owners, store
from bot.features.pictures.reader import Avatars, AvatarUrls
from bot.features.pictures.store import State
from bot.features.results.dating import LOOKED_BACK, redate, redate_card
from bot.features.results.intake import UNDATED, ParsedPost
from bot.features.results.saving import Outcome, save_and_date
from bot.features.results.store import app_recaps, results
from bot.features.servers import store as servers_store
from bot.reading.pictures import AppPicture
from bot.reading.shares.recaps import parse_recap

MOST_AVATARS = 25  # compared with one picture
RECENT_DAYS = 14  # whoever has played in so many days may be on a card
SEVERAL = re.compile(r"\b(are|were) playing")  # then a lone grid may not be the invoker's

Write = Callable[[Sql], Awaitable[Outcome | None]]


class Cards:
    """Finds the players in the Wordle app's pictures, and prepares the write of their results."""

    def __init__(self, app: App) -> None:
        self._db = app.db
        self._avatars = app.service(Avatars)

    async def live_card(
        self, server: int, post: Post, picture: AppPicture, urls: AvatarUrls
    ) -> Write:
        recognized: dict[int, int] = {}
        places = max(len(picture.grids), 2 if SEVERAL.search(post.text) else 1)
        in_doubt = places > 1 or not post.invoker
        if in_doubt and any(map(owners.score_of, picture.grids)):
            avatars = await self._avatars.of(server, await self._likely_players(server, post), urls)
            recognized = owners.by_avatar(picture.avatars, avatars)
        players = owners.on_card(places, post.invoker.id if post.invoker else None, recognized)
        shown = {place: who for place, who in players.items() if place < len(picture.grids)}
        return lambda sql: _save_card(sql, server, post, picture, shown)

    async def recap(
        self, server: int, recap: ParsedPost, picture: AppPicture, urls: AvatarUrls
    ) -> Write:
        rows = await results.of_messages(self._db.reader, server, [recap.post.id])
        scores = Counter(result.score for result in recap.results)
        tied = [row.player for row in rows if scores[row.score] > 1 and row.player > 0]
        recognized: dict[int, int] = {}
        with suppress(WordparError):  # avatars are only a check on the order
            avatars = await self._avatars.of(server, tied[:MOST_AVATARS], urls)
            recognized = owners.by_avatar(picture.avatars, avatars)
        return lambda sql: _save_recap(sql, server, recap, picture, recognized)

    async def _likely_players(self, server: int, post: Post) -> set[int]:
        today = puzzle_at(post.sent_at or UNDATED, UTC)
        lately = range(today - RECENT_DAYS, today + 2)
        likely = await store.likely_players(
            self._db.reader, server, post.text, lately, MOST_AVATARS
        )
        players = {*likely, *(person.id for person in (post.invoker, *post.mentions) if person)}
        return players - await opt_outs.stopped(self._db.reader, players)


async def _save_card(
    sql: Sql, server: int, post: Post, picture: AppPicture, players: Mapping[int, int]
) -> Outcome:
    sent_at = post.sent_at or UNDATED
    printed_puzzle = picture.puzzle if picture.puzzle in recent_puzzles(sent_at) else None
    printed_puzzle = printed_puzzle or await store.printed_puzzle(sql, server, post.id)
    zone = (await servers_store.get(sql, server)).zone
    earlier = await results.of_messages(sql, server, [post.id])
    puzzle = printed_puzzle or (earlier[0].puzzle if earlier else puzzle_at(sent_at, zone or UTC))

    # A finished game stays its player's when others join the card, and leave it in doubt.
    games = {result.player: replace(result, puzzle=puzzle) for result in earlier}
    for place, player in players.items():
        if score := owners.score_of(grid := picture.grids[place]):
            at = post.edited_at or sent_at
            game = Result(puzzle, player, score, Source.CARD, post.id, at, post.channel)
            games[player] = replace(game, grid=grid)
    people = (post.invoker,) if post.invoker else ()
    parsed = ParsedPost(post, people, tuple(games.values()), from_picture=True)
    [outcome] = await save_and_date(sql, server, [parsed], live=False)

    state = State.READ if len(games) >= len(picture.grids) else State.UNFINISHED
    await store.settle(sql, server, post, state, printed_puzzle)
    if outcome.new and not printed_puzzle:
        await redate_card(sql, server, app_recaps.UnnumberedCard(post.id, sent_at, puzzle), zone)
    elif outcome.new and await app_recaps.any_unnumbered(sql, server, post.id, _around(puzzle)):
        await redate(sql, server)
    return outcome


async def _save_recap(
    sql: Sql, server: int, recap: ParsedPost, picture: AppPicture, recognized: Mapping[int, int]
) -> None:
    post = recap.post
    allowed = [live - 1 for live in live_puzzles(post.sent_at or UNDATED)]
    printed_puzzle = picture.puzzle if picture.puzzle in allowed else None
    await store.settle(sql, server, post, State.READ, printed_puzzle)
    rows = await results.of_messages(sql, server, [post.id])
    if printed_puzzle and any(row.puzzle != printed_puzzle for row in rows):
        await redate(sql, server)
        rows = await results.of_messages(sql, server, [post.id])
    if not rows:
        return

    # The text's entries keep their places even if they have no row, as the forgotten have none.
    entries = {_who(result): entry for entry, result in enumerate(recap.results)}
    stored = {entries[_who(row)]: row for row in rows if _who(row) in entries}
    own = await store.own_grids(sql, server, rows[0].puzzle)
    sure = {}
    for entry, row in stored.items():
        places = [place for place, grid in enumerate(picture.grids) if grid == own.get(row.player)]
        places = places or [place for place, who in recognized.items() if who == row.player]
        if len(places) == 1:
            sure[places[0]] = entry
    scores = [result.score for result in recap.results]
    in_order = len(parse_recap(post.text)) == len(scores)  # or one player is listed twice
    paired = owners.in_recap(scores, picture.grids, sure, in_order=in_order)
    grids = {entry: picture.grids[place] for place, entry in paired.items()}
    await store.put_recap_grids(
        sql, server, (replace(row, grid=grids.get(entry, ())) for entry, row in stored.items())
    )
    lately = first_id_at((post.sent_at or UNDATED) - LOOKED_BACK)
    for card in await app_recaps.unnumbered_cards(sql, server, lately):
        if card.puzzle in _around(rows[0].puzzle):
            await redate_card(sql, server, card, (await servers_store.get(sql, server)).zone)


def _who(result: Result) -> str | int:
    return result.plain_name or result.player


def _around(puzzle: int) -> range:
    return range(puzzle - 2, puzzle + 3)
