"""Results in chat, with their edits and deletes."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

import discord
from discord import Interaction, Message

from bot.chat.background import logged
from bot.chat.cog import Client, FeatureCog
from bot.chat.messages import person, post_of
from bot.core.app import App
from bot.core.models import Result, Source
from bot.core.puzzles import GRACE
from bot.features.answers.rules import Answers
from bot.features.results.intake import ParsedPost
from bot.features.results.rules import Feat, Recorder
from bot.features.results.saving import Outcome, StatusChange
from bot.features.results.views import Outbox
from bot.features.servers.rules import SyncState

COUNTS = "✅"
REPEAT = "🔁"  # another result for that puzzle counts in its place


class RecordingCog(FeatureCog):
    """Hands each message to the recorder, and then tells its author what became of it."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._recorder = app.service(Recorder)
        self._outbox = Outbox(client, self.spawn)

    async def cog_load(self) -> None:
        self.every(timedelta(minutes=10), self._recorder.mark_overlooked)

    @FeatureCog.listener()
    async def on_server_message(self, message: Message) -> None:
        if message.guild:
            await self._record(message.guild.id, message, edit=False)

    @FeatureCog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        message = event.message
        text_withheld = not self.client.intents.message_content and not message.content
        if event.guild_id and not text_withheld:
            await self._record(event.guild_id, message, edit=True)

    @FeatureCog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if server := event.guild_id:
            with logged("take a deleted message off the board (it will be tried again)"):
                self.change_reactions(await self._recorder.delete(server, [event.message_id]))
                await self._outbox.take_back(server, [event.message_id])

    @FeatureCog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if server := event.guild_id:
            with logged("keep the results of a bulk delete (it will be tried again)"):
                await self._recorder.keep_results(server, event.message_ids)
                await self._outbox.take_back(server, event.message_ids)

    @FeatureCog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        guild = self.home(interaction)
        is_command = interaction.type is discord.InteractionType.application_command
        if guild and is_command and self._recorder.has_time:
            with logged("note a member's name"):
                caller = person(interaction.user)
                await self._recorder.note_names(guild.id, caller, interaction.created_at)

    async def take_back_replies(self, server: int, messages: Collection[int]) -> None:
        """Delete the replies to messages that went while the bot was not watching."""
        with logged("take back the replies to deleted messages"):
            await self._outbox.take_back(server, messages)

    async def answer_missed(
        self, server: int, read: Sequence[tuple[Message, Outcome]], since: datetime, ticket: int
    ) -> None:
        """React to what catching up has read. What came before `since` has had its reply.

        A message that has changed since `ticket` is answered for what it says now, and not here.
        """

        def is_current(message: Message) -> bool:
            return not self.app.service(SyncState).changed_since(ticket, message.id)

        unanswered = max(since, self.app.clock() - GRACE)
        for message, outcome in read:
            self.react(message, outcome)
        with logged("answer the pastes that were missed"):
            for message, outcome in read:
                if (message.edited_at or message.created_at) >= unanswered and is_current(message):
                    await self.refuse(server, message, outcome)
            current = [outcome for message, outcome in read if is_current(message)]
            await self.take_back_if_mended(server, current)
            for _, outcome in read:
                await self.app.service(Answers).check_grids(outcome.new)

    async def _record(self, server: int, message: Message, *, edit: bool) -> None:
        post = post_of(message)
        if post.blank and not post.from_bot and self.client.intents.message_content:
            self.spawn(self._recorder.note_blank(server, post.channel))
        with logged(f"record message {message.id} (it will be read again)"):
            outcome = await self._recorder.record(server, post, edit=edit)
            self.react(message, outcome)
            if edit and not post.edited_at:
                return  # a link's preview arrives as an edit too, but without a time
            await self.refuse(server, message, outcome)
            if edit:
                await self.take_back_if_mended(server, [outcome])

    def react(self, message: Message, outcome: Outcome) -> None:
        """Show, by reactions, what became of a message."""
        earned = {COUNTS: bool(outcome.counted), REPEAT: bool(outcome.beaten)}
        for emoji, wanted in earned.items():
            if wanted and (outcome.new or outcome.dropped):
                self._outbox.react(message.channel, message.id, emoji)
            elif outcome.dropped:
                self._outbox.unreact(message.channel, message.id, emoji)
        self.change_reactions(outcome.status_changes)
        if outcome.dropped:
            for feat in Feat:
                self._outbox.unreact(message.channel, message.id, str(feat))
        if message.guild and outcome.is_one_new_counted_result:
            self.spawn(self._cheer(message.guild.id, message, outcome.new[0]))

    async def _cheer(self, server: int, message: Message, result: Result) -> None:
        if self._outbox.has_room and result.source is not Source.RECAP:
            with logged("see whether a result is a feat"):
                if feat := await self._recorder.feat(server, result):
                    self._outbox.react(message.channel, message.id, str(feat))

    def change_reactions(self, status_changes: Sequence[StatusChange]) -> None:
        for change in status_changes:
            if channel := self.client.get_channel(change.channel):
                right, wrong = (COUNTS, REPEAT) if change.counts else (REPEAT, COUNTS)
                self._outbox.react(channel, change.message, right)
                self._outbox.unreact(channel, change.message, wrong)

    async def refuse(self, server: int, message: Message, outcome: Outcome) -> None:
        """Tell a message's author of whatever in its text or its picture does not count."""
        if outcome.parsed.deserves_reply:
            await self._outbox.refuse(server, message, outcome)

    async def take_back_if_mended(self, server: int, outcomes: Sequence[Outcome]) -> None:
        """Withdraw the refusals of those messages that hold nothing to refuse."""
        read = [outcome.parsed for outcome in outcomes]
        sound = [parsed.post.id for parsed in read if not (parsed.refusals or parsed.post.blank)]
        with_pictures = {parsed.post.id for parsed in read if _leaves_it_to_a_picture(parsed)}
        await self._outbox.take_back(server, sound, with_pictures=with_pictures)


def _leaves_it_to_a_picture(parsed: ParsedPost) -> bool:
    """Whether this is a reading of the text alone, of a message whose result may be in a file."""
    return bool(parsed.post.attachments) and not (parsed.from_picture or parsed.results)


COGS = (RecordingCog,)
