"""Carrying out imports: a channel's whole history and its threads', with a report."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from http import HTTPStatus

import discord

from bot.chat.background import logged
from bot.chat.cog import Client, FeatureCog
from bot.chat.messages import SEND, Readable, lacking, person
from bot.chat.reply import Button, Reply
from bot.chat.responding import UNREACHABLE
from bot.core.app import App
from bot.core.backoff import Backoff
from bot.features.answers.rules import Answers
from bot.features.history.cog.paging import (
    WithheldError,
    archived_threads,
    read_pages,
    why_unreadable,
)
from bot.features.history.rules import Imports
from bot.features.history.store import Import, report_key
from bot.features.history.text import progress_text, summary_text
from bot.features.results.rules import Recorder
from bot.features.results.views import CLAIM
from bot.features.servers.rules import SyncState

AT_ONCE = 3
TRIES = 10
REPORT_EVERY = 3  # seconds


class ImportingCog(FeatureCog):
    """Runs each import that has been asked for, across restarts."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._sync = app.service(SyncState)
        self._imports = app.service(Imports)
        self._recorder = app.service(Recorder)
        self.after_each_import: list[Callable[[], None]] = []
        self._running: set[int] = set()
        self._room = asyncio.Semaphore(AT_ONCE)

    async def cog_load(self) -> None:
        self._ticker = self.every(timedelta(0), self._resume_imports)

    def wake(self) -> None:
        """Start an import that has just been asked for, without waiting for the next tick."""
        self._ticker.wake()

    async def _resume_imports(self) -> None:
        for server in (await self._imports.unfinished_imports()).keys() - self._running:
            if server in self._sync.connected:
                self._running.add(server)
                self.spawn(self._run(server))

    async def _run(self, server: int) -> None:
        """Until the import ends. It is given up if it fails again and again at one place."""
        backoffs: dict[int, Backoff] = defaultdict(lambda: Backoff(self.client.tick))  # by cursor
        try:
            while True:
                cursor = 0
                with logged(f"go on with the import in server {server} (it will be tried again)"):
                    job = (await self._imports.unfinished_imports()).get(server)
                    if job and backoffs[cursor := job.cursor].failures >= TRIES:
                        await self._end(job, "it keeps failing. The bot's log says why.")
                    elif job and server in self._sync.connected:
                        await self._report(job, progress_text(job))
                        async with self._room:
                            await self._import(job)
                    return
                await asyncio.sleep(backoffs[cursor].failed())
        finally:
            self._running.discard(server)

    async def _import(self, job: Import) -> None:
        imports = self._imports
        try:
            channel: object = self.client.get_channel(job.channel)
            channel = channel or await self.client.fetch_channel(job.channel)
            if not (stopped := why_unreadable(self.client, channel)):
                for part in await _parts(channel):
                    if part.id >= job.reading:
                        job = await self._read(job, part)
        except WithheldError as error:
            job, stopped = (await imports.unfinished_imports())[job.server], str(error)
        except (discord.Forbidden, discord.NotFound):
            job = (await imports.unfinished_imports())[job.server]
            stopped = "Discord would not let Wordpar read it. Check its permissions, and try again."
        await self._learn_nicknames(job.server)
        await self._end(job, stopped)

    async def _end(self, job: Import, stopped: str | None) -> None:
        imports = self._imports
        job = await imports.with_final_tally(job)
        unlinked = await imports.settle(job.server)
        await self._report(job, summary_text(job, unlinked, stopped), [CLAIM] if unlinked else [])
        await imports.end_import(job)
        for callback in self.after_each_import:
            callback()
        await self.app.service(Answers).fetch_played()

    async def _read(self, job: Import, part: Readable) -> Import:
        reported = time.monotonic()
        start = job.cursor if part.id == job.reading else 0
        async for page, _ in read_pages(self.client, part, start, self.app):
            job = await self._imports.import_page(job, page)
            if time.monotonic() - reported >= REPORT_EVERY:
                with suppress(*UNREACHABLE):
                    await self._report(job, progress_text(job))
                reported = time.monotonic()
        return job

    async def _learn_nicknames(self, server: int) -> None:
        if not (guild := self.client.get_guild(server)):
            return
        for player in await self._imports.players_without_nicknames(server):
            with _unless_refused():  # they may have left
                member = person(await guild.fetch_member(player))
                await self._recorder.note_names(server, member, self.app.clock())

    async def _report(self, job: Import, text: str, buttons: Sequence[Button] = ()) -> None:
        """Send or update the report. It is no interaction's answer, since those last 15 minutes."""
        if not lacking(self.client.get_channel(job.report_channel), *SEND):
            with _unless_refused():
                await self.client.sender.send_once(
                    job.report_channel,
                    report_key(job.server),
                    Reply(text, buttons),
                    resend_if_gone=True,
                )


@contextmanager
def _unless_refused() -> Iterator[None]:
    """Go on without what Discord refuses, since asking again would not help."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status >= HTTPStatus.TOO_MANY_REQUESTS:
            raise


async def _parts(channel: object) -> list[Readable]:
    """The channel and its threads, in the order of their ids, by which an import resumes."""
    parts: list[Readable] = [channel] if isinstance(channel, Readable) else []
    if isinstance(channel, discord.TextChannel | discord.ForumChannel):
        parts += [*channel.threads, *await archived_threads(channel)]
    return sorted({part.id: part for part in parts}.values(), key=lambda part: part.id)
