"""Which servers the bot is in, and whether their events are reaching it."""

import logging
from datetime import timedelta

from discord import Guild

from bot.chat.background import logged
from bot.chat.cog import Client, FeatureCog
from bot.core.app import App
from bot.features.servers.rules import ServerSettings, SyncState

log = logging.getLogger(__name__)


class PresenceCog(FeatureCog):
    """Follows the gateway's sessions, and the servers that come and go."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._settings = app.service(ServerSettings)
        self._sync = app.service(SyncState)
        self._announced: set[int] = set()  # servers, since their shard's session began
        self._starting: set[int] = set()  # shards that are still announcing theirs

    async def cog_load(self) -> None:
        self._noting_servers = self.every(timedelta(hours=1), self._note_servers)

    @FeatureCog.listener()
    async def on_ready(self) -> None:
        with logged("note which servers the bot is in"):
            await self._note_servers()
        log.info("Wordpar is ready. Servers: %d.", len(self.client.guilds))

    @FeatureCog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """A new session: whatever was said since the last one is lost, and has to be read."""
        self._starting.add(shard)
        for server in self._of_shard(shard):
            self._lose_touch(server)

    @FeatureCog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._starting.discard(shard)
        self._noting_servers.wake()

    @FeatureCog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._sync.connected.difference_update(self._of_shard(shard))

    @FeatureCog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        self._sync.connected.update(self._of_shard(shard) & self._announced)

    @FeatureCog.listener("on_guild_join")
    @FeatureCog.listener("on_guild_available")
    async def on_arrival(self, guild: Guild) -> None:
        self._announced.add(guild.id)
        self._sync.connected.add(guild.id)
        self._noting_servers.wake()

    @FeatureCog.listener("on_guild_remove")
    @FeatureCog.listener("on_guild_unavailable")
    async def on_departure(self, guild: Guild) -> None:
        self._lose_touch(guild.id)
        self._noting_servers.wake()

    async def _note_servers(self) -> None:
        # discord.py's own list keeps a server that removed the bot while the gateway was down.
        here = self._announced | {guild.id for guild in self.client.guilds if guild.unavailable}
        await self._settings.present_in(here, and_no_others=not self._starting)

    def _lose_touch(self, server: int) -> None:
        self._announced.discard(server)
        self._sync.connected.discard(server)
        self._sync.fall_behind(server)

    def _of_shard(self, shard: int) -> set[int]:
        return {guild.id for guild in self.client.guilds if guild.shard_id == shard}


COGS = (PresenceCog,)
