"""Results in chat, with their edits and deletes; /submit; and the Record Wordle menu."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from cachetools import LRUCache
from discord import Interaction, Message, app_commands

from bot.cogs.background import logged
from bot.cogs.base import Context, Feature, action
from bot.models import Source
from bot.render.games import posted_text, recorded_text
from bot.services.saving import Outcome
from bot.views.games import submit_form
from bot.views.messages import REACT, READ, SEND, lacking, parent_of, person, post_from, post_of
from bot.views.reply import Reply, filled_in
from bot.views.responding import Manner, show

TICK = "✅"
ROOM = 500  # reactions, and replies, waiting to go out. Past that they are shed; results never are.
SENDERS = 4

Send = Callable[[], Awaitable[object]]


class Recording(Feature):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._reactions: asyncio.Queue[Send] = asyncio.Queue(ROOM)
        self._replies: asyncio.Queue[Send] = asyncio.Queue(ROOM)
        self._refusals: LRUCache[int, discord.Message] = LRUCache(ROOM)  # by the message refused

    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Record Wordle", callback=self.record_menu)
        self.client.tree.add_command(menu)
        for queue in [self._reactions] * SENDERS + [self._replies]:
            self.spawn(_drain(queue))

    @Feature.listener()
    async def on_message(self, message: Message) -> None:
        if message.guild:
            await self._hear(message.guild.id, message, edit=False)

    @Feature.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        message = event.message
        hidden = not self.client.intents.message_content and not message.content
        if event.guild_id and not hidden:
            await self._hear(event.guild_id, message, edit=True)

    @Feature.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._delete(event.guild_id, {event.message_id})

    @Feature.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._delete(event.guild_id, event.message_ids)

    @Feature.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        guild = self.home(interaction)
        if guild and interaction.type is discord.InteractionType.application_command:
            with logged("note a member's name"):
                caller = person(interaction.user)
                await self.services.recorder.see(guild.id, caller, interaction.created_at)

    @Feature.listener()
    async def on_caught_up(self, message: Message, outcome: Outcome) -> None:
        self._mark(message, outcome)

    @app_commands.command()
    async def submit(self, interaction: Interaction) -> None:
        """Record a Wordle result by pasting it into a form."""
        await show(interaction, submit_form(interaction.user.id))

    @action("submit", Manner.PUBLIC)
    async def submit_form(self, interaction: Interaction) -> None:
        recorder, server = self.services.recorder, self.server(interaction)
        post = post_from(interaction, filled_in(interaction)["result"])
        outcome = await recorder.submit(server, post, Source.SUBMIT)
        outranked = await recorder.outranked(server, outcome)
        text = posted_text(post.author.name, outcome.recorded, outranked)
        await show(interaction, Reply(text, public=True))
        if outcome.reading.refusals:
            await interaction.followup.send(outcome.reading.why_refused, ephemeral=True)

    async def record_menu(self, interaction: Interaction, message: Message) -> None:
        recorder, server = self.services.recorder, self.server(interaction)
        outcome = await recorder.submit(server, post_of(message), Source.PASTE)
        self._mark(message, outcome)
        text = recorded_text(outcome, await recorder.outranked(server, outcome))
        await show(interaction, Reply(text))

    async def _hear(self, server: int, message: Message, *, edit: bool) -> None:
        with logged(f"record message {message.id} (it will be read again)"):
            post, parent = post_of(message), parent_of(message.channel)
            outcome = await self.services.recorder.hear(server, post, parent, edit=edit)
            self._mark(message, outcome)
            # A link's preview arrives as an edit too, but without a time.
            if not post.from_bot and (post.edited_at or not edit):
                self._refuse(message, outcome.reading.why_refused)

    async def _delete(self, server: int | None, messages: set[int]) -> None:
        if server:
            with logged("take a deleted message off the board (it will be tried again)"):
                await self.services.recorder.delete(server, messages)

    def _mark(self, message: Message, outcome: Outcome) -> None:
        if lacking(message.channel, *REACT):
            return
        if outcome.new:
            _offer(self._reactions, lambda: message.add_reaction(TICK))
        elif outcome.dropped and not outcome.known and (me := self.client.user):
            _offer(self._reactions, lambda: message.remove_reaction(TICK, me))

    def _refuse(self, message: Message, why: str) -> None:
        """Say why in one reply, which is changed or taken back as the message is edited."""
        text = f"Not counted. {why}"

        async def reply() -> None:
            self._refusals[message.id] = await message.reply(text)

        if not why:
            if earlier := self._refusals.pop(message.id, None):
                _offer(self._replies, earlier.delete)
        elif not lacking(message.channel, *SEND, *READ) and self.services.rates.allow(
            message.author.id, "refusals"
        ):
            earlier = self._refusals.get(message.id)
            _offer(self._replies, partial(earlier.edit, content=text) if earlier else reply)


def _offer(queue: asyncio.Queue[Send], send: Send) -> None:
    with suppress(asyncio.QueueFull):
        queue.put_nowait(send)


async def _drain(queue: asyncio.Queue[Send]) -> None:
    while True:
        send = await queue.get()
        with logged("react or reply to a result"), suppress(discord.NotFound):
            await send()
