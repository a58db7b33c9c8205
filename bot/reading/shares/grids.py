"""A share's grid: its squares however a chat app spells them, among comments and other games."""

import re

from solver.feedback import ALL_GREEN, COLOR_OF, LENGTH, TURNS

SQUARES = "🟩🟧🟨🟦⬛⬜"

# Variation selectors, zero-width characters and direction marks.
INVISIBLE = re.compile("[\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")

_SQUARE_NAMED = {
    "green": "🟩",
    "orange": "🟧",
    "yellow": "🟨",
    "blue": "🟦",
    "black": "⬛",
    "white": "⬜",
    "gray": "⬛",
    "grey": "⬛",
}
_COLOR = "|".join(_SQUARE_NAMED)
# Discord's :green_square:, Slack's :large_green_square:, and letter tiles such as <:agreen:123>.
_SHORTCODE = re.compile(
    rf"(?:<a?)?:(?:(?:large_)?({_COLOR})(?:_large|_medium|_small)?_square|[a-z]_?({_COLOR})):"
    r"(?:\d{1,20}>)?",
    re.IGNORECASE | re.ASCII,
)
_SMALL_GRAY = re.compile("[◼◻◾◽▪▫]")

_FEWEST = 3  # one or two squares are decoration
_COMMENTS = 2  # the most lines above a grid whose squares are passed over
_UNREADABLE = "?"  # stands for a row whose squares cannot be told from its neighbors'

_RUN = re.compile(rf"[{SQUARES}](?:[^\w{SQUARES}]{{0,4}}[{SQUARES}])*")
# What may stand before a row: markup, the turn's number and the word that was played.
_LEAD = re.compile(r"[\W_]{0,40}(?:\d[\W_]{1,8})?(?:[A-Za-z]{5}[\W_]{0,8})?")
_THEMED = re.compile(r"[^\w\s\x00-\x7f]{5}")  # such as pumpkins for gray squares
_GAME = r"\b(?:(?!wordle|(?<=#)\w{1,20}wordle)\w{1,20}rdle|scoredle|worldle|connections)\b"
_OTHER_GAME = re.compile(
    rf"#\d\d|avg\. guesses|(?:dle|{_GAME})\W{{0,3}}\d|^\W{{0,8}}(?:daily )?{_GAME}\W{{0,8}}$",
    re.IGNORECASE,
)
_HEADING = re.compile(
    r"^\W{0,8}[^\W\d].{0,60}\d\W{1,4}[\dXx]{1,2}/\d"  # a name, a number and a score
    r"|^\W{0,8}(?:[A-Z][^\W\d]{1,20} ){1,3}(?:[\d,.]{1,6}|[\dX]/\d)\W{0,8}$"  # a name and either
)
# A heading beyond doubt: it begins with a game's name, or has a number and a score of its own.
_SURE_HEADING = re.compile(
    rf"^\W{{0,8}}(?:daily )?{_GAME}\W{{0,8}}(?:\d|$|x/)|avg\. guesses|\d\W{{1,4}}[\dx]{{1,2}}/\d",
    re.IGNORECASE,
)
_WORD = re.compile("[A-Za-z]+")


def tidy(text: str) -> str:
    """`text` with standard squares, and without spoiler bars or invisible characters."""
    text = INVISIBLE.sub("", text).replace("||", "").replace("\\_", "_")
    text = _SHORTCODE.sub(lambda code: _SQUARE_NAMED[(code[1] or code[2]).lower()], text)
    return _SMALL_GRAY.sub("⬛", text)


def colors_of(text: str) -> str:
    """G, Y or B for each square in `text`."""
    return "".join(COLOR_OF[char] for char in text if char in SQUARES)


def find_grid(text: str) -> list[str]:
    """The rows in the tidied text that follows a header. A damaged row has the wrong length."""
    lines = _before_other_games(text.split("\n"))
    if lines and len(colors_of(lines[0])) < LENGTH:
        del lines[0]  # a comment on the header's own line
    filled = [line for line in lines if len(colors_of(line)) >= _FEWEST]
    rows = _rows_run_together(filled[0]) if len(filled) == 1 else _rows_by_line(lines)
    # With no row of five, these are another game's squares, or just decoration.
    return rows if any(len(row) == LENGTH for row in rows) else []


