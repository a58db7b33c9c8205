"""A day's word when nobody has confirmed it, worked out from members' games and grids."""

from bot.core.feature import Feature, Table

FEATURE = Feature(tables=(Table("deductions", server="server"),))
