"""The coach's commands and buttons."""

from bot.features.coach.cog.hints import CorrectCog, DirectMessagesCog, HintsCog
from bot.features.coach.cog.reviews import GridReviewsCog, ReviewsCog

COGS = (HintsCog, ReviewsCog, GridReviewsCog, CorrectCog, DirectMessagesCog)
