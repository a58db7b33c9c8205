"""The CSV of `/admin export`: writing it, and reading it back after a spreadsheet has had it."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from bot.models import ExportRow
from bot.reading.names import id_for
from bot.reading.tables import FALSE, TRUE, Row, whole_number
from solver.feedback import TURNS

COLUMNS = ("puzzle", "user_id", "name", "guesses", "hard", "assisted", "source")

_YES = TRUE | {"1", "yes", "y", "t"}
_NO = FALSE | {"0", "no", "n", "f", ""}
# Text that a spreadsheet would run as a formula, or turn into a number, a date or a boolean.
# Where the list separator is a semicolon, a cell starts after each semicolon too.
_RISKY = r"(?=[\s\"]{0,99}[=+\-@'＝＋－＠]|(?:\d[\d .,/:%e-]{0,99}|true|false)\Z)"
_TO_GUARD = re.compile(rf"(?:\A|(?<=;)){_RISKY}", re.IGNORECASE)
_GUARD = re.compile(rf"(?:\A|(?<=;))'{_RISKY}", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,20})?e\+?\d{1,3}", re.IGNORECASE)
_ID = re.compile(r"'?(\d{1,19}|\d{1,3}(?:[,.'’\s]\d{3}){1,6})(?:[.,]0{1,2})?")
_KEPT_DIGITS = 15  # of a number, in a spreadsheet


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


def is_export(columns: Set[str]) -> bool:
    return columns >= {"puzzle", "name", "guesses"}


def read_export(table: Iterable[Row]) -> Iterator[ExportRow]:
    rows = list(table)
    rounded = _rounded_ids(rows)
    seen = set()
    for row in rows:
        result = _result(row, is_rounded=row["user_id"] in rounded)
        if row["user_id"] in rounded and (result.user_id, result.puzzle) in seen:
            raise row.error(
                "a spreadsheet has rounded the ids, and two players with this name can no "
                "longer be told apart. Rename one of them, or use the original export."
            )
        seen.add((result.user_id, result.puzzle))
        yield result


def _rounded_ids(rows: list[Row]) -> set[str]:
    """The id cells that no longer stand for one person: 1.23E+17, or a shared one ending in 000."""
    names = defaultdict(set)
    for row in rows:
        names[row["user_id"]].add(row["name"])
    return {
        cell
        for cell in names
        if _SCIENTIFIC.fullmatch(cell)
        or (len(names[cell]) > 1 and set(re.sub(r"\D", "", cell)[_KEPT_DIGITS:]) == {"0"})
    }


def _result(row: Row, *, is_rounded: bool) -> ExportRow:
    name = _GUARD.sub("", row["name"])
    user_id = id_for(f"{row['user_id']} {name}") if is_rounded else _user_id(row)
    if not name and user_id is None:
        raise row.wrong("name", "the player's name")
    return ExportRow(
        puzzle=row.puzzle(),
        user_id=user_id,
        name=name,
        guesses=_guesses(row),
        hard=_flag(row, "hard"),
        assisted=_flag(row, "assisted"),
        source=_GUARD.sub("", row["source"]),
    )


def _user_id(row: Row) -> int | None:
    if not row["user_id"]:
        return None
    match = _ID.fullmatch(row["user_id"])
    if match is None or (number := int(re.sub(r"\D", "", match[1]))) >= 2**63:
        raise row.wrong("user_id", "a Discord id, or empty")
    return number


def _guesses(row: Row) -> int | None:
    if row["guesses"].upper() == "X":
        return None
    guesses = whole_number(row["guesses"])
    if guesses is None or not 1 <= guesses <= TURNS:
        raise row.wrong("guesses", "1 to 6, or X")
    return guesses


def _flag(row: Row, column: str) -> bool:
    value = row[column].lower()
    if value not in _YES and value not in _NO:
        raise row.wrong(column, "true or false")
    return value in _YES
