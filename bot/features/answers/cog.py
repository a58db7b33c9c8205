"""Asking the feed for words before anyone is waiting for them."""

from datetime import timedelta

from bot.chat.cog import FeatureCog
from bot.features.answers.rules import Answers, PastAnswers


class AnswersCog(FeatureCog):
    """The words of recent puzzles are fetched by the strategies' job, which plays them."""

    async def cog_load(self) -> None:
        self.every(timedelta(hours=1), self.app.service(Answers).fetch_played)
        self.every(timedelta(hours=1), self.app.service(PastAnswers).fill)


COGS = (AnswersCog,)
