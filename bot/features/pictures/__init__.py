"""Results from pictures: the Wordle app's cards and recaps, and players' screenshots."""

from bot.core.feature import Feature, Table
from bot.core.limits import Limit

PICTURE_LIMIT = Limit(per_minute=10)  # screenshots that are read on request

FEATURE = Feature(
    tables=(
        Table("pictures", server="server", expired="state = 'unreadable' AND sent_at < :cutoff"),
        Table("screenshots", people=("player",), server="server"),
    )
)
