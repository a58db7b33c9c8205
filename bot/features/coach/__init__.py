"""Hints during a game, and reviews after it: from its words, a screenshot or its grid alone."""

from bot.core.feature import Feature, HelpLine, Table, Topic
from bot.core.limits import Limit

REVIEW_LIMIT = Limit(per_minute=20)

FEATURE = Feature(
    tables=(Table("reviews", people=("player",), expired="NOT daily AND at < :cutoff"),),
    help=(
        HelpLine(
            Topic.IMPROVING,
            "`/review` how well you played your latest game, and how lucky you were. "
            "A pasted grid is enough.",
            place=1,
        ),
        HelpLine(
            Topic.IMPROVING,
            "`/opener` how good your first guess is, and what to play next",
            place=2,
        ),
        HelpLine(
            Topic.PLAYING,
            "`/hint` a good next guess and why, from a screenshot or from your rows",
            place=1,
        ),
        HelpLine(Topic.PLAYING, "`/candidates` the words left", place=3),
        HelpLine(
            Topic.PLAYING, "A hint, a nudge or the words left marks a game as assisted.", place=5
        ),
    ),
    irreplaceable={"reviews": "SELECT player, id FROM reviews"},
)
