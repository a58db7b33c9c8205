"""Reading channels' history: catching up on what was missed, and importing a whole channel."""

from bot.core.feature import Feature, Table
from bot.core.limits import Limit

TRANSFER_LIMIT = Limit(per_minute=5)  # imports and exports

FEATURE = Feature(tables=(Table("imports", server="server"),))
