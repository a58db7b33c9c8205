"""Reactions and replies to pastes, which wait their turn and may be shed. Results never are."""

import asyncio
from collections.abc import Collection
from functools import partial

import discord
from cachetools import LRUCache
from discord.abc import Snowflake

from bot.chat.background import ROOM, ChannelQueue, Send, Spawn
from bot.chat.cog import Client
from bot.chat.messages import REACT, READ, SEND, lacking
from bot.chat.reply import ANYONE, Button, Reply, Route
from bot.chat.responding import UNREACHABLE
from bot.core.backoff import Backoff
from bot.core.errors import StoreError
from bot.features.results.rules import Recorder
from bot.features.results.store.channels import refusal_key

TRIES = 9  # at deleting a reply, with pauses that double from two seconds

CLAIM = Button("That's me", Route("claim", ANYONE))  # for any message that shows a plain name


class Outbox:
    """Sends reactions and replies. It has two queues, so that reactions hold up no reply."""

    def __init__(self, client: Client, spawn: Spawn) -> None:
        self._client, self._spawn = client, spawn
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
        channel, key = message.channel.id, refusal_key(server, message.id)
        send = partial(
            self._client.sender.send_once,
            channel,
            key,
            Reply(text),
            reply_to=message.id,
            temporary=True,
        )
        self._refused[message.id] = channel
        self._offer(self._replies, message.channel, (*SEND, *READ), send)

    async def take_back(self, server: int, messages: Collection[int]) -> None:
        """Delete any replies to these messages, which have been mended or deleted."""
        channels = {each: self._refused.pop(each) for each in messages if each in self._refused}
        channels |= await self._client.app.service(Recorder).refused_among(server, messages)
        for message, channel in channels.items():
            delete = partial(self._delete_reply, server, channel, message, Backoff(2))
            self._replies.offer(channel, delete)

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
        self, server: int, channel: int, message: int, backoff: Backoff
    ) -> None:
        """A reply that is left would wrong its player, so a failure is tried again."""

        async def try_again(pause: float) -> None:
            await asyncio.sleep(pause)
            if message not in self._refused:  # or it has been spoiled again meanwhile
                again = partial(self._delete_reply, server, channel, message, backoff)
                self._replies.offer(channel, again)

        try:
            await self._client.sender.take_back(refusal_key(server, message))
        except (StoreError, *UNREACHABLE):
            if backoff.failures < TRIES:
                self._spawn(try_again(backoff.failed()))
            raise

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)
