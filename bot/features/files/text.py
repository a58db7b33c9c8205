"""What people are told about a file of their history."""

import re

from bot.core.names import escaped, fitted, isolated, printable
from bot.core.text import counted, dated, lines, listed, small
from bot.features.files.filtering import FileFilter
from bot.features.files.rules import Imported

REMARKS = 4
_MARKUP = re.compile(r"(?<!\\)[*_~`|<>\[\]]|:(?=/)")


def uncounted_text(file_filter: FileFilter) -> str:
    """How many messages looked like results, and a line for each reason. Empty if none did."""
    total = file_filter.reasons.total()
    heading = (
        "1 message looked like a result, but was not counted:"
        if total == 1
        else f"{total:,} messages looked like results, but were not counted:"
    )
    reasons = (f"- {count:,}: {reason}" for reason, count in file_filter.reasons.most_common())
    return lines(heading, *reasons) if total else ""


def uncounted_list(file_filter: FileFilter) -> str:
    """Plain text, with a line for each of those messages."""
    more = file_filter.reasons.total() - len(file_filter.uncounted)
    return lines(
        *(
            f"{isolated(fitted(each.sender))}: {printable(each.excerpt)} ({each.reason})"
            for each in file_filter.uncounted
        ),
        f"And {more:,} more." if more else None,
    )


def imported_text(done: Imported) -> str:
    names = listed([f"**{escaped(name)}**" for name in done.loose_names], most=8)
    return lines(
        f"✅ Read {done.format}: {counted(done.players, 'player')}{_span(done.puzzles)}.",
        f"**{counted(done.new, 'result')} recorded**, {done.known:,} already known.",
        _set_aside(done.outranked, "set aside: this server's own result, or a removal, stands"),
        _set_aside(done.withheld, "left out, of people who asked to be forgotten"),
        f"{counted(done.words, 'word')} of the day filled in." if done.words else None,
        uncounted_text(done.file_filter),
        f"Scores are kept under {names} until `/admin link` says who that is." if names else None,
        "See `/leaderboard period:all`." if done.new else None,
        small(*map(as_text, done.file_filter.remarks[:REMARKS])),
    )


def undone_text(results: int) -> str:
    return f"That file's import is undone: {counted(results, 'result')} taken back."


def _span(puzzles: tuple[int, int] | None) -> str:
    return f", {' to '.join(dict.fromkeys(map(dated, puzzles)))}" if puzzles else ""


def _set_aside(count: int, why: str) -> str | None:
    return f"{counted(count, 'result')} {why}." if count else None


def as_text(sentence: str) -> str:
    """One that quotes the file, and so gets no formatting, link or mention."""
    return _MARKUP.sub(r"\\\g<0>", printable(sentence)).replace("@", "@\u200b")
