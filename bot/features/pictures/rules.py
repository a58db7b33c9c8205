"""The pictures that are read unasked: the Wordle app's, and spoilers in the Wordle channel.

A message is noted first, then downloaded and decoded with no lock held, and its results are stored
only if it has not been edited or deleted since. Whatever fails on the way stays noted, for a retry.
"""

import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta

from cachetools import LRUCache

from bot.core import opt_outs
from bot.core.app import App
from bot.core.errors import RequestError, StoreError
from bot.core.models import WORDLE_APP_ID, Post
from bot.core.puzzles import live_puzzles
from bot.core.sql import Sql
from bot.features.pictures import store
from bot.features.pictures.cards import Cards, Write
from bot.features.pictures.reader import (
    AvatarUrls,
    DownloadError,
    PictureReader,
    pictures_in,
)
from bot.features.pictures.screenshots import MOST_PICTURES, Screenshots, save_screenshot, spoilers
from bot.features.pictures.store import State, Waiting
from bot.features.results.intake import UNDATED, parse_post
from bot.features.results.saving import Outcome
from bot.features.results.store import results, standings
from bot.features.servers.rules import ServerSettings, SyncState
from bot.reading.pictures import PictureError, Screenshot

log = logging.getLogger(__name__)

TRIES = 20  # then it is left for an import
LONGEST_PAUSE = 720  # ticks, which make an hour
STILL_PLAYED = timedelta(days=2)  # for so long, an unfinished card may yet be edited


