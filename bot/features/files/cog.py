"""What `/admin import` does with a file, and its Undo button."""

import asyncio
from datetime import timedelta

import discord
from discord import Interaction

from bot.chat.cog import Client, FeatureCog, action
from bot.chat.reply import Button, Reply, Route, Upload
from bot.chat.responding import UNREACHABLE, ReplyMode, show
from bot.core.app import App
from bot.core.errors import FileError, RequestError
from bot.core.names import escaped
from bot.features.files.rules import FileImports
from bot.features.files.text import as_text, imported_text, uncounted_list, undone_text
from bot.features.history import TRANSFER_LIMIT

DOWNLOAD_SECONDS = 120


class FilesCog(FeatureCog):
    """The command itself is in the admin's cog, which checks the caller's permission."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._files = app.service(FileImports)

    async def cog_load(self) -> None:
        self.every(timedelta(minutes=1), self._files.clean_up)

    @action("unimport", ReplyMode.IN_PLACE)
    async def undo_import(self, interaction: Interaction, number: int) -> None:
        if not interaction.permissions.manage_guild:
            raise RequestError("Undoing an import takes the Manage Server permission.")
        undone = await self._files.undo(self.server(interaction), number)
        await show(interaction, Reply(undone_text(undone)), in_place=True, drop_files=True)

    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        server, name = self.server(interaction), escaped(file.filename)
        self._files.check_size(name, file.size)
        self.spend(interaction, TRANSFER_LIMIT)
        try:
            data = await asyncio.wait_for(file.read(), DOWNLOAD_SECONDS)
        except UNREACHABLE:
            raise RequestError(f"Discord did not hand over {name}. Attach it again.") from None
        try:
            done = await self._files.bring_in(server, data, name)
        except FileError as error:
            raise RequestError(as_text(str(error))) from None
        route = Route("unimport", interaction.user.id, (done.number or 0,))
        listing = uncounted_list(done.file_filter).encode(errors="replace")
        reply = Reply(
            imported_text(done),
            buttons=[Button("Undo", route)] if done.number else [],
            attachments=[Upload("not-counted.txt", listing)] if listing else [],
        )
        await show(interaction, reply)

    async def undo_latest(self, interaction: Interaction) -> None:
        undone = await self._files.undo(self.server(interaction))
        await show(interaction, Reply(undone_text(undone)))


COGS = (FilesCog,)
