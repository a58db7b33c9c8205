"""Giving the scores under a plain name to their player, by their claim or an admin's link."""

from bot.core.feature import Feature
from bot.core.limits import Limit

CLAIM_LIMIT = Limit(per_minute=3)  # each is a public message

FEATURE = Feature()
