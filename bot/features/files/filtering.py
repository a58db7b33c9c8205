"""Sorting what a file holds into the results that count, and the messages that only look so."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from bot.core.errors import FileError
from bot.core.models import WORDLE_APP_ID, ExportRow, Person, Post, Result, Source
from bot.features.results.intake import UNDATED, ParsedPost, Reason, parse_post, refuse_date
from bot.features.results.store import people
from bot.reading import parse_recap
from bot.reading.files.items import ChatPost, DayWord, Item, Remark
from bot.reading.files.names import MAX_PEOPLE, NOBODY, too_many_people
from bot.reading.shares.grids import tidy
from bot.reading.shares.pastes import HEADER
from solver.feedback import FAILURE

MAX_RESULTS = 1_000_000
MOST_LISTED = 10_000
_RESULT_LIKE = re.compile(
    r"\bwordle\b[^\n]{0,40}/ ?6|\A[⬛⬜🟨🟩\ufe0f\s]{0,99}🟩{5}", re.IGNORECASE
)
_EXCERPT = 60  # characters
_BARE = 2**63  # added to the rank of a result without a grid, which any with one outranks


class FileReason(StrEnum):
    """The reasons for not counting something that only a file gives."""

    RELAYED = "forwarded, or copied from another chat"
    QUOTED = "talk, a reaction, a quotation or another game"
    UNCLEAR = "no puzzle number and score that can be read"
    NO_SENDER = "the file does not say who sent it"
    BOT = "posted by a bot"
    UNDATED = "a recap of the Wordle app without a clear date"
    REPEATED = "a recap of the Wordle app that is there twice"
    SECOND = "a second result for one puzzle"


@dataclass(frozen=True)
class Uncounted:
    """A message or a row that looked like a result."""

    sender: str
    excerpt: str
    reason: str


@dataclass
class FileFilter:
    """What a file has held so far, beside its results."""

    name: str
    limit: int = MAX_RESULTS
    words: dict[int, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    reasons: Counter[str] = field(default_factory=Counter)
    uncounted: list[Uncounted] = field(default_factory=list)  # the first MOST_LISTED
    _ranks: dict[int, dict[int, int]] = field(default_factory=dict)  # by player, then puzzle
    _results: int = 0

    def counted_in(self, items: Iterable[Item]) -> Iterator[ParsedPost]:
        """A player's first result for a puzzle, and a later one only if it outranks that."""
        for number, item in enumerate(items):
            if isinstance(item, Remark):
                self.remarks.append(item.text)
            elif isinstance(item, DayWord):
                self._note_word(item)
            elif isinstance(item, Post) and _is_mere_talk(item):
                continue
            elif parsed := self._counted(self._read(number, item)):
                self._results += len(parsed.results)
                self._check_limits()
                yield parsed

    def leave_out(self, sender: str, excerpt: str, reason: str) -> None:
        self.reasons[reason] += 1
        if len(self.uncounted) < MOST_LISTED:
            self.uncounted.append(Uncounted(sender, excerpt, reason))

    def _read(self, number: int, item: Post | ExportRow) -> ParsedPost:
        if isinstance(item, ExportRow):
            return _read_row(number, item)
        # Only Discord's own messages have both a time and an id that tells their order.
        post = item if item.sent_at else replace(item, id=number)
        parsed = _judged_by_date(parse_post(post, check_dates=False))
        if post.author == NOBODY:
            parsed = ParsedPost(post)
        if reason := _why_refused(parsed):
            self.leave_out(post.author.name, _excerpt(post.text), reason)
        for refusal in parsed.refusals[1:]:  # copied text may run several messages together
            self.leave_out(post.author.name, f"Wordle {refusal.puzzle:,}", refusal.reason)
        return parsed

    def _counted(self, parsed: ParsedPost) -> ParsedPost | None:
        results = tuple(result for result in parsed.results if self._counts(result, parsed))
        # The text has been read, and a batch of long messages would fill the memory.
        post = replace(parsed.post, text="")
        return replace(parsed, post=post, results=results, refusals=()) if results else None

    def _counts(self, result: Result, parsed: ParsedPost) -> bool:
        if parsed.is_of_deleted_account(result):
            self.leave_out("Deleted User", summary(result), Reason.DELETED)
            return False
        ranks = self._ranks.setdefault(result.player, {})
        if parsed.recap:
            return True  # its puzzle is not settled yet
        rank = result.message if result.grid else result.message + _BARE
        earlier = ranks.get(result.puzzle)
        if earlier is None or rank < earlier:
            ranks[result.puzzle] = rank
            return True
        self.leave_out(parsed.player.name, summary(result), FileReason.SECOND)
        return False

    def _note_word(self, day: DayWord) -> None:
        if self.words.setdefault(day.puzzle, day.word) != day.word:
            raise FileError(
                f"{self.name} gives two words for Wordle {day.puzzle:,}. Keep one of the two, or "
                "rename that column if it does not hold the answers."
            )

    def _check_limits(self) -> None:
        if len(self._ranks) > MAX_PEOPLE:
            raise too_many_people(self.name)
        if self._results > self.limit:
            raise FileError(
                f"{self.name} holds more than the limit of {self.limit:,} results. "
                "Make a smaller one, such as a file for each year."
            )


