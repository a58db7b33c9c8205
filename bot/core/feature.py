"""What a feature declares about itself, as `FEATURE` in its `__init__.py`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum


@dataclass(frozen=True)
class Table:
    """Whose data a table holds, and its fate. Erasing, exporting and restoring go by this.

    A row goes when any person in `people` asks to be forgotten, when its `server` has been left
    for 30 days, or when `expired` is true of it. That SQL condition may use `:cutoff`, which is
    the time 30 days ago, and `:cutoff_id`, which is the first Discord id of that time.
    """

    name: str
    people: tuple[str, ...] = ()  # the columns that hold a person's id
    server: str | None = None  # the column that holds a server's id
    exempt: str = ""  # for a table with neither: why it needs no erasing
    expired: str = ""
    # Set if a restore must not undo its rows, since that would wrong someone or repeat a message.
    kept_as: str = ""  # what the restore's report calls them
    revocable: bool = False  # a restore must not undo the deletion of a row either


class Topic(Enum):
    """A heading of /help, in the order shown."""

    POSTING = "**Get on the board**"
    STANDING = "**See how you stand**"
    IMPROVING = "**Get better** (only you see it)"
    PLAYING = "**Get help with a game** (only you see it)"


@dataclass(frozen=True)
class HelpLine:
    """A line of /help."""

    topic: Topic
    text: str
    place: int = 9  # under its heading: the lowest first


@dataclass(frozen=True)
class Feature:
    """A feature's tables and its lines of /help. Its jobs are started by its cog."""

    tables: tuple[Table, ...] = ()
    help: tuple[HelpLine, ...] = ()
    # What a restore loses for good, because it cannot be read again from Discord: by its name in
    # the report, a query for the rows. Each query has to suit every released format.
    irreplaceable: Mapping[str, str] = field(default_factory=dict)


SENT = "which messages have gone out"

CORE = Feature(
    tables=(
        Table("notes", exempt="about the bot itself"),
        Table(
            "opt_outs",
            exempt="hashes that keep the forgotten out",
            kept_as="requests to be forgotten",
            revocable=True,
        ),
        Table(
            "sent_messages",
            people=("player",),
            server="server",
            expired="temporary AND tried_at < :cutoff",
            kept_as=SENT,
        ),
        Table("day_stamps", server="server"),
    )
)
