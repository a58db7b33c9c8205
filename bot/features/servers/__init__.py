"""Which servers the bot is in, their settings, and whether their messages are reaching it."""

from bot.core.feature import Feature, Table

FEATURE = Feature(
    tables=(Table("servers", server="id"),),
    irreplaceable={"servers' settings": "SELECT id, changed_at FROM servers WHERE changed_at > 0"},
)
