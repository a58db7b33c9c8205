"""Storing pages of history: to catch up on what was missed, or to import a whole channel."""

from collections import Counter
from collections.abc import (
    AsyncIterator,
    Collection,
    Iterable,
    Mapping,
    Sequence,
)
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import WORDLE_APP_ID, Post
from bot.core.puzzles import GRACE, first_id_at, first_unsettled_id
from bot.core.sql import Sql
from bot.features.history import store
from bot.features.history.store import Import, Tally
from bot.features.pictures.reader import pictures_in
from bot.features.results.dating import redate
from bot.features.results.intake import ParsedPost, Reason, parse_post
from bot.features.results.saving import Outcome, save, save_and_date
from bot.features.results.store import channels, people, refusals, results
from bot.features.servers import store as servers_store
from bot.features.servers.rules import SyncState

TIME_TO_MEND = timedelta(hours=1)  # a message sent this long before a gap may be edited in it
TIME_TO_NOTICE_A_DROP = timedelta(minutes=5)  # a dead gateway may pass for a quiet one this long

# Members who are asked for after an import, since history does not give their nicknames.
FOR_THE_BOARD, FOR_PLAIN_NAMES = 25, 100

EXAMPLES = 5
NEWEST = 2**63 - 1  # above every message's id


@dataclass(frozen=True)
class Page:
    """Messages of one channel, oldest first."""

    channel: int
    after: int
    posts: Sequence[Post]
    last: bool
    ticket: int  # from before the page was asked for

    @property
    def end(self) -> int:
        return self.posts[-1].id if self.posts else self.after

    @property
    def withheld(self) -> bool:
        """Whether Discord is keeping back what the messages say, which it does without a word.

        It still gives the bot's own text and that of a mention, so those prove nothing.
        """
        theirs = [p for p in self.posts if not p.from_bot or p.author.id == WORDLE_APP_ID]
        legible = any(post.text and not post.mentions for post in theirs)
        return any(post.blank for post in theirs) and not legible


class Pages:
    """Stores pages so that they never undo a live edit or delete."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._sync = app.service(SyncState)

    async def missing(self, server: int, page: Page) -> set[int]:
        """The pastes, unsettled or refused, that should have been on this page and were not."""
        upto = NEWEST if page.last else page.end
        after = max(page.after, first_unsettled_id(self._clock()))
        stored = await results.messages_between(self._db.reader, server, page.channel, after, upto)
        refused = await refusals.after(self._db.reader, server, page.after)
        stored += [
            message
            for message, channel in refused.items()
            if channel == page.channel and message <= upto
        ]
        return set(stored) - {post.id for post in page.posts}

    @asynccontextmanager
    async def storing(self, page: Page) -> AsyncIterator[tuple[Sql, list[ParsedPost]]]:
        """The write for a page, with what its messages say.

        Any that the gateway has told of since the page was asked for are left out, as outdated.
        """
        parsed_posts = list(map(parse_post, page.posts))
        async with self._db.write() as sql:
            outdated = partial(self._sync.changed_since, page.ticket)
            yield sql, [parsed for parsed in parsed_posts if not outdated(parsed.post.id)]


@dataclass(frozen=True)
class Gap:
    """Where to begin reading in order to catch up. The numbers are message ids."""

    since: datetime
    after: int
    recent: dict[int, int]  # by channel: from here on, pastes may have been edited or deleted

    def start(self, channel: int, newest: int | None) -> int | None:
        """None if there is nothing to read in the channel."""
        if channel in self.recent:
            return min(self.after, self.recent[channel] - 1)
        return self.after if (newest or 0) > self.after else None


class CatchingUp:
    """Keeps each server's bookmark: the time until which every message has been handled.

    A channel that cannot be read gets a bookmark of its own, so that the server's can move on.
    """

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._pages = app.service(Pages)
        self._sync = app.service(SyncState)

    async def gap(self, server: int, since: datetime | None = None) -> Gap:
        """From the server's bookmark, or from a channel's own."""
        now, sql = self._clock(), self._db.reader
        joined, bookmark = await servers_store.read_span(sql, server) or (now, now)
        since = min(since or bookmark, bookmark)
        lately = first_id_at(min(since, now) - GRACE)
        recent = await results.first_messages(sql, server, lately)
        for message, channel in (await refusals.after(sql, server, lately)).items():
            recent[channel] = min(message, recent.get(channel, message))
        return Gap(since, first_id_at(max(joined, since - TIME_TO_MEND)), recent)

    async def catch_up(self, server: int, page: Page) -> list[Outcome]:
        if not page.posts:
            return []
        async with self._pages.storing(page) as (sql, parsed_posts):
            return await save_and_date(sql, server, parsed_posts, live=False)

    async def unread(self, server: int) -> dict[int, datetime]:
        """The channels' own bookmarks."""
        return await channels.unread(self._db.reader, server)

    async def leave_unread(
        self, server: int, unread: Mapping[int, datetime], read: Collection[int] = ()
    ) -> None:
        """Give some channels a bookmark of their own, and take it from those that were `read`."""
        if read or not unread.items() <= (await self.unread(server)).items():
            async with self._db.write() as sql:
                await channels.note_read(sql, server, read)
                await channels.note_unread(sql, server, unread.items())

    async def mark_read(self, connected: Iterable[int]) -> None:
        """Move on the bookmark of those of these servers that are in step."""
        async with self._db.write() as sql:
            in_step = self._sync.in_step(connected)
            await servers_store.advance(sql, in_step, self._clock() - TIME_TO_NOTICE_A_DROP)


