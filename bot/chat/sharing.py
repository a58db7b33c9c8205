"""Share buttons, each of which posts once."""

import functools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, cast

from discord import Interaction

from bot.chat.cog import FeatureCog, Handler
from bot.core.app import App
from bot.core.errors import RequestError
from bot.core.sql import Sql


class Press(NamedTuple):
    player: int
    message: int
    button: str


async def add_press(sql: Sql, press: Press) -> bool:
    """False if it was there already."""
    query = "INSERT OR IGNORE INTO presses (player, message, button) VALUES (?, ?, ?) RETURNING 1"
    return bool(await sql.run(query, press))


async def delete_press(sql: Sql, press: Press) -> None:
    await sql.run("DELETE FROM presses WHERE player = ? AND message = ? AND button = ?", press)


class Sharing:
    def __init__(self, app: App) -> None:
        self._db = app.db

    @asynccontextmanager
    async def once(self, player: int, message: int, button: str) -> AsyncIterator[None]:
        """Refuse a second press of a button, unless the first came to nothing."""
        press = Press(player, message, button)
        async with self._db.write(player=player) as sql:
            if not await add_press(sql, press):
                raise RequestError("You have shared this already. Run the command for a new one.")
        try:
            yield
        except Exception:
            async with self._db.write() as sql:
                await delete_press(sql, press)
            raise


def once(handler: Handler) -> Handler:
    """Put this under `@action`. A second press of the same button posts nothing, and says so."""

    @functools.wraps(handler)
    async def first_press(self: FeatureCog, interaction: Interaction, *numbers: int) -> None:
        data: Any = interaction.data
        message = interaction.message.id if interaction.message else interaction.id
        async with self.app.service(Sharing).once(interaction.user.id, message, data["custom_id"]):
            await handler(self, interaction, *numbers)

    return cast(Handler, first_press)
