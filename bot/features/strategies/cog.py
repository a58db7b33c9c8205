"""/compare and /strategies, and playing the strategies ahead of need."""

from datetime import timedelta

from discord import Interaction, app_commands

from bot.chat.cog import Client, FeatureCog, anywhere, word_choices
from bot.chat.reply import Reply
from bot.chat.responding import show
from bot.core.app import App
from bot.features.strategies import SOLVING_LIMIT
from bot.features.strategies.rules import Yardsticks
from bot.features.strategies.text import comparison_text, strategies_text


class StrategiesCog(FeatureCog):
    """/compare and /strategies, and the jobs that play the strategies ahead of need."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._yardsticks = app.service(Yardsticks)

    async def cog_load(self) -> None:
        self.every(timedelta(minutes=1), self._yardsticks.play_recent)
        self.every(timedelta(minutes=1), self._yardsticks.play_history)

    @app_commands.command()
    @anywhere
    @app_commands.describe(word="The answer", hard="Have the strategies play in hard mode")
    @app_commands.autocomplete(word=word_choices)
    async def compare(self, interaction: Interaction, word: str, hard: bool = False) -> None:
        """See every strategy's game on a word, and its par."""
        self.spend(interaction, SOLVING_LIMIT)
        comparison = await self._yardsticks.compare(word, hard=hard)
        await show(interaction, Reply(comparison_text(comparison, hard)))

    @app_commands.command()
    @anywhere
    async def strategies(self, interaction: Interaction) -> None:
        """Learn what each strategy does, and who thought of it."""
        await show(interaction, Reply(strategies_text()))


COGS = (StrategiesCog,)
