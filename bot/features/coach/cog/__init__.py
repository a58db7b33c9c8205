"""The coach's commands and buttons."""

from bot.features.coach.cog.hints import DirectMessagesCog, HintsCog, ScreenshotsCog
from bot.features.coach.cog.reviews import GridReviewsCog, ReviewsCog

COGS = (HintsCog, ReviewsCog, GridReviewsCog, ScreenshotsCog, DirectMessagesCog)