class PostedPictures:
    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._reader = app.service(PictureReader)
        self._screenshots = app.service(Screenshots)
        self._settings = app.service(ServerSettings)
        self._sync = app.service(SyncState)
        self._cards = app.service(Cards)
        self._in_hand = Counter[int]()  # the messages that are about to be read
        self._failed_at: LRUCache[int, float] = LRUCache(20_000)
        self._edits_missed: set[int] = set()  # in these servers

    @asynccontextmanager
    async def noted(
        self, server: int, posts: Sequence[Post], ticket: int | None = None
    ) -> AsyncIterator[list[Post]]:
        """Those of a channel's messages that are to be read. A page of history gives its ticket."""
        posts = [post for post in posts if _may_hold_results(post)]
        with self._holding([post.id for post in posts]):
            yield await self._note(server, posts, ticket) if posts else []

    async def read(self, server: int, post: Post, urls: AvatarUrls) -> Outcome | None:
        """Read a noted message. A RequestError says why a finished game in it does not count."""
        if not await store.is_waiting(self._db.reader, server, post):
            return None
        try:
            return await self._store(server, post, await self._prepare(server, post, urls))
        except RequestError:
            await self._store(server, post, _settling(server, post, State.UNREADABLE))
            raise

    async def read_again(
        self, server: int, post: Post, urls: AvatarUrls, ticket: int
    ) -> Outcome | None:
        """Read a message that has been fetched again, since `ticket`, for a fresh link."""
        if not _may_hold_results(post):  # which is also how Discord withholds a message's content
            raise DownloadError("the message shows no picture")
        async with self._db.write() as sql:
            if self._sync.changed_since(ticket, post.id):
                return None
            await store.renew(sql, server, post)
        return await self.read(server, post, urls)

    async def failed(self, server: int, message: int) -> None:
        self._failed_at[message] = time.monotonic()
        async with self._db.write() as sql:
            was_last = await store.count_try(sql, server, message, TRIES)
        if was_last:
            log.warning("Gave up on the picture of message %d. An import will read it.", message)

    async def due(self, servers: Collection[int], tick: float) -> list[Waiting]:
        """What is to be tried again now. Each failure doubles the pause."""
        if missed := self._edits_missed.intersection(servers):
            async with self._db.write() as sql:
                await store.reopen_unfinished(sql, missed, self._clock() - STILL_PLAYED)
            self._edits_missed -= missed
        now = time.monotonic()
        return [
            one
            for one in await store.waiting(self._db.reader)
            if one.server in servers
            and one.message not in self._in_hand
            and now - self._failed_at.get(one.message, float("-inf"))
            >= tick * min(2 ** (one.tries - 1), LONGEST_PAUSE)
        ]

    def edits_may_be_missed(self, server: int) -> None:
        """Look at its unfinished cards again. Having no result, they are passed by catching up."""
        self._edits_missed.add(server)

    async def delete(self, server: int, messages: Collection[int]) -> None:
        async with self._db.write() as sql:
            if noted := await store.among(sql, server, messages):
                await store.delete(sql, server, noted)
                await results.delete_messages(sql, server, noted)

    @contextmanager
    def _holding(self, messages: list[int]) -> Iterator[None]:
        self._in_hand.update(messages)
        try:
            yield
        finally:
            self._in_hand -= Counter(messages)

    async def _note(self, server: int, posts: list[Post], ticket: int | None) -> list[Post]:
        try:
            async with self._db.write() as sql:
                return [
                    post
                    for post in posts
                    if (ticket is None or not self._sync.changed_since(ticket, post.id))
                    and await self._wanted(sql, server, post, in_history=ticket is not None)
                    and await store.note(sql, server, post)
                ]
        except StoreError:
            self._sync.fall_behind(server)
            self.edits_may_be_missed(server)
            raise

    async def _wanted(self, sql: Sql, server: int, post: Post, in_history: bool) -> bool:
        if post.author.id != WORDLE_APP_ID:
            return await self._screenshots.may_look(sql, server, post)
        # History is read in another channel only if an admin has asked for its import.
        return in_history or (await self._settings.of(server, sql)).watches(
            post.channel, post.parent
        )

    async def _prepare(self, server: int, post: Post, urls: AvatarUrls) -> Write:
        if post.author.id != WORDLE_APP_ID:
            return await self._prepare_screenshot(server, post)
        try:
            picture = await self._reader.app_picture(pictures_in(post.attachments)[0])
        except DownloadError:
            raise
        except PictureError as error:
            log.info("The Wordle app's picture in message %d was not read: %s", post.id, error)
            return _settling(server, post, State.UNREADABLE)
        if (parsed := parse_post(post)).recap:
            return await self._cards.recap(server, parsed, picture, urls)
        return await self._cards.live_card(server, post, picture, urls)

    async def _prepare_screenshot(self, server: int, post: Post) -> Write:
        if await opt_outs.stopped(self._db.reader, [post.author.id]):  # since it was noted
            return _settling(server, post, State.UNREADABLE)
        shot = await self._finished_game(post)
        if shot is None or await self._is_known(server, post, shot):
            return _settling(server, post, State.UNREADABLE)
        result = await self._screenshots.result(server, post, shot)

        async def write(sql: Sql) -> Outcome:
            await store.settle(sql, server, post, State.READ)
            return await save_screenshot(sql, server, post, result, shot)

        return write

    async def _finished_game(self, post: Post) -> Screenshot | None:
        for file in spoilers(post)[:MOST_PICTURES]:
            try:
                if (shot := await self._reader.screenshot(file)).over:
                    return shot
            except DownloadError:
                raise
            except PictureError:
                continue  # most pictures are not boards, so nothing is said
        return None

    async def _is_known(self, server: int, post: Post, shot: Screenshot) -> bool:
        """Whether this only shows the words of a game that its player has on the board."""
        live = live_puzzles(post.sent_at or UNDATED)
        theirs = await standings.of_player(self._db.reader, server, post.author.id, live)
        return any(result.grid == shot.grid and result.message != post.id for result in theirs)

    async def _store(self, server: int, post: Post, write: Write) -> Outcome | None:
        async with self._db.write() as sql:
            return await write(sql) if await store.is_waiting(sql, server, post) else None


def _may_hold_results(post: Post) -> bool:
    """Whether a message has a picture of the right kind, and no result in its own text."""
    files = pictures_in(post.attachments) if post.author.id == WORDLE_APP_ID else spoilers(post)
    if not files:
        return False
    parsed = parse_post(post)
    return bool(parsed.recap or not (parsed.results or parsed.refusals))


def _settling(server: int, post: Post, state: State) -> Write:
    return lambda sql: store.settle(sql, server, post, state)
