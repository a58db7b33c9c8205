"""WhatsApp's "Export chat", from Android or an iPhone.

Dates only mark where a message starts. They are never interpreted, since the file names neither
its time zone nor its order of day and month.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, pairwise

from bot.errors import FileError
from bot.models import Person, Post
from bot.reading.names import id_for
from bot.reading.shares import HEADER
from bot.reading.squares import SQUARES

_MARKS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff"
_JOIN = rf"[{_MARKS} ]{{0,2}}[./\-年月년월][{_MARKS} ]{{0,2}}"
_WORDS = r"[^\d\n:\[\]]"  # ", ", " klo ", " 오후 ", " p. m.", " in the evening"
_DATE = (
    rf"(?:\d{{1,4}}{_JOIN}\d{{1,2}}{_JOIN}\d{{1,4}}"
    rf"|\d{{1,2}}[ ./-]{{1,2}}[^\W\d]{_WORDS}{{2,18}}\d{{2,4}}"  # 17 Apr 2022
    r"|[^\W\d]{3,9}\.? \d{1,2}, \d{4})"  # Apr 17, 2022
)
_TIME = r"\d{1,2}(?:[:.]|\s?h\s?)\d\d(?:(?:[:.]|\smin\s)\d\d)?"
_STAMP = (
    rf"(?:{_DATE}{_WORDS}{{1,24}}{_TIME}|{_WORDS}{{0,6}}{_TIME}{_WORDS}{{1,12}}{_DATE})"
    rf"{_WORDS}{{0,24}}?"
)
_START = re.compile(
    rf"^[{_MARKS} \t]{{0,8}}(?:\[[{_MARKS}]{{0,2}}{_STAMP}\]|{_STAMP}(?:[^\S\n][-–—]|:))[^\S\n]",
    re.MULTILINE,
)
_SENDER = re.compile(r"([^\n]{1,150}?)(?::(?:\s|\Z)|：)")
_NAME_MARKS = re.compile(f"[{_MARKS}]")
_SQUARE = re.compile(f"[{SQUARES}]")
# What rows turn into in an ANSI file, and what UTF-8 squares look like when opened as one.
_LOST_ROWS = re.compile(r"/6\*?\s{1,4}[?\ufffd]{5}|ðŸŸ|â¬[›œ]|üü©")


def is_whatsapp(text: str) -> bool:
    return bool(_START.search(text[:10_000]))


def read_whatsapp(text: str, name: str) -> Iterator[Post]:
    """People's messages, numbered in the file's order."""
    if not _SQUARE.search(text) and _LOST_ROWS.search(text):
        raise FileError(
            f"{name} has lost its emoji: it was saved or opened as ANSI, an encoding that has no "
            "colored squares. Export the chat again, and use that file as it is."
        )
    people: dict[str, Person] = {}
    for number, message in enumerate(_messages(text), start=1):
        sender = _SENDER.match(message)
        if sender and not _is_notice(sender[1], body := message[sender.end() :]):
            if sender[1] not in people:
                people[sender[1]] = _person(sender[1])
            yield Post(number, people[sender[1]], body)


def _messages(text: str) -> Iterator[str]:
    stamps = chain((start.span() for start in _START.finditer(text)), [(len(text), len(text))])
    for (_, start), (end, _) in pairwise(stamps):
        yield text[start:end].rstrip()


def _is_notice(sender: str, body: str) -> bool:
    # Android's notices have no sender, but may quote a group name that has a colon in it.
    if sum(map(sender.count, '"“”„«»')) % 2:
        return True
    # An iPhone's do have a sender, and begin with a left-to-right mark.
    return body.startswith("\u200e") and not HEADER.search(body)


def _person(sender: str) -> Person:
    # A tilde marks someone who was not in the exporter's contacts.
    bare = _NAME_MARKS.sub("", sender).strip().removeprefix("~")
    name = " ".join(unicodedata.normalize("NFC", bare).split()) or "~"
    return Person(id_for(name), name)
