"""The values that every feature shares."""

from dataclasses import dataclass
from datetime import datetime, time
from enum import StrEnum
from zoneinfo import ZoneInfo

from solver.clues import Row
from solver.feedback import ALL_GREEN, FAILURE, TURNS

WORDLE_APP_ID = 1211781489931452447  # Discord's own Wordle app
DELETED_USER_ID = 456226577798135808  # Discord shows every deleted account as this one user


@dataclass(frozen=True)
class Person:
    """Someone in a chat, with the names that they go by."""

    id: int
    name: str
    account_names: tuple[str, ...] = ()  # their display name and username outside any server
    as_member: bool = True  # False if `name` would not have shown a nickname in the server

    @property
    def names(self) -> set[str]:
        return {self.name, *self.account_names}


@dataclass(frozen=True)
class Attachment:
    """A file on a message, as Discord describes it. Nothing has been downloaded."""

    id: int
    url: str  # signed, and good for about a day
    size: int  # in bytes
    content_type: str | None = None
    width: int | None = None  # in pixels, for a picture
    height: int | None = None
    spoiler: bool = False
    description: str = ""  # its alt text
    filename: str = ""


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
    attachments: tuple[Attachment, ...] = ()
    forwarded: bool = False  # then `text` is that of someone else's message
    parent: int | None = None  # if `channel` is a thread, the channel that it is in
    blank: bool = False  # it came with nothing in it, as when Discord withholds its content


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


class Source(StrEnum):
    """How a result reached Wordpar."""

    PASTE = "paste"
    SUBMIT = "submit"
    GAME = "game"  # Post result
    SHARE = "share"  # the Wordle app's /share
    RECAP = "recap"  # the Wordle app's daily recap
    CARD = "card"  # the Wordle app's picture of a game
    SCREENSHOT = "screenshot"
    FILE = "file"  # /admin import with a file
    ADMIN = "admin"  # /admin add

    @property
    def pictured(self) -> bool:
        return self in (Source.CARD, Source.SCREENSHOT)


@dataclass(frozen=True)
class Result:
    """What one message says that one player took on one puzzle."""

    puzzle: int
    player: int
    score: int  # a failure is 7
    source: Source
    message: int
    posted_at: datetime
    channel: int = 0
    hard: bool = False
    grid: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    plain_name: str = ""
    assisted: bool = False
    pasted_words: tuple[str, ...] = ()  # that the paste gave for its rows, or ""; unchecked
    score_in_time: int | None = None  # if it was edited, the last score that was not late
    late: bool = False  # known only once it is stored


@dataclass(frozen=True)
class AppRecap:
    """A daily recap of the Wordle app, and the puzzle that we take it to be about."""

    message: int
    channel: int
    sent_at: datetime
    streak: int | None
    puzzle: int


class Missed(StrEnum):
    """What a day that a player missed counts as on the boards."""

    FAIR = (
        "fair"  # par+1 in a week or a month, but for the longest break; skipped in longer periods
    )
    SKIP = "skip"
    PAR_PLUS_ONE = "par+1"
    FAIL = "fail"


@dataclass(frozen=True)
class Server:
    """A server's settings."""

    id: int
    zone: ZoneInfo | None = None
    channel: int | None = None
    recap_time: time | None = None
    changed_at: datetime | None = None
    missed: Missed = Missed.FAIR
    champion_role: int | None = None  # passes to each month's winner

    @property
    def is_set_up(self) -> bool:
        return bool(self.channel or self.zone or self.recap_time)

    def watches(self, channel: int, parent: int | None = None) -> bool:
        return self.channel is None or self.channel in (channel, parent)


@dataclass(frozen=True)
class Game:
    """A game that someone types here, row by row: their own on another site, or practice."""

    player: int
    touched_at: datetime
    hard: bool = False
    secret: str | None = None  # set for practice
    rows: tuple[Row, ...] = ()
    id: int | None = None  # None until it is stored
    puzzle: int | None = None  # set if its player has said that it is an old puzzle

    @property
    def practice(self) -> bool:
        return self.secret is not None

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(word for word, _ in self.rows)

    @property
    def grid(self) -> tuple[str, ...]:
        return tuple(colors for _, colors in self.rows)

    @property
    def won(self) -> bool:
        return ALL_GREEN in self.grid

    @property
    def over(self) -> bool:
        return self.won or len(self.rows) >= TURNS

    @property
    def score(self) -> int:
        return len(self.rows) if self.won else FAILURE

    @property
    def answer(self) -> str | None:
        """The word, once the game is over and has shown it."""
        return self.words[-1] if self.won else self.secret if self.over else None
