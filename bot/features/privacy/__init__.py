"""Exporting and erasing a person's data, and deleting what has been kept long enough."""

from bot.core.feature import Feature
from bot.core.limits import Limit

FORGET_LIMIT = Limit(per_minute=5)

FEATURE = Feature()
