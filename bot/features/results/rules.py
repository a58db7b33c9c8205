"""Recording results as they are posted, edited and deleted."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from functools import partial

from cachetools import LRUCache

from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.models import DELETED_USER_ID, Person, Post, Result, Source
from bot.core.puzzles import first_unsettled_id
from bot.core.sql import Sql
from bot.features.answers.rules import Answers
from bot.features.results.assisted import mark_if_assisted, maybe_overlooked
from bot.features.results.intake import ParsedPost, parse_post
from bot.features.results.saving import (
    Outcome,
    StatusChange,
    delete_results,
    save_and_date,
    save_names,
)
from bot.features.results.store import channels, results
from bot.features.servers.rules import ServerSettings, SyncState
from bot.features.strategies.rules import RIVAL, Yardsticks
from solver.feedback import FAILURE

SHORT_QUEUE = 20  # writes


class Feat(StrEnum):
    """What a result can earn a reaction for. Each value is its emoji."""

    ACE = "⛳"
    BEAT_RIVAL = "🎯"


class Recorder:
    """Takes in what happens while the bot is watching, one message at a time."""

    def __init__(self, app: App) -> None:
        self._db, self._clock, self._tasks = app.db, app.clock, app.tasks
        self._settings, self._sync = app.service(ServerSettings), app.service(SyncState)
        self._answers, self._yardsticks = app.service(Answers), app.service(Yardsticks)
        self._stored_names: LRUCache[tuple[int, int], int] = LRUCache(30_000)  # their hashes

    async def record(self, server: int, post: Post, *, edit: bool = False) -> Outcome:
        """Take in a new or edited message."""
        parsed = parse_post(post)
        new_names = not all(self._has_names(server, person) for person in parsed.people)
        is_plain_chat = not (edit or parsed.results or parsed.refusals)
        if is_plain_chat and not (
            new_names and self.has_time and await self._watches(server, post)
        ):
            return Outcome(parsed)  # as most messages do, with no write
        retry = partial(self.record, server, post, edit=True) if edit else None
        async with self._sync.live_change(server, [post.id], retry) as sql:
            had_results = edit and await results.of_messages(sql, server, [post.id])
            # In another channel, only a message that was recorded on request is followed.
            if not had_results and not await self._watches(server, post, sql):
                return Outcome(replace(parsed, results=(), refusals=()))
            if had_results or parsed.results:
                [outcome] = await save_and_date(sql, server, [parsed], live=True)
            elif new_names:
                outcome = await save_names(sql, server, parsed)
            else:
                return Outcome(parsed)  # a refusal, or an edit of plain chat: nothing to store
        return self._saved(server, outcome)

    async def note_names(self, server: int, person: Person, now: datetime) -> None:
        """Store a member's names, which may be the ones in the Wordle app's recaps."""
        if not self._has_names(server, person):
            parsed = ParsedPost(Post(0, person, "", now), (person,))
            async with self._db.write() as sql:
                outcome = await save_names(sql, server, parsed)
            self._saved(server, outcome)

    async def note_blank(self, server: int, channel: int) -> None:
        """A message came empty. Its text may have been withheld, and may be given later."""
        if channel not in await channels.unread(self._db.reader, server):
            self._sync.fall_behind(server)

    async def submit(self, server: int, post: Post, source: Source) -> Outcome:
        """Record a message on request, in any channel, or say why not."""
        parsed = parse_post(post, source)
        if parsed.player.id == DELETED_USER_ID:
            raise RequestError("That account has been deleted, so its result goes on no board.")
        if post.attachments and not (parsed.results or parsed.refusals):
            raise RequestError(
                "That message's text holds no Wordle result. Send your own screenshot with "
                "`/submit`. A game in the Wordle app goes on the board by itself."
            )
        if not parsed.results:
            raise RequestError(
                parsed.why_refused
                or "That holds no Wordle result. Use the text from Wordle's Share button."
            )
        return await self.submit_parsed(server, parsed)

    async def submit_parsed(self, server: int, parsed: ParsedPost) -> Outcome:
        """Record what was read, or say that its player has opted out."""
        async with self._sync.live_change(server, [parsed.post.id]) as sql:
            [outcome] = await save_and_date(sql, server, [parsed], live=True)
        if outcome.forgotten:
            raise RequestError(
                "That cannot be recorded. If it is yours and you have used `/privacy forget`, "
                "use `/privacy rejoin` first."
            )
        if not outcome.recorded:
            raise RequestError(
                "That result was edited in too late to count, or has been erased. An admin can "
                "record it with `/admin add`."
            )
        return self._saved(server, outcome)

    async def delete(self, server: int, messages: Collection[int]) -> list[StatusChange]:
        """Take the results of deleted messages off the board, unless they are settled.

        A second result for the puzzle may then count.
        """
        return await self._delete(server, messages, first_unsettled_id(self._clock()))

    async def keep_results(self, server: int, messages: Collection[int]) -> None:
        """Messages were deleted in bulk. That is tidying, so even their newest results stay."""
        retry = partial(self.keep_results, server, messages)
        async with self._sync.live_change(server, messages, retry) as sql:
            await results.detach(sql, server, messages)

    async def take_back(self, server: int, player: int, message: int) -> list[StatusChange]:
        """Withdraw one's own /submit or Post result, which has no message to delete."""
        async with self._db.write() as sql:
            stored = await results.of_messages(sql, server, [message])
            if not stored or any(result.player != player for result in stored):
                raise RequestError("That result is no longer on the board.")
            return await delete_results(sql, server, [message], for_good=True)

    async def feat(self, server: int, result: Result) -> Feat | None:
        """What is special about a result that has just been posted, if it was fairly won."""
        if result.assisted or result.score == FAILURE:
            return None
        if result.score > 1:
            # Only a confirmed word, since deducing one is too slow for each paste.
            known = await self._answers.confirmed(server, [result.puzzle])
            yardsticks = await self._yardsticks.on(known.values())
            if not any(
                result.score < yardstick.runs[RIVAL].guesses for yardstick in yardsticks.values()
            ):
                return None
        stored = await results.of_messages(self._db.reader, server, [result.message])
        if any(row.late for row in stored):
            return None
        return Feat.ACE if result.score == 1 else Feat.BEAT_RIVAL

    async def mark_overlooked(self) -> None:
        """Mark the stored scores that have turned out to be assisted."""
        if scores := await maybe_overlooked(self._db.scanner, self._clock()):
            async with self._db.write() as sql:
                await mark_if_assisted(sql, self._clock(), scores)

    def forget_names(self) -> None:
        self._stored_names.clear()

    async def _delete(
        self, server: int, messages: Collection[int], first_unsettled: int
    ) -> list[StatusChange]:
        retry = partial(self._delete, server, messages, first_unsettled)
        unsettled = [message for message in messages if message >= first_unsettled]
        async with self._sync.live_change(server, messages, retry) as sql:
            if len(unsettled) < len(messages):
                await results.make_words_private(sql, server, messages)
            return await delete_results(sql, server, unsettled)

    @property
    def has_time(self) -> bool:
        """For a write of names alone, if they will come again with the person's next message."""
        return self._db.waiting < SHORT_QUEUE

    def _has_names(self, server: int, person: Person) -> bool:
        return self._stored_names.get((server, person.id)) == hash(person)

    async def _watches(self, server: int, post: Post, sql: Sql | None = None) -> bool:
        return (await self._settings.of(server, sql)).watches(post.channel, post.parent)

    def _saved(self, server: int, outcome: Outcome) -> Outcome:
        """Follow up a commit. It never waits, so that reactions keep the order of the writes."""
        self._stored_names.update({(server, who.id): hash(who) for who in outcome.parsed.people})
        if outcome.new:
            self._tasks.spawn(self._answers.check_grids(outcome.new))
        return outcome
