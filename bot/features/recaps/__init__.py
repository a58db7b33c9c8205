"""The daily recap of yesterday's puzzle, which any title that is due then follows."""

from bot.core.feature import SENT, Feature, Table

FEATURE = Feature(tables=(Table("recaps", server="server", kept_as=SENT),))