def grids_under_comments(text: str) -> list[list[str]]:
    """What the grid may be if a line above it is a comment that only looks like a heading or a row.

    Such as "#wordle1845", "Day 12" or "I hate ⬛⬛⬛⬛⬛ starts".
    """
    lines, starts = text.split("\n"), []
    for index, line in enumerate(lines):
        if len(colors_of(line)) >= _FEWEST:
            starts.append(index)
            if len(starts) > _COMMENTS or not _may_be_talk(lines, index):
                break
        elif _SURE_HEADING.search(line):
            break
    return [find_grid("\n".join(["", *lines[start:]])) for start in starts]


def may_be_heading(line: str) -> bool:
    """Whether a line looks like the heading of another game's result."""
    return bool(_OTHER_GAME.search(line) or _HEADING.search(line))


def words_beside(rows: list[str], text: str, wanted: set[str]) -> tuple[str, ...]:
    """For each row of a grid, the one of the `wanted` words that shares its line, or ""."""
    found: list[tuple[str, str]] = []
    for line in text.split("\n"):
        here = [row for run in _RUN.findall(line) for row in _split(run) if len(row) == LENGTH]
        words = [word.lower() for word in _WORD.findall(line) if word in wanted]
        found += zip(here, words if len(words) == len(here) else [""] * len(here), strict=True)
    pairs = found[: len(rows)]
    if [row for row, _ in pairs] != rows or not any(word for _, word in pairs):
        return ()
    return tuple(word for _, word in pairs)


def loose_grid(text: str) -> list[str]:
    """Each line's run of five squares, whatever is said before it. A themed row is unreadable."""
    rows = []
    for line in _before_other_games(text.split("\n")):
        runs = [colors for run in _RUN.findall(line) if len(colors := colors_of(run)) == LENGTH]
        rows += runs[:1] or [_UNREADABLE] * bool(_THEMED.fullmatch(line.strip()))
    return rows


def _may_be_talk(lines: list[str], index: int) -> bool:
    """Whether a line's squares may be part of a comment, and no row of the grid below it."""
    line, run = lines[index], _RUN.search(lines[index])
    if not _WORD.search(line):
        return index == 0 and colors_of(line) == ALL_GREEN  # a cheer after the score
    is_a_row = run and _LEAD.fullmatch(line, 0, run.start()) and len(colors_of(run[0])) == LENGTH
    return not is_a_row or lines[index + 1 : index + 2] == [""]


def _before_other_games(lines: list[str]) -> list[str]:
    for index, line in enumerate(lines):
        first = _RUN.search(line)
        words = line[: first.start()] if first else line
        if _OTHER_GAME.search(words) or (index and _HEADING.search(words)):
            return lines[:index]
    return lines


def _rows_run_together(line: str) -> list[str]:
    """The rows of a grid that has lost its line breaks, perhaps with words between them."""
    rows: list[str] = []
    end = 0
    for run in _RUN.finditer(line):
        if _is_over(rows) or _OTHER_GAME.search(line[end : run.start()]):
            break
        rows += _split(run[0])
        end = run.end()
    return rows


def _rows_by_line(lines: list[str]) -> list[str]:
    rows: list[str] = []
    for line in lines:
        found = _rows_of_line(line, is_first=not rows)
        # Past the game's end, only an unbroken run of whole rows is still part of the grid.
        if _is_over(rows) and not (found and len(found[0]) == LENGTH):
            break
        rows += found
    return rows


def _rows_of_line(line: str, *, is_first: bool) -> list[str]:
    run = _RUN.search(line)
    if run is None:
        return []
    rows = _split(run[0])
    if _LEAD.fullmatch(line, 0, run.start()):
        return rows
    # Squares after a sentence are part of that sentence, unless they start the grid.
    return rows if is_first and rows and len(rows[0]) == LENGTH and not _is_over(rows[:1]) else []


def _split(run: str) -> list[str]:
    """Rows from a run of squares, with spaces between rows, between squares or nowhere."""
    groups = [colors for group in run.split() if (colors := colors_of(group))]
    if max(map(len, groups)) < LENGTH - 1:
        groups = ["".join(groups)]
    if ALL_GREEN in groups[-2:-1] and len(groups[-1]) < LENGTH:
        groups.pop()  # a cheer after the winning row
    return [row for group in groups if len(group) >= _FEWEST for row in _in_fives(group)]


def _in_fives(colors: str) -> list[str]:
    count = round(len(colors) / LENGTH)
    if count == 1:
        return [colors]
    if len(colors) % LENGTH:
        return [_UNREADABLE] * count
    return [colors[start : start + LENGTH] for start in range(0, len(colors), LENGTH)]


def _is_over(rows: list[str]) -> bool:
    return len(rows) >= TURNS or rows[-1:] == [ALL_GREEN]
