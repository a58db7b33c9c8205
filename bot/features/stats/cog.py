"""/stats and /versus."""

from discord import ButtonStyle, Interaction, User, app_commands

from bot.chat.cog import PUBLIC, Client, FeatureCog, action
from bot.chat.messages import person
from bot.chat.reply import Button, Reply, Route, with_drawings
from bot.chat.responding import ReplyMode, show
from bot.chat.sharing import once
from bot.core.app import App
from bot.core.models import Person
from bot.features.boards import STATS_LIMIT
from bot.features.stats.rules import Statistics
from bot.features.stats.text import stats_drawings, stats_text, versus_text


class StatsCog(FeatureCog):
    """/stats and /versus. A record is private until its caller shares it."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._stats = app.service(Statistics)

    @app_commands.command()
    @app_commands.describe(player="You, unless you say")
    async def stats(self, interaction: Interaction, player: User | None = None) -> None:
        """See a player's record, against a typical player and against each strategy."""
        await self._show_stats(interaction, person(player or interaction.user), public=False)

    @app_commands.command(extras=PUBLIC)
    @app_commands.describe(player="One player", other="The other; you, unless you say")
    async def versus(
        self, interaction: Interaction, player: User, other: User | None = None
    ) -> None:
        """Compare two players on the puzzles that both played."""
        self.spend(interaction, STATS_LIMIT)
        first, second = (player, other) if other else (interaction.user, player)
        server = self.server(interaction)
        versus = await self._stats.versus(server, person(first), person(second))
        await show(interaction, Reply(versus_text(versus), public=True))

    @action("share-stats", ReplyMode.PUBLIC)
    @once
    async def share_button(self, interaction: Interaction, player: int) -> None:
        named = await self._stats.player(self.server(interaction), player)
        await self._show_stats(interaction, named, public=True)

    async def _show_stats(self, interaction: Interaction, player: Person, *, public: bool) -> None:
        self.spend(interaction, STATS_LIMIT)
        caller = interaction.user.id
        own = player.id == caller and not public  # an opener gives away a grid's first row
        stats = await self._stats.of(self.server(interaction), player, own=own)
        share = Button("Share", Route("share-stats", caller, (player.id,)), ButtonStyle.success)
        reply = Reply(stats_text(stats), [share] if stats.scores and not public else [], (), public)
        reply = await with_drawings(reply, stats_drawings(stats), self.app.workers)
        await show(interaction, reply)


COGS = (StatsCog,)
