"""Sending a message that nobody asked for exactly once, whenever the bot may be killed.

The attempt is stored before the message goes out, and its id afterwards. An attempt with no id
may or may not have gone out, so the channel is searched before it is sent again.
"""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import discord

from bot.chat.messages import READ, lacking
from bot.chat.reply import Reply

SEARCHED = 1000  # messages, for one that may have gone out just before a crash

Destination = discord.TextChannel | discord.Thread | discord.DMChannel


@dataclass
class Announcement(ABC):
    """One such message: how to know it again, what it says, and where its state is stored."""

    key: str  # tells it from every other announcement, in at most 25 characters
    heading: str  # how its text begins
    not_before: datetime  # the earliest that it can have gone out
    tried: bool  # whether an attempt is stored
    message: int | None = None  # its id, once it is known to have gone out

    @abstractmethod
    async def note_attempt(self) -> None:
        """Store that it is about to go out."""

    @abstractmethod
    async def draw(self) -> Reply:
        """What it says now."""

    @abstractmethod
    async def note_sent(self, message: int) -> None:
        """Store that it has gone out, as last drawn."""


async def send_once(channel: Destination, announcement: Announcement) -> None:
    """Send it or, if it is out already, bring it up to date."""
    message = announcement.message
    if announcement.tried and not message:
        message = await _find(channel, announcement)
    if not message:
        await announcement.note_attempt()
    reply = await announcement.draw()
    if message:
        with suppress(discord.NotFound):  # someone deleted it, and that stands
            await channel.get_partial_message(message).edit(
                **reply.body(), attachments=reply.files()
            )
    else:
        # Discord drops a second message with the same nonce, which covers a retried request.
        sent = await channel.send(**reply.body(), files=reply.files(), nonce=announcement.key)
        message = sent.id
    await announcement.note_sent(message)


async def _find(channel: Destination, announcement: Announcement) -> int | None:
    if lacking(channel, *READ):
        return None  # history would be empty
    me = channel.me if isinstance(channel, discord.DMChannel) else channel.guild.me
    async for message in channel.history(
        limit=SEARCHED, after=announcement.not_before, oldest_first=False
    ):
        text = message.content or "".join(embed.description or "" for embed in message.embeds)
        if message.author.id == me.id and text.startswith(announcement.heading):
            return message.id
    return None
