"""Wordle results in a chat message, told from those of games that copy their form."""

import re
from collections.abc import Container
from dataclasses import dataclass, field, replace

from bot.core.errors import WordparError
from bot.reading.shares.grids import (
    SQUARES,
    colors_of,
    find_grid,
    grids_under_comments,
    loose_grid,
    may_be_heading,
    tidy,
    words_beside,
)
from bot.reading.shares.quotes import without_quotes
from bot.reading.shares.words import spelled_out
from solver.feedback import ALL_GREEN, LENGTH, TURNS

# Wordle's own Share button came in December 2021, so hardly any true share has a lower number.
_FIRST_SHARED = 180
_FOUR_DIGITS = 1000
_LANGUAGES = (
    "arabic|catalan|chinese|czech|danish|dutch|filipino|finnish|french|german|greek|hebrew|hindi"
    "|hungarian|indonesian|irish|italian|japanese|korean|latin|maori|norwegian|persian|polish"
    "|portuguese|romanian|russian|spanish|swedish|tamil|turkish|ukrainian|urdu|welsh|yiddish"
)
_CLONE_KINDS = (
    r"(?<!why )not|anti|fake|faux|reverse|custom|unlimited|infinite|practice|mini|bible|math|music"
    r"|\w{1,5}[ -]letter"
)
_KNOWN_CLONE = re.compile(
    rf"(?<![^\W_])(?:{_CLONE_KINDS}|{_LANGUAGES})[ *_)]{{1,7}}\Z", re.IGNORECASE
)
_CLONE_NAME = re.compile(r"\W{0,8}((?:[^\W\d_][\w'’-]{0,20} ){1,4})")
# What people put before their result. A heading has none of these words.
_TALK = re.compile(
    r"\b(?:my|me|i|it|this|that|here|today|yesterday|\w{3,6}day|morning|evening|good|happy|merry"
    r"|first|last|late|daily|nyt|times|phew|whew|ugh|oof|ouch|oops|argh|yikes|wow|yay|oh|omg|lol"
    r"|meh|damn|boom|yes|no|ok|well|finally|lucky|easy|hard|tough|tricky|close|nice)\b",
    re.IGNORECASE,
)

_REACH = 16  # lines after the header's: room for a grid, a comment and some empty ones
_SCORE = re.compile(r"[1-6x×❌] ?/ ?6(?![\d/])", re.IGNORECASE)
_SCORE_LINE = re.compile(rf"[\W_]{{0,12}}?(?:score\W{{1,4}})?({_SCORE.pattern}.*)", re.IGNORECASE)
_NUMBERED = re.compile(r"wordle\W{0,12}(?:no\.? ?)?(?:\d{1,2}\W\d{3}|\d{1,5})(?!\d)", re.IGNORECASE)


class ShareError(WordparError, ValueError):
    """A result contradicts itself. The message is safe to show in public."""


@dataclass(frozen=True)
class Share:
    """One result, as Wordle's Share button writes it."""

    puzzle: int
    guesses: int | None  # None for X
    hard: bool = False
    rows: tuple[str, ...] = ()  # empty without a usable grid
    archive: bool = False
    # The guess that the message gives for each row, or "". Empty if no row has one.
    words: tuple[str, ...] = field(default=(), compare=False, repr=False)


