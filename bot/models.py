"""The values that pass between the front ends, the services and the store."""

from dataclasses import dataclass
from datetime import datetime

WORDLE_APP_ID = 1211781489931452447  # Discord's own Wordle app


@dataclass(frozen=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True)
class Post:
    """A chat message, from Discord or from an export."""

    id: int
    author: Person
    text: str  # with the text of any components, which is where the Wordle app puts a share
    sent_at: datetime | None = None  # None where an export's dates cannot be trusted
    edited_at: datetime | None = None
    channel: int = 0
    from_bot: bool = False
    invoker: Person | None = None  # whose command or button made an app send this
    mentions: tuple[Person, ...] = ()


@dataclass(frozen=True)
class ExportRow:
    """One line of `/admin export`."""

    puzzle: int
    user_id: int | None  # None for a name that nobody is linked to
    name: str
    guesses: int | None  # None for a failure
    hard: bool
    assisted: bool
    source: str
