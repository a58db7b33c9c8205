"""The date and time with which chat apps begin a message, in any locale's spelling."""

import re

_INVISIBLE = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff"
_JOIN = rf"[{_INVISIBLE} ]{{0,2}}[./\-年月년월][{_INVISIBLE} ]{{0,2}}"
_WORDS = r"[^\d\n:\[\]]"  # ", ", " klo ", " 오후 ", " p. m.", " in the evening"
_DATE = (
    rf"(?:\d{{1,4}}{_JOIN}\d{{1,2}}{_JOIN}\d{{1,4}}"
    rf"|\d{{1,2}}[ ./-]{{1,2}}[^\W\d]{_WORDS}{{2,18}}\d{{2,4}}"  # 17 Apr 2022
    r"|[^\W\d]{3,9}\.? \d{1,2}, \d{4})"  # Apr 17, 2022
)
_TIME = r"\d{1,2}(?:[:.]|\s?h\s?)\d\d(?:(?:[:.]|\smin\s)\d\d)?"
_DAY = (  # with no year, as in text that is copied on a phone
    rf"(?:\d{{1,2}}{_JOIN}\d{{1,2}}|\d{{1,2}}\.? [^\W\d]{{3,9}}|[^\W\d]{{3,9}}\.? \d{{1,2}})"
)
_STAMP = (
    rf"(?:{_DATE}{_WORDS}{{1,24}}{_TIME}|{_WORDS}{{0,6}}{_TIME}{_WORDS}{{1,12}}{_DATE})"
    rf"{_WORDS}{{0,24}}?"
)
_SHORT_STAMP = (  # a time alone is Discord's compact view
    rf"(?:{_DAY}{_WORDS}{{1,24}}{_TIME}|{_WORDS}{{0,6}}{_TIME}(?:{_WORDS}{{1,12}}{_DAY})?)"
    rf"{_WORDS}{{0,24}}?"
)
_BRACKETED = rf"\[[{_INVISIBLE}]{{0,2}}(?:(?P<dated>{_STAMP})|(?P<undated>{_SHORT_STAMP}))\]"

WHATSAPP = re.compile(
    rf"^[{_INVISIBLE} \t]{{0,8}}(?:{_BRACKETED}|{_STAMP}(?:[^\S\n][-–—]|:))"
    r"(?:[^\S\n]|(?<=\])(?=\S[^\n:]{0,40}: ))",  # Discord's compact view may leave no space
    re.MULTILINE,
)
# How a stamp of Discord's begins, in its languages. Talk, as in "ok — see you at 7:30", does not.
_RECENT = (
    r"(?i:today|yesterday|(?:last )?[a-z]{3,6}day|heute|gestern|aujourd|hier|hoy|ayer|hoje|ontem"
    r"|oggi|ieri|vandaag|gisteren|i ?dag|i ?går|tänään|eilen|dziś|dzisiaj|wczoraj|dnes|včera|ma"
    r"|tegnap|azi|astăzi|bugün|dün|danas|jučer|šiandien|vakar|hôm|hari|kemarin)\b|[^\x00-\u036f]"
)
_CLOCK_WORD = r"(?i:[^\S\n]?(?:[ap]\.?\s?m\.?|uhr|uur|h|-kor|val\.|[sc][ah]|[^\x00-\x7f]{1,8}))?"
_IN_FULL = r"(?:[A-Z][a-z]{2,5}day, [^\n]{10,40})?"  # the date once more, for screen readers
# "Ann — Today at 7:01 AM". With a badge after the name, the dash starts a line of its own.
DISCORD = re.compile(
    rf"^(?P<name>[^\n]{{0,100}}?)[^\S\n]?—(?:[^\S\n]|(?<=^ —) ?\n)"
    rf"(?:(?P<date>{_DATE})(?:{_WORDS}{{1,12}}{_TIME}{_WORDS}{{0,8}})?"
    rf"|(?:(?:{_RECENT}){_WORDS}{{0,20}})?\d{{1,2}}[:.]\d\d{_CLOCK_WORD}){_IN_FULL}[^\S\n]{{0,8}}$",
    re.MULTILINE,
)
# A sender's name in a Mac's Messages, whose messages follow it, indented.
APPLE = re.compile(r"^(\S[^\n]{0,99}):[^\S\n]{0,8}\n(?:\t|  )", re.MULTILINE)
# "Ann, [23.07.2026 05:40]"
TELEGRAM = re.compile(rf"^[^\n]{{1,100}}, \[{_STAMP}\]:?$", re.MULTILINE)
# Inside a message. A date that someone typed is not one of these, since no sender follows it.
RELAYED = (
    re.compile(
        rf"(?:{WHATSAPP.pattern}|\[(?:{_STAMP}|{_SHORT_STAMP})\] )(?!wordle)[^\n:]{{1,100}}:",
        re.I | re.M,
    ),
    re.compile(rf"^(?![^\n]{{0,100}}/6){DISCORD.pattern}", re.MULTILINE),
    TELEGRAM,
)


def earliest(text: str) -> re.Match[str] | None:
    """The first of these near a chat's start. Any of another app's below it were pasted in."""
    found = (stamp.search(text, 0, 10_000) for stamp in (WHATSAPP, DISCORD, APPLE, TELEGRAM))
    return min(filter(None, found), key=re.Match.start, default=None)


def begins_with(stamp: re.Pattern[str], text: str) -> re.Match[str] | None:
    first = earliest(text)
    return first if first and first.re is stamp else None


def date_in(stamp: str) -> str:
    """A stamp's date as it is written, or "" if it has none with a year."""
    date = re.search(_DATE, re.sub(r"\d{1,2}:\d\d(?::\d\d)?", ":", stamp))
    return date[0] if date else ""
