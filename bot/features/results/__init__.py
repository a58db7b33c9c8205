"""From a chat message to the results that count, with the reaction or the reply that it earns."""

from bot.core.feature import SENT, Feature, HelpLine, Table, Topic
from bot.core.limits import Limit

POSTING_LIMIT = Limit(per_minute=20)  # /submit, Post result and /remind
REFUSAL_LIMIT = Limit(per_minute=10)  # replies and reactions to what is refused

FEATURE = Feature(
    tables=(
        Table("results", people=("player",), server="server"),
        Table("struck", people=("player",), server="server", kept_as="removals"),
        Table("removals", people=("player",), server="server", kept_as="removals"),
        Table("hashed_removals", server="server", kept_as="removals"),
        Table("erasures", server="server", kept_as="requests to be forgotten"),
        Table("reveals", server="server", kept_as="when each word was shown"),
        Table(
            "private_reveals",
            people=("player",),
            expired="at < :cutoff",
            kept_as="when each word was shown",
        ),
        Table(
            "rejoins",
            exempt="hashes, which have to outlast another request to be forgotten",
            expired="at < :cutoff",
            kept_as="requests to be forgotten",
        ),
        Table("players", people=("player",), server="server"),
        Table("aliases", people=("player",), server="server"),
        Table("assists", people=("player",), expired="at < :cutoff"),
        Table(
            "refused_messages",
            people=("player",),
            server="server",
            expired="refused_at < :cutoff",
            kept_as=SENT,
        ),
        Table("app_recaps", server="server"),
        Table("unread_channels", server="server"),
    ),
    help=(
        HelpLine(
            Topic.POSTING,
            "Paste your Wordle grid, or play in Discord's own Wordle app. ✅ means that it counts, "
            "and 🔁 that another result of yours counts instead. `/submit` works too.",
        ),
    ),
    irreplaceable={
        "results from /submit, Post result, /admin add or a file": (
            "SELECT server, puzzle, message, score FROM results "
            "WHERE source IN ('submit', 'game', 'admin', 'file') OR channel = 0"
        ),
        "names from /admin link": "SELECT server, name, player FROM aliases WHERE strength = 2",
        "requests for help": "SELECT player, at, grid FROM assists",
    },
)
