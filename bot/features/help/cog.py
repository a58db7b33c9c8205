"""/help, and a short pointer for whoever mentions the bot."""

import discord
from cachetools import TTLCache
from discord import Interaction, app_commands

from bot.chat.background import logged
from bot.chat.cog import Client, FeatureCog, anywhere
from bot.chat.messages import SEND, lacking, post_of
from bot.chat.reply import Reply
from bot.chat.responding import show
from bot.core.app import App
from bot.core.models import Post
from bot.features.boards.views import SET_UP
from bot.features.help.text import help_text, pointer_text
from bot.features.results.intake import parse_post
from bot.features.servers.rules import ServerSettings

PAUSE = 60  # seconds before the same person gets another in the same channel


class HelpCog(FeatureCog):
    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._settings = app.service(ServerSettings)
        self._pointed: TTLCache[tuple[int, int], None] = TTLCache(10_000, PAUSE)

    @app_commands.command()
    @anywhere
    async def help(self, interaction: Interaction) -> None:
        """Learn how to use Wordpar."""
        await show(interaction, Reply(help_text(reads_chat=self.client.intents.message_content)))

    @FeatureCog.listener()
    async def on_message_with_mention(self, message: discord.Message) -> None:
        guild, asker = message.guild, (message.author.id, message.channel.id)
        if not guild or not _names_the_bot(message, guild) or asker in self._pointed:
            return
        if not asks_for_pointer(post_of(message)) or lacking(message.channel, *SEND):
            return
        self._pointed[asker] = None
        with logged("answer a mention"):
            server = await self._settings.of(guild.id)
            text = pointer_text(server.channel, reads_chat=self.client.intents.message_content)
            await message.channel.send(**Reply(text, [] if server.is_set_up else [SET_UP]).body())


def asks_for_pointer(mention: Post) -> bool:
    """Whoever hands the bot a result with their mention gets an answer to that instead."""
    parsed = parse_post(mention)
    return not (mention.from_bot or parsed.results or parsed.refusals)


def _names_the_bot(message: discord.Message, guild: discord.Guild) -> bool:
    """In the text itself, so not as a reply does. Discord offers the bot's role under its name."""
    role = guild.self_role
    return guild.me.id in message.raw_mentions or bool(
        role and role.id in message.raw_role_mentions
    )


COGS = (HelpCog,)
