"""The Games button, and the buttons by which a player shows or hides their words."""

from functools import partial

import discord
from discord import Interaction

from bot.chat.cog import Client, FeatureCog, action
from bot.chat.fields import Field, filled_in
from bot.chat.reply import ANYONE, Button, Form, Reply, Route
from bot.chat.responding import FORM_PATIENCE, ReplyMode, show
from bot.core.app import App
from bot.features.boards import STATS_LIMIT
from bot.features.replays.rules import Replays
from bot.features.replays.text import games_text, hidden_text, shown_text


class ReplaysCog(FeatureCog):
    """Games, Show my words and Hide my words. All of them answer in private."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._replays = app.service(Replays)

    @action("games", patience=FORM_PATIENCE)
    async def games_button(self, interaction: Interaction, puzzle: int) -> None:
        if await self._replays.needs_the_word(self.server(interaction), puzzle):
            note = "Someone may still be playing, so only those who know it get in."
            field = Field("answer", f"The word of Wordle {puzzle:,}", "Five letters", 20, note=note)
            route = Route("games-word", interaction.user.id, (puzzle,))
            await show(interaction, Form("See everyone's games", route, [field]))
        else:
            await self._show_games(interaction, puzzle)

    @action("games-word")
    async def word_form(self, interaction: Interaction, puzzle: int) -> None:
        await self._show_games(interaction, puzzle, filled_in(interaction)["answer"])

    @action("show-words")
    async def show_button(self, interaction: Interaction, review: int) -> None:
        self.spend(interaction, STATS_LIMIT)
        server, player = self.home_id(interaction), interaction.user.id
        puzzle = await self._replays.show_words(server, player, review)
        text = shown_text(puzzle, in_a_server=server is not None)
        await show(interaction, Reply(text, [_hide_button(player, puzzle)]))

    @action("hide-words", ReplyMode.IN_PLACE)
    async def hide_button(self, interaction: Interaction, puzzle: int) -> None:
        await self._replays.hide_words(interaction.user.id, puzzle)
        await show(interaction, Reply(hidden_text(puzzle)), in_place=True)

    async def _show_games(self, interaction: Interaction, puzzle: int, typed: str = "") -> None:
        self.spend(interaction, STATS_LIMIT)
        guild, viewer = self.guild(interaction), interaction.user.id
        can_read = partial(_can_read, guild, interaction)
        view = await self._replays.side_by_side(guild.id, puzzle, viewer, can_read, typed)
        buttons = [Button("My game", Route("my-game", ANYONE, (puzzle,)))]
        if view.shows_own_words:
            buttons.append(_hide_button(viewer, puzzle))
        await show(interaction, Reply(games_text(view), buttons))


def _can_read(guild: discord.Guild, interaction: Interaction, channel_id: int) -> bool:
    """The bot cannot tell who is in a private thread, unless they are asking from there."""
    channel, viewer = guild.get_channel_or_thread(channel_id), interaction.user
    if not channel or not isinstance(viewer, discord.Member):
        return False
    if isinstance(channel, discord.Thread) and (channel.is_private() or not channel.parent):
        return channel_id == interaction.channel_id
    allowed = channel.permissions_for(viewer)
    return allowed.view_channel and allowed.read_message_history


def _hide_button(player: int, puzzle: int) -> Button:
    return Button("Hide my words", Route("hide-words", player, (puzzle,)))


COGS = (ReplaysCog,)
