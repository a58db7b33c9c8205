"""What par and each strategy take on a word: /compare, /strategies, and every board's figures."""

from bot.core.feature import Feature, HelpLine, Table, Topic
from bot.core.limits import Limit

SOLVING_LIMIT = Limit(per_minute=60)  # /compare and /hint

FEATURE = Feature(
    tables=(Table("runs", exempt="the strategies' games"),),
    help=(HelpLine(Topic.IMPROVING, "`/compare` every strategy's game on a word", place=3),),
)
