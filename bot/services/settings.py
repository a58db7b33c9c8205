"""Each server's settings, kept at hand because every message and board needs them."""

from cachetools import TTLCache

from bot.models import Server
from bot.store import Database, servers


class ServerSettings:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: TTLCache[int, Server] = TTLCache(10_000, 3600)

    async def of(self, server: int) -> Server:
        if known := self._known.get(server):
            return known
        stored = await servers.get(self._db.reader, server)
        return self._known.setdefault(server, stored)  # a change made meanwhile is newer

    def changed(self, settings: Server) -> None:
        self._known[settings.id] = settings
