"""Taking each press of a button, and each form, to its handler."""

import inspect
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import Any

from discord import Interaction, InteractionType

from bot.chat.cog import Action, FeatureCog
from bot.chat.reply import ANYONE, Route
from bot.chat.responding import ReplyMode, begin, explain
from bot.core.errors import RequestError


class RoutingCog(FeatureCog):
    """Hands each press of a button, and each filled-in form, to the `@action` that it names."""

    @cached_property
    def _handlers(self) -> dict[str, tuple[Action, Callable[..., Awaitable[None]]]]:
        return {
            method.action.name: (method.action, getattr(cog, name))
            for cog in self.client.cogs.values()
            for name, method in inspect.getmembers(type(cog), inspect.iscoroutinefunction)
            if hasattr(method, "action")
        }

    @FeatureCog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            try:
                await self._route(interaction)
            except Exception as error:
                await explain(interaction, error)

    async def _route(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        route = Route.parse(data["custom_id"])
        if route is None or route.action not in self._handlers:
            begin(interaction, ReplyMode.PRIVATE)
            raise RequestError("That button no longer works. Run the command again.")
        action, handler = self._handlers[route.action]
        begin(interaction, action.mode, action.patience)
        self.client.admit(interaction)
        if route.owner not in (ANYONE, interaction.user.id):
            raise RequestError("That button is someone else's. Run the command to get your own.")
        await handler(interaction, *route.numbers)
