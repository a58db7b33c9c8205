"""What a chat message says: its results, its people, and what has to be refused."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum

from bot.core.models import DELETED_USER_ID, WORDLE_APP_ID, AppRecap, Person, Post, Result, Source
from bot.core.puzzles import day_of, puzzle_at, recent_puzzles
from bot.features.results.store.people import placeholder_id
from bot.reading import RecapEntry, Share, ShareError, parse_recap, parse_shares
from bot.reading.files.names import is_made_up
from bot.reading.shares.recaps import recap_streak
from bot.reading.shares.unnumbered import is_unnumbered_grid
from solver.feedback import FAILURE

UNDATED = datetime.fromtimestamp(0, UTC)
PUZZLES_NAMED = 60  # for each reason, so that a reply fits in a message
DELETED_NAME = re.compile(r"deleted user(?:#0000| \(\d+\))?", re.IGNORECASE)


class Reason(StrEnum):
    """Why a result is refused, in the words of an import's report."""

    GRID = "the grid contradicts the score"
    ARCHIVE = "played in the archive"
    OLD = "posted too long after the puzzle"
    FUTURE = "the puzzle was not out yet"
    FORWARD = "forwarded"
    DELETED = "posted by an account that has been deleted"
    BLANK = "Discord did not give the message's text"
    NO_NUMBER = "the grid has no puzzle number"
    CROPPED = "the screenshot is cropped"
    UNMATCHED = "the screenshot could not be tied to one puzzle"
    NO_WORD = "there was no word to check the screenshot against"
    COPY = "another member had sent the screenshot"
    UNOPENED = "the picture could not be opened"

    @property
    def is_about_picture(self) -> bool:
        return self in (
            Reason.CROPPED,
            Reason.UNMATCHED,
            Reason.NO_WORD,
            Reason.COPY,
            Reason.UNOPENED,
        )


PASTE_INSTEAD = "Paste the text from Wordle's Share button instead."

# Each reason that a person can be given, in words that need no details and say nothing of a word.
EXPLANATIONS = {
    Reason.GRID: "Its grid does not fit its score. Edit it to be just as Wordle shared it.",
    Reason.ARCHIVE: "It was played in the archive. Only the daily game counts.",
    Reason.OLD: "It came too late. A result counts until two days after its puzzle ends.",
    Reason.FUTURE: "Its puzzle was not out yet. Check the number.",
    Reason.FORWARD: "A forwarded message does not say whose game it is. If it is yours, paste it.",
    Reason.NO_NUMBER: (
        "That grid has no puzzle number. Edit in the first line from Wordle's Share button."
    ),
    Reason.CROPPED: (
        "That screenshot is cropped, so a guess could be missing. "
        "Send one with all six rows in view, and mark it as a spoiler."
    ),
    Reason.UNMATCHED: f"Wordpar cannot tell which daily puzzle that game is. {PASTE_INSTEAD}",
    Reason.NO_WORD: (
        f"Wordpar does not know today's word, so it cannot check that game. {PASTE_INSTEAD}"
    ),
    Reason.COPY: (
        "Another member has sent that screenshot already. "
        "If you played the very same game, paste the text from Wordle's Share button."
    ),
    Reason.UNOPENED: "That picture cannot be opened. Send a PNG, JPEG, WebP, GIF or AVIF.",
}


@dataclass(frozen=True)
class Refusal:
    """A result that does not count, and what its player is told."""

    reason: Reason
    text: str  # safe to show in public
    puzzle: int | None = None

    @classmethod
    def of(cls, reason: Reason) -> "Refusal":
        """One that gives no details."""
        return cls(reason, EXPLANATIONS[reason])


