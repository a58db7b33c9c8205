"""Deciding and announcing titles, passing on the champion role, and /records."""

import logging
from collections import defaultdict
from collections.abc import Iterable

import discord
from discord import Interaction, app_commands

from bot.chat.background import logged
from bot.chat.cog import PUBLIC, Client, FeatureCog
from bot.chat.messages import lacking
from bot.chat.reply import Reply, once_drawn
from bot.chat.responding import show
from bot.core.app import App
from bot.features.boards import STATS_LIMIT
from bot.features.boards.cog import BoardsCog
from bot.features.boards.periods import Period
from bot.features.boards.views import PartialReply
from bot.features.servers.rules import ServerSettings
from bot.features.servers.views import ServerAccess
from bot.features.titles.records import Records
from bot.features.titles.rules import Titles
from bot.features.titles.store import Title, message_key
from bot.features.titles.text import records_text, title_drawings, title_text
from bot.features.titles.views import Refusal, RoleChange, RoleRefusals, change_role, may_give

log = logging.getLogger(__name__)


class TitlesCog(FeatureCog):
    """/records, and a title's steps. The recaps' job calls those, so a title follows its recap."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._titles = app.service(Titles)
        self._records = app.service(Records)
        self._refusals = app.service(RoleRefusals)
        self._access = ServerAccess(client)

    @app_commands.command(extras=PUBLIC)
    async def records(self, interaction: Interaction) -> None:
        """See this server's hall of fame: champions, crowns, aces and streaks."""
        self.spend(interaction, STATS_LIMIT)
        server = self.server(interaction)

        async def compose() -> PartialReply:
            hall = await self._records.of(server)
            return PartialReply(
                Reply(records_text(hall), public=True), hall.wordless, hall.why_unknown
            )

        draft = await compose()
        await show(interaction, draft.reply)
        await self.client.cog(BoardsCog).updates.follow_answer(interaction, server, draft, compose)

    async def decide(self, ended: Iterable[tuple[int, Period]]) -> None:
        """Decide the titles of these servers' periods, and check those that were corrected."""
        for server, period in await self._titles.undecided(ended):
            with logged(f"decide a title in server {server} (it will be tried again)"):
                await self._titles.decide(server, period)
        for title in await self._titles.corrected():
            with logged(f"review a title in server {title.server} (it will be tried again)"):
                await self._titles.review(title)

    async def announce(self, title: Title, channel_id: int) -> None:
        access = self._access
        if access.reachable(title.server) and (channel := access.open_channel(channel_id)):
            with access.trying("announce a title", title.server):
                reply = await self._title_reply(title, channel)
                await self.client.sender.send_once(
                    channel.id, message_key(title), reply, may_be_out_since=title.decided_at
                )

    async def pass_roles(self) -> None:
        waiting = await self._role_changes()
        for server in waiting.keys() | self._refusals.by_server.keys():
            if not self._refusals.has_refused(server, waiting[server]):
                await self._pass_role(server, waiting[server])

    async def retry_role(self, server: int) -> None:
        """Ask once more for what Discord has refused, since an admin may have mended the cause."""
        if server in self._refusals.by_server:
            await self._pass_role(server, (await self._role_changes())[server])

    @FeatureCog.listener()
    async def on_guild_update(self, before: discord.Guild, after: discord.Guild) -> None:
        if before.mfa_level != after.mfa_level:
            await self.retry_role(after.id)

    @FeatureCog.listener()
    async def on_guild_role_update(self, _: discord.Role, role: discord.Role) -> None:
        if role.guild.me and role in role.guild.me.roles:
            await self.retry_role(role.guild.id)

    async def _role_changes(self) -> defaultdict[int, list[RoleChange]]:
        by_server = defaultdict(list)
        for holder, held in await self._titles.role_changes():
            by_server[holder.server].append((holder, held))
        return by_server

    async def _pass_role(self, server: int, changes: list[RoleChange]) -> None:
        """Make the changes. The month's message is edited when a refusal begins or ends."""
        if not self._access.reachable(server):
            return
        refusals = self._refusals.by_server
        was_refused = server in refusals
        with logged(f"pass on the champion role in server {server} (it will be tried again)"):
            try:
                for holder, held in changes:
                    changed = await change_role(self.client, holder, held)
                    if changed and not await self._titles.note_role(holder, held):
                        await change_role(self.client, holder, held=False)
                refusals.pop(server, None)
            except discord.Forbidden as error:
                refusals[server] = Refusal(error.code, frozenset(changes))
                log.warning("Discord refuses the champion role in server %d: %s", server, error)
            is_refused = server in refusals
            if is_refused != was_refused and (month := await self._titles.last_month_sent(server)):
                await self.announce(*month)

    async def _title_reply(
        self, title: Title, channel: discord.TextChannel | discord.Thread
    ) -> Reply:
        report = await self._titles.report(title)
        role = (await self.app.service(ServerSettings).of(title.server)).champion_role
        refused = title.server in self._refusals.by_server
        stuck = role is not None and (refused or not may_give(channel.guild, role))
        reply = Reply(title_text(report, role_stuck=stuck))
        if lacking(channel, "attach_files"):
            return reply
        return await once_drawn(reply, title_drawings(report), self.app.workers)


COGS = (TitlesCog,)
