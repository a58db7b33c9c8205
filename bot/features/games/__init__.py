"""Each person's own game, typed or read from a screenshot, and their practice game."""

from bot.core.feature import Feature, HelpLine, Table, Topic
from bot.core.limits import Limit

MOVE_LIMIT = Limit(per_minute=120)  # /guess and /new

FEATURE = Feature(
    tables=(
        Table("games", people=("player",)),
        Table("drafts", people=("player",), expired="at < :cutoff"),
    ),
    help=(
        HelpLine(Topic.IMPROVING, "`/strategies` who they are · `/play` practice", place=4),
        HelpLine(
            Topic.PLAYING, "`/guess crane BYBBG` add a row: G green, Y yellow, B gray", place=2
        ),
        HelpLine(
            Topic.PLAYING, "`/undo` take a row back · `/new` start again, or an old puzzle", place=4
        ),
    ),
    irreplaceable={"games": "SELECT player, id, words FROM games"},
)
