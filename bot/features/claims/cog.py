"""Claiming a plain name: the button, the list of names, and an admin's answer."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle, Interaction

from bot.chat.cog import Client, FeatureCog, action
from bot.chat.fields import Option, picked
from bot.chat.messages import person
from bot.chat.reply import ANYONE, Button, Reply, Route, Select
from bot.chat.responding import ReplyMode, show
from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.names import fitted
from bot.core.text import lines, small
from bot.features.boards import BOARD_LIMIT
from bot.features.claims import CLAIM_LIMIT
from bot.features.claims.rules import Claims
from bot.features.claims.text import (
    WHICH_NAME,
    claim_text,
    confirmed_text,
    declined_text,
    games_text,
)
from bot.features.results.store.people import LooseName

LISTED = 25  # Discord's limit


class ClaimsCog(FeatureCog):
    """The buttons by which a player claims a plain name, and an admin confirms it."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._claims = app.service(Claims)

    @action("claim")
    async def claim_button(self, interaction: Interaction) -> None:
        self.spend(interaction, BOARD_LIMIT)
        caller = person(interaction.user)
        names = await self._claims.open_to(self.server(interaction), caller)
        await show(interaction, names_reply(names, caller.id))

    @action("claim-name", ReplyMode.PUBLIC)
    async def name_list(self, interaction: Interaction) -> None:
        self.spend(interaction, CLAIM_LIMIT)
        loose = await self._claims.find(self.server(interaction), int(picked(interaction)))
        await show(interaction, claim_reply(interaction.user.id, loose))

    @action("claim-confirm", ReplyMode.IN_PLACE)
    async def confirm_button(self, interaction: Interaction, player: int, placeholder: int) -> None:
        self.require_admin(interaction, "Confirming a name")
        guild = self.guild(interaction)
        try:
            member = person(await guild.fetch_member(player))
        except discord.NotFound:
            raise RequestError("That person has left the server, so nothing changed.") from None
        loose = await self._claims.confirm(guild.id, placeholder, member)
        await show(interaction, Reply(confirmed_text(player, loose)), in_place=True)

    @action("claim-decline", ReplyMode.IN_PLACE)
    async def decline_button(self, interaction: Interaction, player: int) -> None:
        if not (withdrawn := interaction.user.id == player):
            self.require_admin(interaction, "Declining a name")
        await show(interaction, Reply(declined_text(player, withdrawn=withdrawn)), in_place=True)


def names_reply(names: Sequence[LooseName], player: int) -> Reply:
    options = [
        Option(str(loose.placeholder), fitted(loose.name), games_text(loose))
        for loose in names[:LISTED]
    ]
    more = small("If yours is not listed, ask an admin for `/admin link`.")
    text = lines(WHICH_NAME, more if len(names) > LISTED else None)
    return Reply(text, [Select("Choose your name", Route("claim-name", player), options)])


def claim_reply(player: int, loose: LooseName) -> Reply:
    confirm = Route("claim-confirm", ANYONE, (player, loose.placeholder))
    decline = Route("claim-decline", ANYONE, (player,))
    buttons = [Button("Confirm", confirm, ButtonStyle.success), Button("Decline", decline)]
    return Reply(claim_text(player, loose), buttons, public=True)


COGS = (ClaimsCog,)
