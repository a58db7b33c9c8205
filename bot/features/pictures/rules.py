"""The pictures that are read unasked: the Wordle app's, and screenshots in the Wordle channel.

A message is queued first, then downloaded and decoded with no lock held, and its results are stored
only if it has not been edited or deleted since. Whatever fails on the way is tried again later.
"""

import logging
from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from time import monotonic

from cachetools import LRUCache

from bot.core import opt_outs
from bot.core.app import App
from bot.core.backoff import Backoff
from bot.core.errors import StoreError
from bot.core.models import WORDLE_APP_ID, Attachment, Post
from bot.core.puzzles import live_puzzles
from bot.core.sql import Sql
from bot.features.pictures import store
from bot.features.pictures.cards import Cards, Write
from bot.features.pictures.reader import (
    AvatarUrls,
    DownloadError,
    PictureReader,
    may_be_screenshot,
    pictures_in,
)
from bot.features.pictures.screenshots import (
    MOST_PICTURES,
    ScreenshotError,
    Screenshots,
    is_only_chat,
    save_screenshot,
)
from bot.features.pictures.store import State, Waiting
from bot.features.results.intake import UNDATED, ParsedPost, Reason, Refusal, parse_post
from bot.features.results.saving import Outcome
from bot.features.results.store import results, standings
from bot.features.servers.rules import ServerSettings, SyncState
from bot.reading.pictures import PictureError, Screenshot
from bot.reading.pictures.values import FormatError

log = logging.getLogger(__name__)

TRIES = 20  # then it is left for an import
LONGEST_PAUSE = 720  # ticks, which make an hour
STILL_PLAYED = timedelta(days=2)  # for so long, an unfinished card may yet be edited


@dataclass(frozen=True)
class Reading:
    """What came of a message's pictures."""

    outcome: Outcome | None = None  # None if they say nothing of its result
    in_the_open: bool = False  # it shows a game's words, with no spoiler mark


