"""A DM, for whoever asks, on days when they have not played."""

from bot.core.feature import Feature, HelpLine, Table, Topic

FEATURE = Feature(
    tables=(Table("reminders", people=("player",), server="server", kept_as="reminders"),),
    help=(HelpLine(Topic.STANDING, "`/remind` a DM on days when you have not played"),),
)