class Imports:
    """Each server's one import, and how far it has come."""

    def __init__(self, app: App) -> None:
        self._db = app.db
        self._pages = app.service(Pages)

    async def begin_import(self, server: int, channel: int, report_channel: int) -> Import:
        job = Import(server, channel, reading=0, cursor=0, report_channel=report_channel)
        async with self._db.write() as sql:
            if running := (await store.unfinished(sql)).get(server):
                raise RequestError(
                    f"An import of <#{running.channel}> is under way. Wait for its summary in "
                    f"<#{running.report_channel}>, then start the next."
                )
            await store.delete(sql, server)  # a restore may have left the last one's report behind
            await store.save(sql, job)
        return job

    async def unfinished_imports(self) -> dict[int, Import]:
        """The imports that are under way, by server."""
        return await store.unfinished(self._db.reader)

    async def import_page(self, job: Import, page: Page) -> Import:
        """Store a page and the cursor together, so that a restart counts nothing twice."""
        async with self._pages.storing(page) as (sql, parsed_posts):
            tally = await _with_pictures_counted(sql, job)
            tally = with_outcomes(tally, await save(sql, job.server, parsed_posts, live=False))
            pictures = tuple(parsed.post.id for parsed in parsed_posts if _is_picture(parsed))
            messages = tally.messages + len(page.posts)
            tally = replace(tally, messages=messages, pictures_pending=pictures)
            moved = replace(job, reading=page.channel, cursor=page.end, tally=tally)
            await store.save(sql, moved)
        return moved

    async def with_final_tally(self, job: Import) -> Import:
        return replace(job, tally=await _with_pictures_counted(self._db.reader, job))

    async def players_without_nicknames(self, server: int) -> list[int]:
        """The latest few, and more if a nickname may be one of the app's plain names."""
        any_loose = any((await people.plain_names(self._db.reader, server)).values())
        most = FOR_PLAIN_NAMES if any_loose else FOR_THE_BOARD
        return await people.without_nicknames(self._db.reader, server, most)

    async def settle(self, server: int) -> list[str]:
        """Date the app's recaps now that all is read, and list the names tied to nobody."""
        async with self._db.write() as sql:
            await redate(sql, server)
            names = await people.plain_names(sql, server)
        return [name for name, unlinked in names.items() if unlinked]

    async def end_import(self, job: Import) -> None:
        async with self._db.write() as sql:
            await store.delete(sql, job.server)


def _is_picture(parsed: ParsedPost) -> bool:
    """Whether a member or the Wordle app has posted a picture, with no result in the text."""
    post = parsed.post
    from_other_bot = post.from_bot and post.author.id != WORDLE_APP_ID
    has_picture = bool(pictures_in(post.attachments))
    return has_picture and not (from_other_bot or parsed.results or parsed.refusals)


async def _with_pictures_counted(sql: Sql, job: Import) -> Tally:
    """An import's tally, with what has become of the latest page's pictures."""
    tally = job.tally
    stored = await results.of_messages(sql, job.server, tally.pictures_pending)
    counted = len({result.message for result in stored})
    return replace(
        tally,
        pictures_counted=tally.pictures_counted + counted,
        pictures_skipped=tally.pictures_skipped + len(tally.pictures_pending) - counted,
        pictures_pending=(),
    )


def with_outcomes(tally: Tally, outcomes: Sequence[Outcome]) -> Tally:
    refused = [outcome.parsed for outcome in outcomes if outcome.parsed.refusals]
    reasons = Counter(str(refusal.reason) for parsed in refused for refusal in parsed.refusals)
    reasons[str(Reason.BLANK)] = sum(outcome.parsed.post.blank for outcome in outcomes)
    examples = tuple((parsed.post.channel, parsed.post.id) for parsed in refused)
    return replace(
        tally,
        new=tally.new + sum(len(outcome.new) for outcome in outcomes),
        known=tally.known + sum(len(outcome.known) for outcome in outcomes),
        refused=dict(Counter(tally.refused) + reasons),
        examples=(tally.examples + examples)[:EXAMPLES],
    )