def summary(result: Result) -> str:
    return f"Wordle {result.puzzle:,} {'X' if result.score == FAILURE else result.score}/6"


def _read_row(number: int, row: ExportRow) -> ParsedPost:
    player = Person(row.user_id or people.placeholder_id(row.name), row.name)
    result = Result(row.puzzle, player.id, row.guesses or FAILURE, Source.FILE, number, UNDATED)
    result = replace(result, hard=row.hard, assisted=row.assisted)
    return ParsedPost(Post(number, player, ""), (player,), (result,))


def _judged_by_date(parsed: ParsedPost) -> ParsedPost:
    """Refuse the results that would not count as a paste, however the message's date is read."""
    post = parsed.post
    times: tuple[datetime, ...] = (post.sent_at,) if post.sent_at else ()
    if isinstance(post, ChatPost):
        times = times or post.possible_times
    if parsed.recap or not times:
        return parsed
    results, refusals = [], list(parsed.refusals)
    for result in parsed.results:
        against = [refusal for time in times if (refusal := refuse_date(result.puzzle, time))]
        if len(against) == len(times):
            refusals.append(against[0])
        else:
            results.append(result)
    return replace(parsed, results=tuple(results), refusals=tuple(refusals))


def _is_mere_talk(post: Post) -> bool:
    """A quick test, which most messages of a chat pass."""
    return "/" not in post.text and "🟩" not in post.text and post.author.id != WORDLE_APP_ID


def _why_refused(parsed: ParsedPost) -> str | None:
    """None for a message that counts in full, or that looks like no result."""
    post = parsed.post
    if parsed.refusals:
        return FileReason.RELAYED if post.forwarded else parsed.refusals[0].reason
    if parsed.results:
        return None
    if post.author.id == WORDLE_APP_ID and parse_recap(post.text):
        return FileReason.UNDATED
    has_header = "/" in post.text and HEADER.search(tidy(post.text))
    if not has_header and not _RESULT_LIKE.search(post.text):
        return None
    if post.author == NOBODY:
        return FileReason.NO_SENDER
    if post.from_bot or post.author.id == WORDLE_APP_ID:
        return FileReason.BOT
    return FileReason.QUOTED if has_header else FileReason.UNCLEAR


def _excerpt(text: str) -> str:
    """The line that names the game, or else the first."""
    start = text.rfind("\n", 0, max(0, text.lower().find("wordle"))) + 1
    return text[start : start + _EXCERPT].partition("\n")[0].strip()
