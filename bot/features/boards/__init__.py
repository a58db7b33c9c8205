"""Leaderboards, which rank people beside par and the strategies on the same words."""

from bot.core.feature import Feature, HelpLine, Topic
from bot.core.limits import Limit

BOARD_LIMIT = Limit(per_minute=60)
STATS_LIMIT = Limit(per_minute=20)  # what reads a whole history: /stats, /versus and /records

FEATURE = Feature(
    help=(HelpLine(Topic.STANDING, "`/leaderboard` people and strategies on the same words"),)
)
