"""Whether a job may act in a server just now."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord
from cachetools import LRUCache

from bot.chat.background import logged
from bot.chat.cog import Client
from bot.chat.messages import SEND, lacking
from bot.core.backoff import Backoff
from bot.features.servers.rules import SyncState

FIRST_PAUSE, LONGEST_PAUSE = 120, 960  # seconds, after Discord has refused a request


class ServerAccess:
    """Keeps one job out of the servers that are cut off, or that have just refused it.

    Too many refused requests get the bot's address banned.
    """

    def __init__(self, client: Client) -> None:
        self._client, self._sync = client, client.app.service(SyncState)
        self._refusing: LRUCache[int, Backoff] = LRUCache(10_000)

    def reachable(self, server: int) -> bool:
        backoff = self._refusing.get(server)
        return server in self._sync.connected and (backoff is None or backoff.due)

    def open_channel(self, channel: int) -> discord.TextChannel | discord.Thread | None:
        """The channel, if it is still there and the bot may post in it."""
        found = self._client.get_channel(channel)
        if isinstance(found, discord.TextChannel | discord.Thread) and not lacking(found, *SEND):
            return found
        return None

    @contextmanager
    def trying(self, doing: str, server: int) -> Iterator[None]:
        """Log a failure and go on. After a refusal, the server is left alone for a while."""
        with logged(f"{doing} in server {server} (it will be tried again)"):
            try:
                yield
            except (discord.Forbidden, discord.NotFound):
                self._refusing.setdefault(server, Backoff(FIRST_PAUSE, LONGEST_PAUSE)).failed()
                raise
            self._refusing.pop(server, None)