class PostedPictures:
    """Queues the messages that have pictures, reads each one, and retries those that fail."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._reader = app.service(PictureReader)
        self._screenshots = app.service(Screenshots)
        self._settings = app.service(ServerSettings)
        self._sync = app.service(SyncState)
        self._cards = app.service(Cards)
        self._being_read = Counter[int]()  # messages, which a retry must leave alone
        self._backoffs: LRUCache[int, Backoff] = LRUCache(20_000)  # by message
        self._edits_missed: set[int] = set()  # in these servers

    @asynccontextmanager
    async def queued(
        self, server: int, posts: Sequence[Post], ticket: int | None = None
    ) -> AsyncIterator[list[Post]]:
        """Queue and yield the messages whose pictures are to be read. History gives its ticket."""
        posts = [post for post in posts if _is_worth_a_look(post)]
        with self._marked_as_being_read([post.id for post in posts]):
            yield await self._enqueue(server, posts, ticket) if posts else []

    async def read(self, server: int, post: Post, urls: AvatarUrls) -> Reading:
        """Read a queued message."""
        if not await store.is_waiting(self._db.reader, server, post):
            return Reading()
        if post.author.id == WORDLE_APP_ID:
            write = await self._prepare_card(server, post, urls)
            return Reading(await self._store(server, post, write))
        try:
            return await self._read_screenshot(server, post)
        except ScreenshotError as error:
            return Reading(await self._store(server, post, _no_result(server, post, error.reason)))

    async def read_again(self, server: int, post: Post, urls: AvatarUrls, ticket: int) -> Reading:
        """Read a message that has been fetched again, since `ticket`, for a fresh link."""
        if not _is_worth_a_look(post):  # which is also how Discord withholds a message's content
            raise DownloadError("the message shows no picture")
        async with self._db.write() as sql:
            if self._sync.changed_since(ticket, post.id):
                return Reading()
            await store.renew(sql, server, post)
        return await self.read(server, post, urls)

    async def failed(self, server: int, message: int, tick: float) -> None:
        """Count a failed try. The first pause is one `tick`, in seconds, and each later doubles."""
        backoff = self._backoffs[message] = Backoff(tick, LONGEST_PAUSE * tick, monotonic)
        backoff.failed()  # before the write, which may be what is failing
        async with self._db.write() as sql:
            tries = await store.count_try(sql, server, message, TRIES)
        while backoff.failures < tries:  # the stored count outlasts a restart
            backoff.failed()
        if tries == TRIES:
            log.warning("Gave up on the picture of message %d. An import will read it.", message)

    async def due(self, servers: Collection[int]) -> list[Waiting]:
        """The messages whose pictures are to be tried again now."""
        if missed := self._edits_missed.intersection(servers):
            async with self._db.write() as sql:
                await store.reopen_unfinished(sql, missed, self._clock() - STILL_PLAYED)
            self._edits_missed -= missed
        return [
            waiting
            for waiting in await store.waiting(self._db.reader)
            if waiting.server in servers
            and waiting.message not in self._being_read
            and (waiting.message not in self._backoffs or self._backoffs[waiting.message].due)
        ]

    def edits_may_be_missed(self, server: int) -> None:
        """Look at its unfinished cards again. Having no result, they are passed by catching up."""
        self._edits_missed.add(server)

    async def delete(self, server: int, messages: Collection[int]) -> None:
        """Stop waiting for the pictures of deleted messages. What a result still needs is kept."""
        async with self._db.write() as sql:
            if noted := await store.among(sql, server, messages):
                kept = {result.message for result in await results.of_messages(sql, server, noted)}
                await store.give_up(sql, server, kept)
                await store.delete(sql, server, set(noted) - kept)

    @contextmanager
    def _marked_as_being_read(self, messages: list[int]) -> Iterator[None]:
        self._being_read.update(messages)
        try:
            yield
        finally:
            self._being_read -= Counter(messages)

    async def _enqueue(self, server: int, posts: list[Post], ticket: int | None) -> list[Post]:
        try:
            async with self._db.write() as sql:
                return [
                    post
                    for post in posts
                    if (ticket is None or not self._sync.changed_since(ticket, post.id))
                    and await self._may_read(sql, server, post, in_history=ticket is not None)
                    and await store.note(sql, server, post)
                ]
        except StoreError:
            self._sync.fall_behind(server)
            self.edits_may_be_missed(server)
            raise

    async def _may_read(self, sql: Sql, server: int, post: Post, in_history: bool) -> bool:
        if post.author.id != WORDLE_APP_ID:
            return await self._screenshots.may_look(sql, server, post)
        # History is read in another channel only if an admin has asked for its import.
        return in_history or (await self._settings.of(server, sql)).watches(
            post.channel, post.parent
        )

    async def _prepare_card(self, server: int, post: Post, urls: AvatarUrls) -> Write:
        try:
            picture = await self._reader.app_picture(pictures_in(post.attachments)[0])
        except DownloadError:
            raise
        except PictureError as error:
            log.info("The Wordle app's picture in message %d was not read: %s", post.id, error)
            return _mark_unreadable(server, post)
        if (parsed := parse_post(post)).recap:
            return await self._cards.recap(server, parsed, picture, urls)
        return await self._cards.live_card(server, post, picture, urls)

    async def _read_screenshot(self, server: int, post: Post) -> Reading:
        shot, in_the_open = await self._finished_game(post)
        if not is_only_chat(post):
            write = _mark_unreadable(server, post)  # the text is its result
        elif shot is None or await self._is_on_the_board(server, post, shot):
            write = _no_result(server, post)
        else:
            write = await self._prepare_result(server, post, shot)
        if shot:
            write = _with_words_for_the_paste(write, server, post, shot)
        return Reading(await self._store(server, post, write), in_the_open)

    async def _prepare_result(self, server: int, post: Post, shot: Screenshot) -> Write:
        result = await self._screenshots.result(server, post, shot)

        async def write(sql: Sql) -> Outcome:
            await store.settle(sql, server, post, State.READ)
            return await save_screenshot(sql, server, post, result, shot)

        return write

    async def _finished_game(self, post: Post) -> tuple[Screenshot | None, bool]:
        """The first in a post's pictures, and whether it is in the open.

        With none, a spoiler that cannot be opened is refused. An open one is likelier a photo.
        """
        unopened = False
        for file in _members_pictures(post)[:MOST_PICTURES]:
            if await opt_outs.stopped(self._db.reader, [post.author.id]):  # since it was queued
                return None, False
            try:
                if (shot := await self._reader.screenshot(file)).over:
                    return shot, not file.spoiler
            except DownloadError:
                raise
            except FormatError:
                unopened |= file.spoiler and may_be_screenshot(file)
            except PictureError:
                continue  # most pictures are not boards, so nothing is said
        if unopened:
            raise ScreenshotError(Reason.UNOPENED)
        return None, False

    async def _is_on_the_board(self, server: int, post: Post, shot: Screenshot) -> bool:
        """Whether this only shows the words of a game that its player has on the board."""
        live = live_puzzles(post.sent_at or UNDATED)
        theirs = await standings.of_player(self._db.reader, server, post.author.id, live)
        return any(result.grid == shot.grid and result.message != post.id for result in theirs)

    async def _store(self, server: int, post: Post, write: Write) -> Outcome | None:
        self._backoffs.pop(post.id, None)
        async with self._db.write() as sql:
            return await write(sql) if await store.is_waiting(sql, server, post) else None


def _is_worth_a_look(post: Post) -> bool:
    """Whether a message's pictures may hold a result, or may give a word away."""
    if post.author.id != WORDLE_APP_ID:
        return bool(_members_pictures(post))
    return bool(pictures_in(post.attachments) and (parse_post(post).recap or is_only_chat(post)))


def _members_pictures(post: Post) -> list[Attachment]:
    """Beside a pasted result only an open picture matters, since it may give the word away."""
    files = pictures_in(post.attachments)
    return [file for file in files if not file.spoiler or is_only_chat(post)]


def _no_result(server: int, post: Post, *reasons: Reason) -> Write:
    """The write for a member's pictures that add nothing to the board, or that are refused."""

    async def write(sql: Sql) -> Outcome:
        await store.settle(sql, server, post, State.UNREADABLE)
        refusals = tuple(map(Refusal.of, reasons))
        return Outcome(ParsedPost(post, refusals=refusals, from_picture=True))

    return write


def _with_words_for_the_paste(write: Write, server: int, post: Post, shot: Screenshot) -> Write:
    """A screenshot of a game that its player has pasted gives that paste its words."""

    async def both(sql: Sql) -> Outcome | None:
        live = live_puzzles(post.sent_at or UNDATED)
        await results.add_words(sql, server, post.author.id, live, shot.rows)
        return await write(sql)

    return both


def _mark_unreadable(server: int, post: Post) -> Write:
    return lambda sql: store.settle(sql, server, post, State.UNREADABLE)
