"""The daily recap that Discord's own Wordle app posts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.core.models import Person


@dataclass(frozen=True)
class RecapEntry:
    """One player's score in a recap of the Wordle app."""

    user_id: int | None
    name: str | None  # when there is no mention
    guesses: int | None  # None for a failure


_STREAK = re.compile(r"your group is on an? \**(\d[\d,.]{0,8})\**[ -]day streak", re.IGNORECASE)
_RESULTS = re.compile(r"yesterday\\?['’]s results", re.IGNORECASE)
_NOBODY = re.compile(r"(?:nobody|no one) (?:got|solved) yesterday\\?['’]s wordle", re.IGNORECASE)
_SCORE = re.compile(r"[^\w@]{0,20}(?::crown:\W{0,8})?([1-6Xx])/6[*\\ ]{0,4}:")
_SUN = re.compile(r"(?:(?:🌞|:sun_with_face:)\ufe0f?){1,9}[^\S\n]{0,8}$", re.MULTILINE)
# A plain name runs to the next of these, so it may hold spaces, colons and an inner @. An id has
# to fit in 63 bits.
_PLAYER = re.compile(r"(?<!\\)<@!?([0-8]?[0-9]{1,18})>|(?<![^\s>:])(?<!\\[>:])@(?=\S)")
_WRITTEN = re.compile(r"(?<!\S)@(\S.{0,63}?)(?= <?@\S|(?: 🌞)?[ \r]{0,4}$)", re.MULTILINE)
_ESCAPE = re.compile(r"\\([^\w\s]|_)")


def parse_recap(text: str) -> list[RecapEntry]:
    """Each player's score in a recap, in order. Anything else gives an empty list."""
    return [
        RecapEntry(user_id, name and _ESCAPE.sub(r"\1", name), guesses)
        for guesses, players in _scores(text)
        for user_id, name in _players(players)
    ]


def recap_streak(text: str) -> int | None:
    """The days in the group's streak, or None if the text gives no count."""
    streak = _STREAK.search(_opening(text))
    return int(re.sub(r"\D", "", streak[1])) if streak else None


def split_recaps(text: str) -> list[str]:
    """Each of several recaps that were copied with nothing between them."""
    parts = [""]
    for line in text.splitlines(keepends=True):
        opening = _opening(line)
        if "@" in parts[-1] and (_STREAK.search(opening) or _NOBODY.search(opening)):
            parts.append("")
        parts[-1] += line
    return parts


def restore_mentions(text: str, mentions: Sequence[Person]) -> str:
    """A recap whose mentions an exporter wrote out as `@name`, with the mentions put back.

    A name that could be either of two players stays as it is.
    """
    written = Counter(name for _, players in _scores(text) for _, name in _players(players))
    known = Counter(person.name for person in mentions)
    ids = {person.name: person.id for person in mentions}
    sure = {name: ids[name] for name in ids if known[name] == written[name] == 1}
    return _WRITTEN.sub(lambda at: f"<@{sure[at[1]]}>" if at[1] in sure else at[0], text)


def _opening(text: str) -> str:
    """The app's own words, before anything that a player's name could imitate."""
    return text.partition("@")[0]


def _scores(text: str) -> Iterator[tuple[int | None, str]]:
    """Each score, with the text that names its players."""
    opening = _opening(text)
    if nobody := _NOBODY.search(opening):
        # The sun ends it, or else the line of names does. Copied text may run on into other lines.
        names, *after_sun = _SUN.split(text[nobody.end() :], maxsplit=1)
        lines = [line for line in names.splitlines() if "@" in line]
        for line in lines if after_sun else lines[:1]:
            yield None, line
    elif _STREAK.search(opening) or _RESULTS.search(opening):
        for line in text.splitlines():
            if score := _SCORE.match(line):
                yield int(score[1]) if score[1].isdigit() else None, line[score.end() :]


def _players(text: str) -> Iterator[tuple[int | None, str | None]]:
    """A user id for each mention, and the name as written for each other player."""
    parts = _PLAYER.split(text)
    for user_id, rest in zip(parts[1::2], parts[2::2], strict=True):
        if user_id:
            yield int(user_id), None
        elif name := rest.strip():
            yield None, name
