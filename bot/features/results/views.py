"""Reactions and replies to results, which wait their turn and may be shed. Results never are."""

import asyncio
from collections.abc import Collection, Container
from contextlib import suppress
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
from bot.core.limits import Locks
from bot.features.results import REFUSAL_LIMIT
from bot.features.results.intake import Reason
from bot.features.results.refusing import Refusals
from bot.features.results.saving import Outcome
from bot.features.results.store.refusals import Refused
from bot.features.results.text import REFUSED, refusal_text

TRIES = 9  # at taking back a refusal, with pauses that double from two seconds

CLAIM = Button("That's me", Route("claim", ANYONE))  # for any message that shows a plain name


class Outbox:
    """Sends reactions and replies. It has two queues, so that reactions hold up no reply."""

    def __init__(self, client: Client, spawn: Spawn) -> None:
        self._client, self._spawn = client, spawn
        self._reactions, self._replies = ChannelQueue(spawn), ChannelQueue(spawn)
        self._refusals = client.app.service(Refusals)
        # By message, the newest refusals, whose record may not have been committed yet.
        self._refused: LRUCache[int, Refused] = LRUCache(ROOM)
        self._one_at_a_time = Locks()  # for each person, so that two channels bring one reply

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

    async def refuse(self, server: int, message: discord.Message, outcome: Outcome) -> None:
        """Note why a paste or a screenshot does not count, and show it by a reply or a reaction."""
        player, reason = message.author.id, outcome.parsed.refusals[0].reason
        refused = Refused(server, message.channel.id, message.id, player, reason.name)
        self._refused[message.id] = refused
        noted = await self._refusals.note(server, outcome.parsed)
        if noted and self._client.app.rates.allow(player, REFUSAL_LIMIT):
            show = partial(self._show_refusal, message, refused, refusal_text(outcome))
            self._offer(self._replies, message.channel, READ, show)

    async def take_back(
        self, server: int, messages: Collection[int], *, with_pictures: Container[int] = ()
    ) -> None:
        """Withdraw the refusals of these messages, which have been mended or deleted.

        Those `with_pictures` have had only their text read, so a refusal of the picture stays.
        """

        def is_mended(refused: Refused) -> bool:
            return not (
                refused.message in with_pictures and Reason[refused.reason].is_about_picture
            )

        newest = [self._refused[message] for message in messages if message in self._refused]
        mended = list(filter(is_mended, newest))
        for refused in mended:
            del self._refused[refused.message]
        mended += filter(is_mended, await self._refusals.among(server, messages))
        for refused in {refused.reply_key: refused for refused in mended}.values():
            self._replies.offer(refused.channel, partial(self._withdraw, refused, Backoff(2)))

    async def _show_refusal(self, message: discord.Message, refused: Refused, text: str) -> None:
        """At most one reply to a message, however often it is edited or read again."""
        async with self._one_at_a_time(refused.player):
            if not lacking(message.channel, *SEND) and await self._refusals.gets_reply(refused):
                await self._client.sender.send_once(
                    refused.channel,
                    refused.reply_key,
                    Reply(text),
                    reply_to=refused.message,
                    temporary=True,
                )
                await self._refusals.note_told(refused)
                if message.edited_at:  # it may have had the reaction, for another reason
                    await self._remove_reaction(refused)
            elif not lacking(message.channel, *REACT):
                await self._message(refused.channel, refused.message).add_reaction(REFUSED)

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

    async def _withdraw(self, refused: Refused, backoff: Backoff) -> None:
        """A refusal that is left would wrong its player, so a failure is tried again."""

        async def try_again(pause: float) -> None:
            await asyncio.sleep(pause)
            self._replies.offer(refused.channel, partial(self._withdraw, refused, backoff))

        if refused.message in self._refused:  # it has been refused again meanwhile
            return
        try:
            await self._client.sender.take_back(refused.reply_key)
            await self._remove_reaction(refused)
            if refused.message not in self._refused:
                await self._refusals.note_mended(refused.server, refused.message)
        except (StoreError, *UNREACHABLE):
            if backoff.failures < TRIES:
                self._spawn(try_again(backoff.failed()))
            raise

    async def _remove_reaction(self, refused: Refused) -> None:
        me, channel = self._client.user, self._client.get_channel(refused.channel)
        if me and channel and not lacking(channel, *REACT):
            with suppress(discord.NotFound):  # the message has been deleted
                await self._message(refused.channel, refused.message).remove_reaction(REFUSED, me)

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)
