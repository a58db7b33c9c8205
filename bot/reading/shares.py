"""Wordle results in a chat message."""

import re
from dataclasses import dataclass

from bot.errors import WordparError
from bot.reading.grids import find_grid, loose_grid
from bot.reading.squares import SQUARES, tidy
from solver.feedback import ALL_GREEN, LENGTH, TURNS


class ShareError(WordparError, ValueError):
    """A result contradicts itself. The message is safe to show in public."""


@dataclass(frozen=True)
class Share:
    puzzle: int
    guesses: int | None  # None for X
    hard: bool = False
    rows: tuple[str, ...] = ()  # empty without a usable grid
    archive: bool = False


_GAP = r"(?:[^\S\n]|[*_`~:,\-–—])"
# Every repeat but the last is bounded, which keeps a search linear.
HEADER = re.compile(
    rf"""
    (?<![a-zß-ɏ\d])(?<![a-z]-) wordle                   # not Swordle or Anti-Wordle
    (?: {_GAP}{{1,12}} | (?=\#|\d{{3}}) )               # not Wordle2
    (?: (?:\\?\#|no\.?|nr\.?|№) [ ]? )?
    (?P<puzzle> \d{{1,2}} (?:\\?[,.'’‘ʼ`´٬，]|[^\S\n]) \d{{3}} | \d{{1,5}} )
    (?: :tada: | {_GAP} | [(=] | [^\w\s\x00-\x7f{SQUARES}] ){{1,12}}   # puzzle 1,000 had a 🎉
    (?P<score> [1-6x×❌] ) [ ]?/[ ]? 6 (?! [a-z\d] | [/.,]\d )
    (?! [ ] (?: of[ ](?:us|you|the|them|my|our) | people | players ) \b )   # a head count
    (?P<stars> [ ]\\?\*(?!\S) | (?:\\?\*)* )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_QUOTE = re.compile(rf">+(?:\s|$|[*{SQUARES}]|wordle)", re.IGNORECASE)
_ARCHIVE = re.compile(
    r"(?:\barchive\b[^\n]{0,24}\d{4}|^[\W_]{0,8}archive)[\W_]{0,12}\Z", re.IGNORECASE | re.MULTILINE
)
_STARS = re.compile(r"(?<![\\*])\*+")
_AGAIN = "Edit the message and paste the result just as Wordle shared it."


def parse_shares(text: str) -> list[Share]:
    """Every result in a message, in order. One that contradicts itself raises ShareError."""
    if "/" not in text:
        return []
    text = _without_quotes(tidy(text))
    headers = list(HEADER.finditer(text))
    starts = [0, *(header.end() for header in headers)]
    ends = [*(header.start() for header in headers), len(text)]
    between = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    return list(map(_share, headers, between, between[1:]))


def _without_quotes(text: str) -> str:
    kept = []
    for line in text.splitlines():
        start = line.lstrip()
        if start.split(" ", 1)[0] == ">>>":  # Discord quotes all the rest
            break
        kept.append("" if _QUOTE.match(start) else line)
    return "\n".join(kept)


def _share(header: re.Match[str], before: str, after: str) -> Share:
    puzzle = int(re.sub(r"\D", "", header["puzzle"]))
    guesses = int(header["score"]) if header["score"].isdigit() else None
    rows = find_grid(after)
    if rows and (fault := _contradiction(guesses, rows)):
        rows = max(rows, loose_grid(after), key=len)  # look again for rows that were missed
        if _contradiction(guesses, rows):
            raise ShareError(f"Wordle {puzzle:,} {fault}. {_AGAIN}")
    whole = all(len(row) == LENGTH for row in rows)
    line = before.rpartition("\n")[2] + header.string[header.start() : header.start("stars")]
    return Share(
        puzzle=puzzle,
        guesses=guesses,
        hard=_is_hard(line, header["stars"]),
        rows=tuple(rows) if whole else (),
        archive=bool(_ARCHIVE.search(before[-80:])),
    )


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
