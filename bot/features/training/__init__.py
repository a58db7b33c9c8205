"""Drills: a player's own costly turns to try again, and positions that are made for them."""

from datetime import timedelta

from bot.core.feature import Feature, HelpLine, Table, Topic
from bot.core.limits import Limit

DRILL_LIMIT = Limit(per_minute=60)
# How long a review's turns are drilled. Retries are kept as long, so a retired one stays retired.
DRILLED_FOR = timedelta(days=180)

_PAST_CUTOFF = (DRILLED_FOR - timedelta(days=30)).total_seconds()

FEATURE = Feature(
    tables=(Table("retries", people=("player",), expired=f"at < :cutoff - {_PAST_CUTOFF}"),),
    help=(HelpLine(Topic.IMPROVING, "`/train` short drills, from your own games", place=3),),
)
