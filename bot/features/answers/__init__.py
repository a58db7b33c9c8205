"""Each puzzle's confirmed word, from the feed or an admin, and the history of past answers."""

from bot.core.feature import Feature, Table

FEATURE = Feature(
    tables=(
        Table("answers", server="server"),
        Table("tries", exempt="hashes, which forgetting must not renew", expired="at < :cutoff"),
    ),
    irreplaceable={
        "words from /admin answer": "SELECT server, puzzle, word FROM answers WHERE server > 0"
    },
)
