"""WhatsApp's "Export chat", from Android or an iPhone, and messages that were copied from it.

Dates only mark where a message starts. They are never interpreted, since the file names neither
its time zone nor its order of day and month.
"""

import re
from enum import IntEnum, auto
from functools import cached_property, lru_cache

from bot.core.errors import FileError
from bot.core.models import Person, Post
from bot.reading.items import Items
from bot.reading.names import MAX_PEOPLE, NOBODY, clean_name, person_named
from bot.reading.shares import HEADER
from bot.reading.squares import SQUARES
from bot.reading.stamps import WHATSAPP, begins_with
from bot.reading.text import TextFile
from bot.reading.transcripts import cut

# The first that fits ends the name. Some phones put no space after the colon.
_SENDERS = (
    re.compile(r"([^\n:]{1,150}):(?=[^\n:]{0,60}wordle\W{0,3}\d)(?!\s)", re.IGNORECASE),
    re.compile(r"([^\n]{1,150}?)(?::(?:\s|\Z)|：)"),
    re.compile(r"([^\n:]{1,150}):(?!//|\d\d)"),
)
_QUOTES = '"“”„«»'
_SECONDS = re.compile(r"\d[:.]\d\d[:.]\d\d(?!\d|,|\s+\d)|\smin\s")
_SQUARE = re.compile(f"[{SQUARES}]")
# What rows turn into in an ANSI file, and what UTF-8 squares look like when opened as one.
_LOST_ROWS = re.compile(r"/6\*?\s{1,4}[?\ufffd]{5}|ðŸŸ|â¬[›œ]|üü©")


class _Kind(IntEnum):
    """Of stamps. One of a lower kind than the file's first was pasted into it."""

    COPY_WITHOUT_YEAR = auto()
    COPY = auto()
    IPHONE = auto()  # its exports and its copies are alike
    ANDROID = auto()  # an export


# Except these, once the file's own kind has ended: a copy that runs on into this year, and the
# export of a new phone that was put below the old one's.
_SEQUELS = {_Kind.COPY: _Kind.COPY_WITHOUT_YEAR, _Kind.ANDROID: _Kind.IPHONE}


def read(file: TextFile) -> Items | None:
    first = begins_with(WHATSAPP, file.head)
    if first and not _SQUARE.search(file.head) and _LOST_ROWS.search(file.head):
        raise FileError(
            f"{file.name} has lost its emoji: it was saved or opened as ANSI, an encoding that has "
            "no colored squares. Export the chat again, and use that file as it is."
        )
    return _posts(file, _kind(first)) if first else None


def _posts(file: TextFile, own: _Kind) -> Items:
    senders: set[str] = set()
    for number, (stamp, lines) in enumerate(cut(file, _Starts(file, own))):
        message = "".join(lines)[stamp.end() if stamp else 0 :].rstrip()
        parts = _sender_and_body(message, senders) if stamp else None
        if parts is None:
            if "\n" in message and HEADER.search(message):
                yield Post(number, NOBODY, message)
        elif not _is_notice(*parts):
            sender, body = parts
            if len(senders) < MAX_PEOPLE:
                senders.add(sender)
            yield Post(number, _person(sender), body)


class _Starts:
    """Tells a stamp that starts a message from one that was pasted into a message."""

    def __init__(self, file: TextFile, own: _Kind) -> None:
        self._file, self._own = file, own
        self._own_seen = 0

    def __call__(self, line: str, _: str) -> re.Match[str] | None:
        if (stamp := _stamp(line)) is None:
            return None
        kind = _kind(stamp)
        self._own_seen += kind is self._own
        if kind is _SEQUELS.get(self._own):
            return stamp if self._own_seen == self._own_in_all else None
        return stamp if kind >= self._own else None

    @cached_property
    def _own_in_all(self) -> int:
        stamps = filter(None, map(_stamp, self._file.lines()))
        return sum(_kind(stamp) is self._own for stamp in stamps)


def _stamp(line: str) -> re.Match[str] | None:
    return WHATSAPP.match(line) if len(line) > len("1/1 1:00 a") else None


def _kind(stamp: re.Match[str]) -> _Kind:
    if stamp["undated"]:
        return _Kind.COPY_WITHOUT_YEAR
    if stamp["dated"]:
        return _Kind.IPHONE if _SECONDS.search(stamp["dated"]) else _Kind.COPY
    return _Kind.ANDROID


def _sender_and_body(message: str, senders: set[str]) -> tuple[str, str] | None:
    """`senders` are those so far, who settle whether "Ann:got it: phew" is from Ann."""
    first, colon, body = message.partition(":")
    if colon and first in senders:
        return first, body[1:] if body[:1].isspace() else body
    sender = next(filter(None, (form.match(message) for form in _SENDERS)), None)
    return (sender[1], message[sender.end() :]) if sender else None


def _is_notice(sender: str, body: str) -> bool:
    # Android's notices have no sender, but may quote a group name that has a colon in it.
    if sum(map(sender.count, _QUOTES)) % 2 and re.search(rf"\s[{_QUOTES}]", sender):
        return any(quote in body for quote in _QUOTES) and not _SQUARE.search(body)
    # An iPhone's do have a sender, and begin with a left-to-right mark.
    return body.startswith("\u200e") and not HEADER.search(body)


@lru_cache(1024)
def _person(sender: str) -> Person:
    # A tilde marks someone who was not in the exporter's contacts.
    return person_named(clean_name(sender).removeprefix("~") or "~")
