"""Share buttons, each of which posts once."""

import functools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, cast

from discord import Interaction

from bot.chat.cog import FeatureCog, Handler
from bot.core import sent
from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.sent import MessageKey, SentMessage


def once(handler: Handler) -> Handler:
    """Put this under `@action`. A second press of the same button posts nothing, and says so."""

    @functools.wraps(handler)
    async def first_press(self: FeatureCog, interaction: Interaction, *numbers: int) -> None:
        data: Any = interaction.data
        message = interaction.message.id if interaction.message else interaction.id
        key = MessageKey("share", 0, interaction.user.id, message, data["custom_id"])
        async with only_once(self.app, key):
            await handler(self, interaction, *numbers)

    return cast(Handler, first_press)


@asynccontextmanager
async def only_once(app: App, key: MessageKey) -> AsyncIterator[None]:
    """Refuse a second press of a button, unless the first came to nothing."""
    async with app.db.write(player=key.player) as sql:
        if await sent.get(sql, key):
            raise RequestError("You have shared this already. Run the command for a new one.")
        await sent.note_attempt(sql, SentMessage(key, 0, app.clock()), temporary=True)
    try:
        yield
    except Exception:
        async with app.db.write() as sql:
            await sent.forget(sql, key)
        raise
