"""Reactions and replies to pastes, which wait their turn and may be shed. Results never are."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial

import discord
from cachetools import LRUCache
from discord.abc import Snowflake

from bot.chat.background import ROOM, ChannelQueue, Send, Spawn
from bot.chat.messages import REACT, READ, SEND, lacking
from bot.chat.reply import ANYONE, Button, Route
from bot.chat.responding import UNREACHABLE
from bot.core.errors import StoreError
from bot.features.results.rules import Replies
from bot.features.results.store.channels import Refused

PAUSES = (2, 8, 30, 120, 600)  # seconds between tries at deleting a reply
SEARCHED = 1000  # messages, for a reply whose id was never stored

CLAIM = Button("That's me", Route("claim", ANYONE))  # for any message that shows a plain name


class Outbox:
    """Two queues, so that a flood of reactions never holds up a reply."""

    def __init__(self, client: discord.Client, replies: Replies, spawn: Spawn) -> None:
        self._client, self._stored, self._spawn = client, replies, spawn
        self._reactions, self._replies = ChannelQueue(spawn), ChannelQueue(spawn)
        self._refused: LRUCache[int, int] = LRUCache(ROOM)  # for a reply in line, its channel

    @property
    def has_room(self) -> bool:
        """Whether a reaction can be spared for something that is only nice to have."""
        return len(self._reactions) < ROOM // 2

    def react(self, channel: Snowflake, message: int, emoji: str) -> None:
        target = self._message(channel.id, message)
        self._offer(self._reactions, channel, REACT, lambda: target.add_reaction(emoji))

    def unreact(self, channel: Snowflake, message: int, emoji: str) -> None:
        if me := self._client.user:
            target = self._message(channel.id, message)
            self._offer(self._reactions, channel, REACT, lambda: target.remove_reaction(emoji, me))

    def refuse(self, server: int, message: discord.Message, text: str) -> None:
        """One reply to a message, however often it is edited or read again."""
        channel = message.channel.id

        async def send() -> None:
            earlier = await self._stored.to(server, [message.id])
            if earlier and (reply := await self._reply(earlier[0])):
                await reply.edit(content=text)
            else:
                await self._stored.note(server, Refused(message.id, channel, None))
                reply = await message.reply(text)
            await self._stored.note(server, Refused(message.id, channel, reply.id))

        self._refused[message.id] = channel
        self._offer(self._replies, message.channel, (*SEND, *READ), send)

    async def take_back(self, server: int, messages: Collection[int]) -> None:
        """Delete any replies to these messages, which have been mended or deleted."""
        channels = {each: self._refused.pop(each) for each in messages if each in self._refused}
        channels |= {each.message: each.channel for each in await self._stored.to(server, messages)}
        for message, channel in channels.items():
            self._replies.offer(
                channel, partial(self._delete_reply, server, channel, message, PAUSES)
            )

    def _offer(
        self, queue: ChannelQueue, channel: Snowflake, needed: tuple[str, ...], send: Send
    ) -> None:
        """Permissions are checked again at its turn, since the channel may close meanwhile."""

        def allowed() -> bool:
            guild = getattr(channel, "guild", None)
            here = guild is None or self._client.get_guild(guild.id) is not None
            return here and not lacking(channel, *needed)

        async def send_if_allowed() -> None:
            if allowed():
                await send()

        if allowed():
            queue.offer(channel.id, send_if_allowed)

    async def _delete_reply(
        self, server: int, channel: int, message: int, pauses: tuple[int, ...]
    ) -> None:
        """A reply that is left would wrong its player, so a failure is tried again."""
        try:
            for refused in await self._stored.to(server, [message]):
                with suppress(discord.NotFound):
                    if reply := await self._reply(refused):
                        await reply.delete()
                await self._stored.forget(server, message)
        except (StoreError, *UNREACHABLE):
            if pauses:
                self._spawn(self._delete_later(server, channel, message, pauses))
            raise

    async def _delete_later(
        self, server: int, channel: int, message: int, pauses: tuple[int, ...]
    ) -> None:
        await asyncio.sleep(pauses[0])
        if message not in self._refused:  # or it has been spoiled again meanwhile
            again = partial(self._delete_reply, server, channel, message, pauses[1:])
            self._replies.offer(channel, again)

    async def _reply(self, refused: Refused) -> discord.PartialMessage | None:
        if refused.reply:
            return self._message(refused.channel, refused.reply)
        # It may have gone out just before a crash, and then only the channel can tell.
        channel = self._client.get_partial_messageable(refused.channel)
        async for later in channel.history(limit=SEARCHED, after=discord.Object(refused.message)):
            answers_it = later.reference and later.reference.message_id == refused.message
            if answers_it and later.author == self._client.user:
                return later
        return None

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)
