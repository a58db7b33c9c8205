"""/help, and a short pointer for whoever mentions the bot."""

import discord
from discord import Interaction, app_commands

from bot.chat.background import logged
from bot.chat.cog import Client, FeatureCog, anywhere
from bot.chat.messages import SEND, lacking, post_of
from bot.chat.reply import Reply
from bot.chat.responding import show
from bot.core.app import App
from bot.features.boards.views import SET_UP
from bot.features.help.rules import Pointers
from bot.features.help.text import help_text, pointer_text
from bot.features.results.refusing import Refusals
from bot.features.servers.rules import ServerSettings


class HelpCog(FeatureCog):
    """/help, and the answer to a mention."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._settings = app.service(ServerSettings)
        self._pointers = app.service(Pointers)
        self._refusals = app.service(Refusals)

    @app_commands.command()
    @anywhere
    async def help(self, interaction: Interaction) -> None:
        """Learn how to use Wordpar."""
        latest = await self._refusals.latest(interaction.guild_id, interaction.user.id)
        text = help_text(latest, reads_chat=self.client.intents.message_content)
        await show(interaction, Reply(text))

    @FeatureCog.listener()
    async def on_message_with_mention(self, message: discord.Message) -> None:
        guild = message.guild
        if not guild or not _names_the_bot(message, guild) or lacking(message.channel, *SEND):
            return
        if not self._pointers.allow(post_of(message), message.channel.id):
            return
        with logged("answer a mention"):
            server = await self._settings.of(guild.id)
            text = pointer_text(server.channel, reads_chat=self.client.intents.message_content)
            await message.channel.send(**Reply(text, [] if server.is_set_up else [SET_UP]).body())


def _names_the_bot(message: discord.Message, guild: discord.Guild) -> bool:
    """In the text itself, so not as a reply does. Discord offers the bot's role under its name."""
    role = guild.self_role
    return guild.me.id in message.raw_mentions or bool(
        role and role.id in message.raw_role_mentions
    )


COGS = (HelpCog,)
