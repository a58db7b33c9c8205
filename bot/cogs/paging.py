"""Reading a channel's history, oldest first."""

from collections.abc import AsyncIterator

import discord

from bot.services.history import Page
from bot.services.recorder import Recorder
from bot.views.messages import Readable, post_of

PAGE = 100


async def pages(
    channel: Readable, after: int, recorder: Recorder
) -> AsyncIterator[tuple[Page, dict[int, discord.Message]]]:
    """Each page, with its messages by id."""
    while True:
        ticket = recorder.ticket()
        history = channel.history(limit=PAGE, after=discord.Object(after), oldest_first=True)
        messages = {message.id: message async for message in history}
        posts = [post_of(message) for message in messages.values()]
        page = Page(channel.id, after, posts, len(posts) < PAGE, ticket)
        yield page, messages
        if page.last:
            return
        after = page.end


async def deleted(channel: Readable, suspects: set[int]) -> set[int]:
    """Those that Discord says are gone. History alone is no proof: it may be short, or behind."""
    gone = set()
    for message in suspects:
        try:
            await channel.fetch_message(message)
        except discord.NotFound:
            gone.add(message)
    return gone
