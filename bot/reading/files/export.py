"""Writing the CSV of `/admin export`. It is read back as a long score sheet."""

import csv
import io
import re
from collections.abc import Iterable

from bot.core.models import ExportRow

COLUMNS = ("puzzle", "user_id", "name", "guesses", "hard", "assisted", "source")

# Text that a spreadsheet would run as a formula, or turn into a number, a date or a boolean.
# Where the list separator is a semicolon, a cell starts after each semicolon too.
_RISKY = r"(?=[\s\"]{0,99}[=+\-@'＝＋－＠]|(?:\d[\d .,/:%e-]{0,99}|true|false)\Z)"
_TO_GUARD = re.compile(rf"(?:\A|(?<=;)){_RISKY}", re.IGNORECASE)
_GUARD = re.compile(rf"(?:\A|(?<=;))'{_RISKY}", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def export_lines(rows: Iterable[ExportRow]) -> str:
    """Part of an export, so that a large one can be written a little at a time."""
    writer = csv.writer(out := io.StringIO())
    for row in rows:
        flags = (str(row.hard).lower(), str(row.assisted).lower())
        name, source = _guarded(row.name), _guarded(row.source)
        writer.writerow((row.puzzle, row.user_id, name, row.guesses or "X", *flags, source))
    return out.getvalue()


def export_file(parts: Iterable[str]) -> bytes:
    text = "".join([",".join(COLUMNS), "\r\n", *parts])
    # Excel takes a file for ANSI unless it has a byte-order mark. ASCII is safe without one.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")


def _guarded(text: str) -> str:
    return _TO_GUARD.sub("'", _CONTROL.sub(" ", text).strip())


def unguarded(cell: str) -> str:
    """A cell of an export, as it was before it was made safe for spreadsheets."""
    return _GUARD.sub("", cell)
