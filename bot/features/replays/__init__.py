"""The Games button: each friend's words on one puzzle, beside the strategies'."""

from bot.core.feature import Feature, Table

FEATURE = Feature(
    tables=(
        Table(
            "shown_words",
            people=("player",),
            server="server",
            kept_as="which words are shown",
            revocable=True,
        ),
    )
)
