"""A group's history from a file: ranked in the terminal, or brought into a server."""

from bot.core.feature import Feature, Table

FEATURE = Feature(
    tables=(
        Table("file_imports", server="server"),
        Table("file_messages", server="server"),
        Table("file_contacts", server="server"),
        Table("file_words", server="server"),
    )
)
