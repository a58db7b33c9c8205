"""Text copied from Discord's window: "Ann — Today at 7:01 AM", and below it what she wrote."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from itertools import chain, pairwise

from bot.core.errors import FileError
from bot.core.models import WORDLE_APP_ID, Person, Post
from bot.reading.dates import MAX_DATES, read_dates
from bot.reading.items import Items
from bot.reading.names import MAX_PEOPLE, NOBODY, person_named
from bot.reading.recaps import recap_streak
from bot.reading.stamps import DISCORD, begins_with
from bot.reading.tables import Row
from bot.reading.text import TextFile
from bot.reading.transcripts import cut

_APP = Person(WORDLE_APP_ID, "Wordle")
_APP_BADGES = ("APP", "BOT")
# The lines that Discord puts between a name and its time. A server's tag comes twice.
_BADGE = re.compile(r"APP|BOT|OP|Verified App|Role icon, .*|Server Tag: .*|\[.{1,4}\],|")
_TAG = re.compile(r"\s?\[(.{1,4})\],[^\S\n]{0,4}$", re.MULTILINE)
# Starts a later message of the same person's, or the forwarded part of one.
_BREAK = re.compile(r"^(\[\d{1,2}[:.]\d\d[^\n\]]{0,6}\]|Forwarded$)", re.MULTILINE)


def read(file: TextFile) -> Items | None:
    return _posts(file) if begins_with(DISCORD, file.head) else None


def _posts(file: TextFile) -> Items:
    dates: dict[str, Row] = {}
    days: dict[str, datetime] = {}
    for stamp, _ in cut(file, _stamp):
        if stamp and stamp["date"] and len(dates) < MAX_DATES:
            dates[stamp["date"]] = Row(file.name, 0, {"date": stamp["date"]})
    with suppress(FileError):  # only the app's recaps need a date, and say so if they lack one
        noons = (datetime.combine(day, time(12), UTC) for day in read_dates([*dates.values()]))
        days = dict(zip(dates, noons, strict=True))

    last: tuple[datetime, int] | None = None  # a dated recap's day and streak
    for number, (post, date) in enumerate(_messages(file)):
        sent_at = days.get(date) if post.author == _APP else None
        if post.author == _APP and (streak := recap_streak(post.text)):
            if sent_at:
                last = sent_at, streak
            elif last and 0 < streak - last[1] <= 2:  # "Yesterday", or today's bare time
                sent_at = last[0] + timedelta(days=streak - last[1])
        yield replace(post, id=number, sent_at=sent_at)


def _stamp(line: str, following: str) -> re.Match[str] | None:
    stamp = DISCORD.match(line + following) if "—" in line else None
    return stamp if stamp and "/6" not in stamp["name"] else None


def _messages(file: TextFile) -> Iterator[tuple[Post, str]]:
    """Each message, with its date as written."""
    author, is_bot = NOBODY, False
    senders: set[str] = set()
    for (stamp, lines), (following, _) in pairwise(chain(cut(file, _stamp), [(None, [])])):
        body = lines[1:] if stamp else lines
        name, badges = _take_name(following["name"], body) if following else ("", [])
        # Above a reply stand the name and the text, on one line, of the message that it answers.
        is_below_a_name = len(body) > 1 and body[-2].strip().removeprefix("@") in senders
        if following and is_below_a_name and "/6" in body[-1]:
            body[-2] = "Forwarded\n"
        parts = ["", *_BREAK.split("".join(body))]
        for mark, text in zip(parts[::2], parts[1::2], strict=True):
            if text.strip():
                post = Post(0, author, text.strip(), from_bot=is_bot, forwarded=mark == "Forwarded")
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