_GAP = r"(?:[^\S\n]|[*_`~:,\-–—])"
_BEFORE_SCORE = rf"(?::tada:|{_GAP}|[(=]|[^\w\s\x00-\x7f{SQUARES}–—])"  # puzzle 1,000 had a 🎉
# Every repeat but the last is bounded, which keeps a search linear.
HEADER = re.compile(
    rf"""
    (?: (?<![a-zß-ɏ\d])(?<![a-z]-) | (?<=/6) ) wordle   # not Swordle or Anti-Wordle
    (?: (?:{_GAP}|\n){{1,12}} | (?=\#|\d{{3}}) )        # not Wordle2
    (?: (?:\\?\#|no\.?|nr\.?|№) [ ]? )?
    (?P<puzzle> \d{{1,2}} (?:\\?[,.'’‘ʼ`´٬，]|[^\S\n]) \d{{3}} | \d{{1,5}} )
    (?: {_BEFORE_SCORE}{{1,12}}
      | {_BEFORE_SCORE}{{0,12}} \n [\s*_`]{{0,12}}        # on a later line: alone, or above a grid
        (?= .[ ]?/[ ]?6 (?: [^\w\n]{{0,12}} (?:\n|\Z) | [^\n]{{0,80}} \s{{0,8}} [{SQUARES}] ) )
    )
    (?P<score> [1-6x×❌] ) [ ]?/[ ]? 6 (?! (?!wordle)[a-z\d] | [/.,]\d )
    (?! [ ] (?: of[ ](?:us|you|the|them|my|our) | people | players ) \b )   # a head count
    (?P<stars> [ ]\\?\*(?!\S) | (?:\\?\*)* )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ARCHIVE = re.compile(
    r"(?:\barchive\b[^\n]{0,24}\d{4}|^[\W_]{0,8}archive)[\W_]{0,12}\Z", re.IGNORECASE | re.MULTILINE
)
_STARS = re.compile(r"(?<![\\*])\*+")
_SPOILER = re.compile(r"\|\|([^|]+)\|\|")
_LONE_WORD = re.compile(r"^[^A-Za-z\n]*([A-Za-z]{5})[^A-Za-z\n]*$", re.MULTILINE)
_EMOJI_IN_LETTERS = re.compile(
    r"<a?:\w{1,32}:\d{1,20}>|:[\w+-]{1,64}:|[:;=]-?[DPOpo]\b|\b[xX]D\b|ℹ"
)
_WORD_OR_MENTION = re.compile(r"[^\W\d_]|<@")
_AGAIN = "Edit the message and paste the result just as Wordle shared it."


def parse_shares(text: str, *, current: Container[int] = ()) -> list[Share]:
    """Every result in a message, in order. One that contradicts itself raises ShareError.

    `current` has the puzzles of the days when it was sent. They tell talk from a clone's name.
    """
    if "/" not in text:
        return []
    hidden = {word for span in _SPOILER.findall(text) for word in _LONE_WORD.findall(tidy(span))}
    as_written = text
    text = _with_scores_moved_up(without_quotes(tidy(text)))
    headers = list(HEADER.finditer(text))
    starts = [0, *(header.end() for header in headers)]
    ends = [*(header.start() for header in headers), len(text)]
    between = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    found = [
        _share(header, before, after, hidden, among_words)
        for header, before, after, among_words in zip(
            headers, between, between[1:], _are_among_words(between), strict=False
        )
        if not _is_clone(before[-100:].rpartition("\n")[2], _puzzle(header), current)
    ]
    shares = list(filter(None, found))
    # One that was pasted twice is still one, even if only its header was.
    with_grids = {replace(share, rows=()) for share in shares if share.rows}
    return [
        _with_words(share, as_written) for share in dict.fromkeys(shares) if share not in with_grids
    ]


def _with_words(share: Share, text: str) -> Share:
    words = spelled_out(text, share.rows) if share.rows else ()
    return replace(share, words=words) if words else share


def _puzzle(header: re.Match[str]) -> int:
    return int(re.sub(r"\D", "", header["puzzle"]))


def _are_among_words(between: list[str]) -> list[bool]:
    """Whether each header has other words on its line, given the text `between` the headers."""
    answers = []
    for line in "\0".join(text.replace("\0", "") for text in between).split("\n"):
        if headers := line.count("\0"):
            answers += [bool(_WORD_OR_MENTION.search(_EMOJI_IN_LETTERS.sub("", line)))] * headers
    return answers


def _share(
    header: re.Match[str], before: str, after: str, hidden: set[str], among_words: bool
) -> Share | None:
    """None for talk, such as "Congrats on Wordle 1,906 2/6!", which has words and no grid."""
    puzzle = _puzzle(header)
    guesses = int(header["score"]) if header["score"].isdigit() else None
    rows = _once(find_grid(after), guesses)
    if fault := _contradiction(guesses, rows):
        # Failing these, a line that might have been a comment was the heading of another game.
        others = [_once(other, guesses) for other in _other_grids(after, rows)]
        sound = [other for other in others if not _contradiction(guesses, other)]
        if rows and not sound:
            raise ShareError(f"Wordle {puzzle:,} {fault}. {_AGAIN}")
        rows = sound[0] if sound else []
    if among_words and not rows:
        return None
    whole = all(len(row) == LENGTH for row in rows)
    line = before.rpartition("\n")[2] + header.string[header.start() : header.start("stars")]
    return Share(
        puzzle=puzzle,
        guesses=guesses,
        hard=_is_hard(line, header["stars"]),
        rows=tuple(rows) if whole else (),
        archive=bool(_ARCHIVE.search(before[-80:])),
        words=words_beside(rows, after, hidden) if whole and hidden else (),
    )


def _other_grids(text: str, rows: list[str]) -> list[list[str]]:
    """Some of the `rows` that were found may be a comment's squares, or some may be missing."""
    longer = [loose] if rows and len(loose := loose_grid(text)) > len(rows) else []
    return [*longer, *grids_under_comments(text)]


def _once(rows: list[str], guesses: int | None) -> list[str]:
    """A grid that was pasted several times, once. The last copy may have been cut short."""
    first = rows[: guesses or TURNS]
    if len(first) < 2 or (ALL_GREEN not in first and len(rows) < 2 * len(first)):
        return rows  # a row too many cannot be told from a copy
    repeated = all(row == first[place % len(first)] for place, row in enumerate(rows))
    return first if repeated else rows


def _contradiction(guesses: int | None, rows: list[str]) -> str | None:
    says = f"says {guesses or 'X'}/6, but"
    if len(rows) != (guesses or TURNS):
        return f"{says} its grid has {len(rows)} row{'' if len(rows) == 1 else 's'}"
    for turn, row in enumerate(rows, start=1):
        if sorted(row) == list("GGGGY"):
            return f"has four greens and a yellow in row {turn}, which cannot happen"
        if row == ALL_GREEN and turn != guesses:
            return f"{says} row {turn} is all green"
        if turn == guesses and len(row) == LENGTH and row != ALL_GREEN:
            return f"{says} its last row is not all green"
    return None


def _is_hard(line: str, stars: str) -> bool:
    """Whether one of the stars after the score is hard mode's, and does not just end emphasis."""
    if not stars:
        return False
    return "\\" in stars or (stars.count("*") + _open_stars(line)) % 2 == 1


def _open_stars(line: str) -> int:
    """How many stars of Markdown emphasis are still open at the end of `line`."""
    count = 0
    for run in _STARS.finditer(line):
        left, right = line[run.start() - 1 : run.start()], line[run.end() : run.end() + 1]
        if count and left.strip():
            count = max(0, count - len(run[0]))
        elif right.strip() and not left.isalnum():
            count += len(run[0])
    return count


def _is_clone(before: str, puzzle: int, current: Container[int]) -> bool:
    """Whether the words `before` "Wordle", on its line, are part of another game's name.

    People also type there, as in "Phew Wordle 302 6/6". So an unknown name has to look like a
    heading, and come with a number that is low for Wordle, and is not a `current` puzzle's.
    """
    before = re.sub(r"\s", " ", before)
    if _KNOWN_CLONE.search(before):
        return True
    name = _CLONE_NAME.fullmatch(before)
    if puzzle in current or name is None or _TALK.search(name[1]):
        return False
    is_capitalized = name[1].split()[-1][0].isupper()
    return puzzle < (_FOUR_DIGITS if is_capitalized else _FIRST_SHARED)


def _with_scores_moved_up(text: str) -> str:
    """Tidied text in which each stray score stands right after its puzzle's number.

    A stray score has slipped behind a comment, or below the grid.
    """
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if (header := _NUMBERED.search(line)) and not _SCORE.search(line):
            below = lines[index + 1 : index + 1 + _REACH]
            if score := _score_among(below):
                lines[index] = f"{line[: header.end()]} {score[1]}"
                lines[index + 1 + below.index(score.string)] = ""
    return "\n".join(lines)


def _score_among(lines: list[str]) -> re.Match[str] | None:
    """Only a grid shows that a stray score is a result, and not talk."""
    score, has_grid = None, False
    for line in lines:
        score = score or _SCORE_LINE.fullmatch(line)
        has_grid = has_grid or len(colors_of(line)) >= LENGTH
        if score and has_grid:
            return score
        if _NUMBERED.search(line) or (not score and may_be_heading(line)):
            break
    return None
