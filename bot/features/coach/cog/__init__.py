"""The coach's commands and buttons."""

from bot.features.coach.cog.hints import CorrectCog, DirectMessagesCog, HintsCog, SecondGuessesCog
from bot.features.coach.cog.reviews import GridReviewsCog, ReviewsCog

COGS = (HintsCog, SecondGuessesCog, ReviewsCog, GridReviewsCog, CorrectCog, DirectMessagesCog)
