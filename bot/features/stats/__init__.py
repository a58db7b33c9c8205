"""One player's record, and two players head to head."""

from bot.core.feature import Feature, HelpLine, Topic

FEATURE = Feature(help=(HelpLine(Topic.STANDING, "`/stats` your record · `/versus` head to head"),))
