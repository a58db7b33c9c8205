"""Deciding and announcing titles, passing on the champion role, and /records."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import discord
from cachetools import TTLCache
from discord import Interaction, app_commands

from bot.chat.background import logged
from bot.chat.cog import PUBLIC, Client, FeatureCog
from bot.chat.messages import SEND, lacking
from bot.chat.reply import Reply, once_drawn
from bot.chat.responding import show
from bot.chat.sending import Announcement, send_once
from bot.core.app import App
from bot.core.puzzles import starts_at
from bot.features.boards import STATS_LIMIT
from bot.features.boards.cog import BoardsCog
from bot.features.boards.periods import Period
from bot.features.boards.views import PartialReply
from bot.features.servers.rules import ServerSettings, SyncState
from bot.features.titles.records import Records
from bot.features.titles.rules import Titles
from bot.features.titles.store import Title
from bot.features.titles.text import records_text, title_drawings, title_heading, title_text
from bot.features.titles.views import change_role, may_assign


class TitlesCog(FeatureCog):
    """It has no job of its own: the recaps' job calls it, so that a title follows its recap."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._titles = app.service(Titles)
        self._records = app.service(Records)
        self._sync = app.service(SyncState)
        self._refused: TTLCache[int, None] = TTLCache(10_000, 120)  # servers to leave for a while

    @app_commands.command(extras=PUBLIC)
    async def records(self, interaction: Interaction) -> None:
        """See this server's hall of fame: champions, crowns, aces and streaks."""
        self.spend(interaction, STATS_LIMIT)
        server = self.server(interaction)

        async def draw() -> PartialReply:
            hall = await self._records.of(server)
            return PartialReply(
                Reply(records_text(hall), public=True), hall.wordless, hall.why_unknown
            )

        draft = await draw()
        await show(interaction, draft.reply)
        await self.client.cog(BoardsCog).updates.follow_answer(interaction, server, draft, draw)

    async def decide(self, ended: Iterable[tuple[int, Period]]) -> None:
        """Decide the titles of these servers' periods, and check those that were corrected."""
        for server, period in await self._titles.undecided(ended):
            with self._trying("decide a title", server):
                await self._titles.decide(server, period)
        for title in await self._titles.corrected():
            with self._trying("review a title", title.server):
                await self._titles.review(title)

    async def announce(self, title: Title, channel_id: int) -> None:
        if self._reachable(title.server) and (channel := self._open_channel(channel_id)):
            with self._trying("announce a title", title.server):
                await send_once(channel, TitleMessage(self.app, title, channel))

    async def pass_roles(self) -> None:
        for holder, held in await self._titles.role_changes():
            with self._trying("pass on the champion role", holder.server):
                if not self._reachable(holder.server):
                    continue
                changed = await change_role(self.client, holder, held)
                if changed and not await self._titles.note_role(holder, held):
                    await change_role(self.client, holder, held=False)

    def _reachable(self, server: int) -> bool:
        return server in self._sync.connected and server not in self._refused

    def _open_channel(self, channel: int) -> discord.TextChannel | None:
        found = self.client.get_channel(channel)
        return (
            found if isinstance(found, discord.TextChannel) and not lacking(found, *SEND) else None
        )

    @contextmanager
    def _trying(self, doing: str, server: int) -> Iterator[None]:
        with logged(f"{doing} in server {server} (it will be tried again)"):
            try:
                yield
            except (discord.Forbidden, discord.NotFound):
                self._refused[server] = None
                raise


class TitleMessage(Announcement):
    def __init__(self, app: App, title: Title, channel: discord.TextChannel) -> None:
        super().__init__(
            key=f"{title.length[0]}{title.first_puzzle}r{title.revision}-{title.server % 16**12:x}",
            heading=title_heading(title),
            not_before=starts_at(title.last_puzzle + 1),
            tried=title.tried,
        )
        self._app, self._title, self._channel = app, title, channel

    async def note_attempt(self) -> None:
        await self._app.service(Titles).note(self._title)

    async def draw(self) -> Reply:
        report = await self._app.service(Titles).draw(self._title)
        role = (await self._app.service(ServerSettings).of(self._title.server)).champion_role
        stuck = role is not None and not may_assign(self._channel.guild, role)
        reply = Reply(title_text(report, role_stuck=stuck))
        if lacking(self._channel, "attach_files"):
            return reply
        return await once_drawn(reply, title_drawings(report), self._app.workers)

    async def note_sent(self, message: int) -> None:
        await self._app.service(Titles).note(self._title, message)


COGS = (TitlesCog,)
