"""Sending the definitions of the commands to Discord."""

import hashlib
import json
import logging
from datetime import timedelta

from discord import app_commands

from bot.chat.background import logged
from bot.chat.cog import FeatureCog
from bot.chat.reply import COMMAND_IDS
from bot.core import notes

log = logging.getLogger(__name__)

SENT_COMMANDS = "commands"  # a note: the digest of the definitions that were last sent
IDS = "command ids"  # a note: what Discord answered then


class CommandListCog(FeatureCog):
    """It is added after every other cog, so that all the commands are there."""

    async def cog_load(self) -> None:
        with logged("send the commands to Discord (it will be tried again)"):
            await self._sync_commands()
        self.every(timedelta(days=1), self._sync_commands)

    async def _sync_commands(self) -> None:
        """Discord limits how often, so only when they have changed."""
        tree, application = self.client.tree, self.client.application
        if application and application.guild_integration_config:
            for command in tree.get_commands() if not application.user_integration_config else ():
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
        definitions = [command.to_dict(tree) for command in tree.get_commands()]
        text = json.dumps([self.client.application_id, definitions], sort_keys=True)
        digest = hashlib.sha256(text.encode()).hexdigest()
        ids = await notes.get(self.app.db.reader, IDS)
        if digest != await notes.get(self.app.db.reader, SENT_COMMANDS) or not ids:
            ids = json.dumps({command.name: command.id for command in await tree.sync()})
            async with self.app.db.write() as sql:
                await notes.put(sql, SENT_COMMANDS, digest)
                await notes.put(sql, IDS, ids)
            log.info("Sent %d commands to Discord.", len(definitions))
        by_name = json.loads(ids)
        for each in tree.walk_commands():
            if isinstance(each, app_commands.Command):  # a subcommand goes by its group's id
                COMMAND_IDS[each.qualified_name] = by_name[(each.root_parent or each).name]
