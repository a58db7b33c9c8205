"""Chats in plain text: WhatsApp's export, and text copied from it, Discord or a Mac's Messages."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import timedelta
from enum import IntEnum, auto
from functools import cached_property, lru_cache
from itertools import chain, count, pairwise
from typing import TypeVar

from bot.core.models import WORDLE_APP_ID, Person, Post
from bot.reading.files.chat_dates import SendingTimes, noons_of
from bot.reading.files.garbled import refuse_lost_emoji
from bot.reading.files.items import ChatPost, Items
from bot.reading.files.names import MAX_PEOPLE, NOBODY, clean_name, person_named
from bot.reading.files.stamps import APPLE, DISCORD, RELAYED, WHATSAPP, begins_with, date_in
from bot.reading.files.text import MAX_LINE, TextFile
from bot.reading.shares.grids import SQUARES
from bot.reading.shares.pastes import HEADER
from bot.reading.shares.recaps import recap_streak, split_recaps

# WhatsApp. The first that fits ends the name. Some phones put no space after the colon.
_SENDERS = (
    re.compile(r"([^\n:]{1,150}):(?=[^\n:]{0,60}wordle\W{0,3}\d)(?!\s)", re.IGNORECASE),
    re.compile(r"([^\n]{1,150}?)(?::(?:\s|\Z)|：)"),
    re.compile(r"([^\n:]{1,150}):(?!//|\d\d)"),
)
_QUOTES = '"“”„«»'
_SECONDS = re.compile(r"\d[:.]\d\d[:.]\d\d(?!\d|,|\s+\d)|\smin\s")
_SQUARE = re.compile(f"[{SQUARES}]")
# What an app adds to a message's last line: "<This message was edited>", "(edited)" and the like.
_APPS_NOTE = re.compile(
    r"(?:<[^<>\d\n]{4,60}>|\u200e[^\W\d][^\d\n]{4,40}"
    r"|\((?:edited|bearbeitet|modifié|editado|modificato|bewerkt)\)[^\n]{0,60})$",
    re.MULTILINE,
)

# Discord.
_APP = Person(WORDLE_APP_ID, "Wordle")
_APP_BADGES = ("APP", "BOT")
# The lines that Discord puts between a name and its time. A server's tag comes twice.
_BADGE = re.compile(r"APP|BOT|OP|Verified App|Role icon, .*|Server Tag: .*|\[.{1,4}\],|")
_TAG = re.compile(r"\s?\[(.{1,4})\],[^\S\n]{0,4}$", re.MULTILINE)
# Starts a later message of the same person's, or the forwarded part of one.
_BREAK = re.compile(r"^(\[\d{1,2}[:.]\d\d[^\n\]]{0,6}\]|Forwarded$)", re.MULTILINE)

Start = TypeVar("Start")


class _StampKind(IntEnum):
    """Where a WhatsApp stamp is from. One of a lower kind than the file's first was pasted in."""

    COPY_WITHOUT_YEAR = auto()
    COPY = auto()
    IPHONE = auto()  # its exports and its copies are alike
    ANDROID = auto()  # an export


# Except these, once the file's own kind has ended: a copy that runs on into this year, and the
# export of a new phone that was put below the old one's.
_SEQUELS = {_StampKind.COPY: _StampKind.COPY_WITHOUT_YEAR, _StampKind.ANDROID: _StampKind.IPHONE}


def read_whatsapp(file: TextFile) -> Items | None:
    """WhatsApp's "Export chat", from Android or an iPhone, or messages that were copied from it."""
    if not (first := begins_with(WHATSAPP, file.head)):
        return None
    refuse_lost_emoji(file)
    return _whatsapp_posts(file, _kind(first))


def _whatsapp_posts(file: TextFile, own: _StampKind) -> Items:
    senders: set[str] = set()
    times = SendingTimes()
    for number, (stamp, lines) in enumerate(_cut(file, _MessageStarts(file, own))):
        message = "".join(lines)[stamp.end() if stamp else 0 :].rstrip()
        parts = _sender_and_body(message, senders) if stamp else None
        if parts is None:
            if "\n" in message and HEADER.search(message):
                yield Post(number, NOBODY, message)
        elif not _is_notice(*parts):
            sender, body = parts
            if len(senders) < MAX_PEOPLE:
                senders.add(sender)
            sent = times.of(date_in(stamp[0])) if stamp and "/" in body else ()
            yield ChatPost(number, _person(sender), _without_notes(body), possible_times=sent)


def _without_notes(text: str) -> str:
    """Words beside a score that has no grid would make it talk, and beside a name another name."""
    if "/" not in text and "@" not in text:
        return text
    return _APPS_NOTE.sub(lambda note: note[0] if _SQUARE.search(note[0]) else "", text)


class _MessageStarts:
    """Tells a stamp that starts a message from one that was pasted into a message."""

    def __init__(self, file: TextFile, own: _StampKind) -> None:
        self._file, self._own = file, own
        self._own_seen = 0

    def __call__(self, line: str, _: str) -> re.Match[str] | None:
        if (stamp := _whatsapp_stamp(line)) is None:
            return None
        kind = _kind(stamp)
        self._own_seen += kind is self._own
        if kind is _SEQUELS.get(self._own):
            return stamp if self._own_seen == self._own_in_all else None
        return stamp if kind >= self._own else None

    @cached_property
    def _own_in_all(self) -> int:
        stamps = filter(None, map(_whatsapp_stamp, self._file.lines()))
        return sum(_kind(stamp) is self._own for stamp in stamps)


def _whatsapp_stamp(line: str) -> re.Match[str] | None:
    return WHATSAPP.match(line) if len(line) > len("1/1 1:00 a") else None