@dataclass(frozen=True)
class ParsedPost:
    """All that one message says: its people, its results, and what has to be refused."""

    post: Post
    people: tuple[Person, ...] = ()
    results: tuple[Result, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    recap: AppRecap | None = None
    from_picture: bool = False  # then it says nothing of the results in the message's text

    @property
    def player(self) -> Person:
        """Whose results these are, unless they are a recap's."""
        return self.post.invoker or self.post.author

    @property
    def deserves_reply(self) -> bool:
        """Whether something was refused, and its author is there to be told."""
        author_reads = not self.post.from_bot and self.post.author.id != DELETED_USER_ID
        return author_reads and bool(self.refusals)

    def is_of_deleted_account(self, result: Result) -> bool:
        """Discord gives them all one id and one name. A file or a recap may have only the name."""
        by_name = result.player < 0 or is_made_up(result.player)
        name = result.plain_name or self.player.name
        return result.player == DELETED_USER_ID or bool(by_name and DELETED_NAME.fullmatch(name))

    @property
    def why_refused(self) -> str:
        """Each reason once, with all the puzzles that it holds for."""
        by_reason = defaultdict(list)
        for refusal in dict.fromkeys(self.refusals):
            by_reason[refusal.reason].append(refusal)
        return " ".join(_explained(refusals) for refusals in by_reason.values())


def parse_post(
    post: Post, source: Source = Source.PASTE, *, check_dates: bool = True
) -> ParsedPost:
    """Read a person's message, or one of the Wordle app's. Other bots say nothing."""
    if post.author.id != WORDLE_APP_ID:
        if post.from_bot:
            return ParsedPost(post)
        if post.forwarded:
            return _read_forward(post)
        return _read_shares(replace(post, invoker=None), source, check_dates)
    if post.sent_at and (entries := parse_recap(post.text)):
        return _read_recap(post, post.sent_at, entries)
    return _read_shares(post, Source.SHARE, check_dates) if post.invoker else ParsedPost(post)


def refuse_date(puzzle: int, sent_at: datetime) -> Refusal | None:
    """Why a result for this puzzle does not count at this time, if it does not."""
    recent = recent_puzzles(sent_at)
    if puzzle >= recent.stop:
        advice = f"The newest is {recent[-1]:,}. Check the number."
        return Refusal(Reason.FUTURE, f"Wordle {puzzle:,} is not out yet. {advice}", puzzle)
    if puzzle < recent.start:
        day = day_of(puzzle)
        rule = "A result counts until two days after its puzzle ends."
        text = f"Wordle {puzzle:,} was on {day.day} {day:%B %Y}. {rule}"
        return Refusal(Reason.OLD, text, puzzle)
    return None


def _explained(alike: list[Refusal]) -> str:
    first, *others = alike
    more = [f"{refusal.puzzle:,}" for refusal in others if refusal.puzzle is not None]
    if len(more) > PUZZLES_NAMED:
        more[PUZZLES_NAMED:] = [f"{len(more) - PUZZLES_NAMED} more"]
    if not more:
        return " ".join(refusal.text for refusal in alike)
    named = f"{', '.join(more[:-1])} and {more[-1]}" if len(more) > 1 else more[0]
    return f"{first.text} The same goes for Wordle {named}."


def _read_forward(post: Post) -> ParsedPost:
    """Discord does not say who wrote a forwarded message, so its result is nobody's."""
    quoted = _read_shares(post, Source.PASTE, check_dates=False)
    if not quoted.results and not quoted.refusals:
        return ParsedPost(post, (post.author,))
    return ParsedPost(post, (post.author,), refusals=(Refusal.of(Reason.FORWARD),))


def _read_shares(post: Post, source: Source, check_dates: bool) -> ParsedPost:
    player = post.invoker or post.author
    try:
        shares = parse_shares(
            post.text, current=recent_puzzles(post.sent_at) if post.sent_at else ()
        )
    except ShareError as error:
        return ParsedPost(post, (player,), refusals=(Refusal(Reason.GRID, str(error)),))
    # Beside a picture, the grid may only be a caption to a screenshot that counts.
    if not (shares or post.forwarded or post.attachments) and is_unnumbered_grid(post.text):
        return ParsedPost(post, (player,), refusals=(Refusal.of(Reason.NO_NUMBER),))
    results: dict[int, Result] = {}
    refusals = []
    for share in sorted(shares, key=lambda share: not share.rows):
        if refusal := _refuse(share, post.sent_at if check_dates else None):
            refusals.append(refusal)
        elif share.puzzle not in results:
            result = _result(post, source, share.puzzle, player.id, share.guesses)
            results[share.puzzle] = replace(
                result, hard=share.hard, grid=share.rows, pasted_words=share.words
            )
    return ParsedPost(post, (player,), tuple(results.values()), tuple(refusals))


def _refuse(share: Share, sent_at: datetime | None) -> Refusal | None:
    if share.archive:
        text = f"Wordle {share.puzzle:,} was played in the archive. Only the daily game counts."
        return Refusal(Reason.ARCHIVE, text, share.puzzle)
    return refuse_date(share.puzzle, sent_at) if sent_at else None


def _read_recap(post: Post, sent_at: datetime, entries: list[RecapEntry]) -> ParsedPost:
    puzzle = puzzle_at(sent_at, UTC) - 1  # until `dating` has weighed the evidence
    counts, seen = Counter(entry.name for entry in entries), Counter[str]()
    results: dict[int, Result] = {}
    for entry in entries:
        name = entry.name or ""
        if name and counts[name] > 1:  # namesakes: keep both scores, and guess at neither
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        player = entry.user_id or placeholder_id(name)
        result = _result(post, Source.RECAP, puzzle, player, entry.guesses)
        results.setdefault(player, replace(result, plain_name=name))
    recap = AppRecap(post.id, post.channel, sent_at, recap_streak(post.text), puzzle)
    return ParsedPost(post, post.mentions, tuple(results.values()), recap=recap)


def _result(post: Post, source: Source, puzzle: int, player: int, guesses: int | None) -> Result:
    posted_at = post.edited_at or post.sent_at or UNDATED
    return Result(puzzle, player, guesses or FAILURE, source, post.id, posted_at, post.channel)
