"""Pictures that hold results: as they are posted, in history, and again after a failure."""

from collections.abc import AsyncIterator, Awaitable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import partial

import discord
from discord import Message

from bot.chat.background import each, logged
from bot.chat.cog import Client, FeatureCog
from bot.chat.messages import READ, SEND, Readable, lacking, post_of
from bot.chat.reply import Reply
from bot.core.app import App
from bot.core.models import Post
from bot.features.pictures.reader import DownloadError
from bot.features.pictures.rules import PostedPictures, Reading
from bot.features.pictures.screenshots import MARK_AS_SPOILER, Screenshots
from bot.features.pictures.store import Waiting, spoiler_notice_key
from bot.features.results.cog import RecordingCog
from bot.features.servers.rules import SyncState

RETRIES = 20  # in one tick
AVATAR_SIZE = 128
ANSWERED = timedelta(days=1)  # an older message gets no reaction and no reply


class PicturesCog(FeatureCog):
    """Hands pictures to the reader as they are posted, and tries again after a failed download."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._posted_pictures = app.service(PostedPictures)
        self._sync = app.service(SyncState)

    async def cog_load(self) -> None:
        self.every(timedelta(0), self._retry_pictures)

    @FeatureCog.listener()
    async def on_message_with_files(self, message: Message) -> None:
        if message.guild:
            await self._take_in(message.guild, message)

    @FeatureCog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        if event.message.guild and event.message.attachments:
            await self._take_in(event.message.guild, event.message)

    @FeatureCog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._delete(event.guild_id, {event.message_id})

    @FeatureCog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._delete(event.guild_id, event.message_ids)

    @FeatureCog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._posted_pictures.edits_may_be_missed(guild.id)

    async def _take_in(self, guild: discord.Guild, message: Message) -> None:
        posted = self._posted_pictures
        with logged(f"note the picture of message {message.id} (it will be read again)"):
            async with posted.queued(guild.id, [post_of(message)]) as posts:
                for post in posts:
                    reading = posted.read(guild.id, post, partial(_avatar_urls, guild))
                    await _finish(self.client, self.app, guild, message, reading)

    async def _delete(self, server: int | None, messages: Collection[int]) -> None:
        if server:
            with logged("drop the picture of a deleted message"):
                await self._posted_pictures.delete(server, messages)

    async def _retry_pictures(self) -> None:
        # In a server that is behind, a recap's own rows may not be stored yet.
        servers = self._sync.in_step(self._sync.connected)
        due = await self._posted_pictures.due(servers)
        await each(due[:RETRIES], self._retry)

    async def _retry(self, waiting: Waiting) -> None:
        """Links expire, so the message is fetched again."""
        posted, ticket = self._posted_pictures, self._sync.ticket()
        if not (guild := self.client.get_guild(waiting.server)):
            return
        with logged(f"fetch message {waiting.message} for its picture (it will be tried again)"):
            try:
                message = await _fetch(guild, waiting)
            except discord.NotFound:
                await posted.delete(guild.id, [waiting.message])
                return
            except Exception:
                await posted.failed(guild.id, waiting.message, self.client.tick)
                raise
            urls = partial(_avatar_urls, guild)
            reading = posted.read_again(guild.id, post_of(message), urls, ticket)
            await _finish(self.client, self.app, guild, message, reading)


@asynccontextmanager
async def reading_pictures(
    client: Client,
    app: App,
    channel: Readable,
    posts: Sequence[Post],
    ticket: int,
    messages: Mapping[int, Message],
) -> AsyncIterator[None]:
    """Around the storing of a page: its pictures are queued before that, and read after it."""
    posted, guild = app.service(PostedPictures), channel.guild
    async with posted.queued(guild.id, posts, ticket) as queued:
        yield
        for post in queued:
            reading = posted.read(guild.id, post, partial(_avatar_urls, guild))
            if not await _finish(client, app, guild, messages[post.id], reading):
                return  # the rest are left for the retries, so that an outage holds up no page


async def _finish(
    client: Client,
    app: App,
    guild: discord.Guild,
    message: Message,
    reading: Awaitable[Reading],
) -> bool:
    """Wait for a picture to be read, and show what became of it. False if it has to be retried."""
    with logged(f"read the picture of message {message.id} (it will be tried again)"):
        read = await reading
        with logged("say what became of a picture"), suppress(discord.NotFound):
            await _answer(client, app, guild.id, message, read)
        return True
    with logged("count a failed try at a picture"):
        await app.service(PostedPictures).failed(guild.id, message.id, client.tick)
    return False


async def _answer(client: Client, app: App, server: int, message: Message, read: Reading) -> None:
    recording, outcome = client.cog(RecordingCog), read.outcome
    if outcome and message.edited_at and not message.author.bot:
        await recording.take_back_if_mended(server, [outcome])
    if app.clock() - message.created_at >= ANSWERED:
        return
    if outcome:
        if outcome.new:
            recording.react(message, outcome)
        await recording.refuse(server, message, outcome)
    player, may_reply = message.author.id, not lacking(message.channel, *SEND, *READ)
    if (
        read.in_the_open
        and may_reply
        and await app.service(Screenshots).needs_telling(server, player)
    ):
        key, notice = spoiler_notice_key(server, player), Reply(MARK_AS_SPOILER)
        await client.sender.send_once(message.channel.id, key, notice, reply_to=message.id)


async def _fetch(guild: discord.Guild, waiting: Waiting) -> Message:
    channel = guild.get_channel_or_thread(waiting.channel)
    channel = channel or await guild.fetch_channel(waiting.channel)  # an archived thread
    if not isinstance(channel, Readable) or lacking(channel, *READ):
        raise DownloadError("its channel is closed to Wordpar")
    return await channel.fetch_message(waiting.message)


async def _avatar_urls(guild: discord.Guild, player: int) -> list[str]:
    try:
        member = await guild.fetch_member(player)
    except discord.NotFound:  # they have left
        return []
    avatars = filter(None, [member.guild_avatar, member.avatar])
    return [avatar.replace(size=AVATAR_SIZE, format="png").url for avatar in avatars]


COGS = (PicturesCog,)
