"""Who won each week and month, the champion role, and the hall of fame."""

from bot.core.feature import Feature, HelpLine, Table, Topic

FEATURE = Feature(
    tables=(
        Table("titles", server="server", kept_as="titles"),
        Table("places", people=("player",), server="server", kept_as="titles"),
        Table(
            "withdrawn_scores",
            people=("player",),
            server="server",
            kept_as="titles",
            revocable=True,
        ),
        Table(
            "role_holders", people=("player",), server="server", kept_as="titles", revocable=True
        ),
    ),
    help=(HelpLine(Topic.STANDING, "`/records` the hall of fame"),),
)
