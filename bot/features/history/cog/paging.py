"""Reading a channel's history, oldest first."""

from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import datetime

import discord

from bot.chat.cog import Client
from bot.chat.messages import READ, Readable, lacking, post_of
from bot.core.app import App
from bot.core.errors import WordparError
from bot.core.text import INTENT_OFF, listed
from bot.features.history.rules import Page, Pages
from bot.features.pictures.cog import reading_pictures
from bot.features.results.cog import RecordingCog
from bot.features.results.rules import Recorder
from bot.features.servers.rules import SyncState

PAGE = 100
WITHHELD = (
    "Discord is withholding the text of messages, so nothing was deleted. Whoever runs Wordpar has "
    "to turn on its Message Content intent again, under Bot in Discord's developer portal."
)


class WithheldError(WordparError):
    """History came back blank."""


async def read_pages(
    client: Client, channel: Readable, after: int, app: App
) -> AsyncIterator[tuple[Page, dict[int, discord.Message]]]:
    """Each page, for the caller to store, with its messages by id.

    The unsettled results of messages that are gone from a page are deleted first. An import stores
    its cursor with the page, so after a crash it would not come back for them.
    """
    server = channel.guild.id
    while True:
        ticket = app.service(SyncState).ticket()
        history = channel.history(limit=PAGE, after=discord.Object(after), oldest_first=True)
        messages = {message.id: message async for message in history}
        posts = [post_of(message) for message in messages.values()]
        page = Page(channel.id, after, posts, len(posts) < PAGE, ticket)
        if page.withheld:
            raise WithheldError(WITHHELD)
        if gone := await _deleted(channel, await app.service(Pages).missing(server, page)):
            recording = client.cog(RecordingCog)
            recording.change_reactions(await app.service(Recorder).delete(server, gone))
            await recording.take_back_replies(server, gone)
        async with reading_pictures(client, app, channel, posts, ticket, messages):
            yield page, messages
        if page.last:
            return
        after = page.end


async def archived_threads(channel: object, since: datetime | None = None) -> list[discord.Thread]:
    """A channel's public ones, and the private ones that the bot is in. The gateway lists none."""
    threads = []
    if isinstance(channel, discord.TextChannel | discord.ForumChannel):
        async for thread in channel.archived_threads(limit=None):  # the latest first
            if since and thread.archive_timestamp < since:
                break
            threads.append(thread)
    if isinstance(channel, discord.TextChannel) and not channel.is_news():
        joined = channel.archived_threads(private=True, joined=True, limit=None)  # by their ids
        with suppress(discord.NotFound):
            threads += [t async for t in joined if not since or t.archive_timestamp >= since]
    return threads


def why_unreadable(client: Client, channel: object) -> str | None:
    """Why a channel's history cannot be read, which Discord would show only as an empty one."""
    if not client.intents.message_content:
        return INTENT_OFF
    if names := lacking(channel, *READ):
        return f"Wordpar needs {listed(names)} in that channel. Give it that, and try again."
    return None


async def _deleted(channel: Readable, suspects: set[int]) -> set[int]:
    """Those that Discord says are gone. History alone is no proof: it may be short, or behind."""
    gone = set()
    for message in suspects:
        try:
            await channel.fetch_message(message)
        except discord.NotFound:
            gone.add(message)
    return gone