def _kind(stamp: re.Match[str]) -> _StampKind:
    if stamp["undated"]:
        return _StampKind.COPY_WITHOUT_YEAR
    if stamp["dated"]:
        return _StampKind.IPHONE if _SECONDS.search(stamp["dated"]) else _StampKind.COPY
    return _StampKind.ANDROID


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


def read_discord_text(file: TextFile) -> Items | None:
    """Text copied from Discord's window: "Ann — Today at 7:01 AM", and below it what she wrote."""
    return _discord_posts(file) if begins_with(DISCORD, file.head) else None


def _discord_posts(file: TextFile) -> Items:
    noons = noons_of(stamp["date"] or "" for stamp, _ in _cut(file, _discord_stamp) if stamp)
    streaks = (
        (noons[date], streak)
        for post, date in _discord_messages(file)
        if post.author == _APP and date in noons and (streak := recap_streak(post.text))
    )
    latest = max(streaks, default=None)  # wherever it stands: search results have the newest first
    times = SendingTimes()
    for number, (post, date) in enumerate(_discord_messages(file)):
        if post.author != _APP:
            yield replace(post, id=number, possible_times=times.of(date))
            continue
        sent_at, streak = noons.get(date), recap_streak(post.text)
        if not date and streak and latest and 0 <= streak - latest[1] <= 2:
            sent_at = latest[0] + timedelta(days=streak - latest[1])  # "Yesterday", or a bare time
        yield replace(post, id=number, sent_at=sent_at)


def _discord_stamp(line: str, following: str) -> re.Match[str] | None:
    stamp = DISCORD.match(line + following) if "—" in line else None
    return stamp if stamp and "/6" not in stamp["name"] else None


def _discord_messages(file: TextFile) -> Iterator[tuple[ChatPost, str]]:
    """Each message, with its date as written."""
    author, is_bot = NOBODY, False
    senders: set[str] = set()
    for (stamp, lines), (following, _) in pairwise(chain(_cut(file, _discord_stamp), [(None, [])])):
        body = lines[1:] if stamp else lines
        name, badges = _take_name(following["name"], body) if following else ("", [])
        # Above a reply stand the name and the text, on one line, of the message that it answers.
        is_below_a_name = len(body) > 1 and body[-2].strip().removeprefix("@") in senders
        if following and is_below_a_name and "/6" in body[-1]:
            body[-2] = "Forwarded\n"
        parts = ["", *_BREAK.split("".join(body))]
        for opening, text in zip(parts[::2], parts[1::2], strict=True):
            forwarded = opening == "Forwarded"
            for each in split_recaps(text.replace("\xa0", " ")) if author == _APP else [text]:
                if said := _without_notes(each).strip():
                    post = ChatPost(0, author, said, from_bot=is_bot, forwarded=forwarded)
                    yield post, (stamp["date"] if stamp else None) or ""
        is_bot = any(badge in _APP_BADGES for badge in badges)
        author = _APP if is_bot and name == _APP.name else person_named(name)
        if name and len(senders) < MAX_PEOPLE:
            senders.add(name)


def _take_name(on_the_line: str, above: list[str]) -> tuple[str, list[str]]:
    """A stamp's name and badges. Where they stand above it, they are taken off those lines."""
    name = on_the_line.strip()
    badges: list[str] = []
    tags = _TAG.findall("".join(above[-6:]))
    while above and (not name or name in tags or _BADGE.fullmatch(name)):
        if on_the_line.strip() and not badges and name not in tags:
            break  # someone is really called that
        badges.append(name)
        name = above.pop().strip()
    return _TAG.sub("", name), badges


def read_apple_text(file: TextFile) -> Items | None:
    """Text copied from Messages on a Mac: a name and a colon, then a tab before each message."""
    return _apple_posts(file) if begins_with(APPLE, file.head) else None


def _apple_posts(file: TextFile) -> Items:
    # A message's last line may end in a colon too, but no empty line then stands above it.
    starts = [name.start() for name in APPLE.finditer(file.head)][1:]
    spaced = 2 * sum(file.head.endswith("\n\n", 0, start) for start in starts) > len(starts)
    above: str | None = None  # until the first name

    def start_of(line: str, following: str) -> re.Match[str] | None:
        nonlocal above
        name = None if spaced and above and above.strip() else APPLE.match(line + following[:2])
        above = line if name or above else None
        return name

    numbers = count()
    for name, lines in _cut(file, start_of):
        author = person_named(name[1]) if name else NOBODY
        for text in re.split(r"^\t", "".join(lines[1:] if name else lines), flags=re.MULTILINE):
            if text.strip():
                yield Post(next(numbers), author, text.strip())


def _cut(
    file: TextFile, start_of: Callable[[str, str], Start | None]
) -> Iterator[tuple[Start | None, list[str]]]:
    """Each start that `start_of(line, next_line)` finds, with the lines from there to the next.

    The lines above the first start come first, with None.
    """
    start: Start | None = None
    lines: list[str] = []
    length = 0
    for number, (line, following) in enumerate(pairwise(chain(file.lines(), [""])), start=1):
        if found := start_of(line, following):
            yield start, lines
            start, lines, length = found, [], 0
        lines.append(line)
        length += len(line)
        if length > MAX_LINE:
            raise file.too_long("the message", number)
    yield start, lines


def without_relayed(post: Post) -> Iterator[Post]:
    """A message, and apart from it, as a forward, any other chat that was copied into it."""
    stamps = RELAYED if "/" in post.text and ":" in post.text else ()
    starts = [found.start() for stamp in stamps if (found := stamp.search(post.text))]
    if not starts or post.forwarded:
        yield post
        return
    yield replace(post, text=post.text[: min(starts)].rstrip())
    yield replace(post, text=post.text[min(starts) :], forwarded=True)
