"""Challenges, in which the people of a channel each solve the same word in private."""

from bot.core.feature import Feature, HelpLine, Table, Topic
from bot.core.limits import Limit

START_LIMIT = Limit(per_minute=10)  # /challenge and Rematch

# A restore keeps them, or it would reopen games whose word is out.
FEATURE = Feature(
    tables=(
        Table("challenges", server="server", kept_as="challenges"),
        Table("challenge_players", people=("player",), server="server", kept_as="challenges"),
    ),
    help=(HelpLine(Topic.STANDING, "`/challenge` play your friends on one word, now"),),
)
