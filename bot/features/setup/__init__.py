"""A server's start and its settings: the hello, the form, and the first board."""

from bot.core.feature import SENT, Feature, Table

FEATURE = Feature(
    tables=(
        Table("welcomes", server="server", kept_as=SENT),
        Table("first_boards", server="server", kept_as=SENT),
    )
)
