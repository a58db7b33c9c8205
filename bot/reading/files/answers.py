"""A table of each puzzle's answer."""

from collections.abc import Iterator
from pathlib import Path

from bot.core.errors import FileError
from bot.core.puzzles import day_of, puzzle_on
from bot.reading.files.archives import documents_in
from bot.reading.files.dates import possible_dates, read_dates
from bot.reading.files.tables import (
    COUNTERS,
    DATES,
    FALSE,
    PUZZLES,
    WORDS,
    Document,
    Row,
    Table,
    limit_passed,
    tables_in,
)
from bot.reading.files.text import MAX_TEXT_BYTES
from solver.errors import MalformedWordError
from solver.feedback import parse_word


def read_answers(path: Path | str) -> dict[int, str]:
    """Each puzzle's word, from the columns `puzzle` or `date`, and `word`. Raises FileError."""
    files = documents_in(Path(path), str(path), MAX_TEXT_BYTES)
    table = next(filter(None, map(answers_table, files)), None)
    if table is None:
        if limit := next(filter(None, map(limit_passed, files)), None):
            raise FileError(f"{path} {limit}")
        raise FileError(
            f"{path} has no header row with the columns puzzle (or date) and word. "
            "Start it with a line such as: puzzle,word"
        )
    rows = [row for row in table.rows(_columns(table)) if row["word"]]
    if not rows:
        raise FileError(f"{path} has a header but no words. Add a row for each puzzle.")
    answers: dict[int, str] = {}
    for puzzle, row in _numbered(rows):
        if (word := word_in(row["word"])) is None:
            raise row.wrong("word", "five letters from A to Z")
        if answers.setdefault(puzzle, word) != word:
            raise row.error(f"puzzle {puzzle} already has a different word. Keep one of the two.")
    return answers


def answers_table(file: Document) -> Table | None:
    for table in tables_in(file):
        columns = _columns(table)
        if columns["word"] is not None and (columns["puzzle"], columns["date"]) != (None, None):
            return table
    return None


def word_in(cell: str) -> str | None:
    # A spreadsheet takes the answer FALSE for a boolean, and saves it in its own language.
    if cell.lower() in FALSE:
        return "false"
    try:
        return parse_word(cell.lstrip("'"))
    except MalformedWordError:
        return None


def _columns(table: Table) -> dict[str, int | None]:
    return {
        "word": table.column(key for key in WORDS if key not in PUZZLES),
        "puzzle": table.column(PUZZLES),
        "date": table.column(key for key in DATES if key not in COUNTERS),
    }


def _numbered(rows: list[Row]) -> Iterator[tuple[int, Row]]:
    dated = [row for row in rows if row["date"] and not row["puzzle"]]
    yield from zip(map(puzzle_on, read_dates(dated)), dated, strict=True)
    yield from ((_puzzle(row), row) for row in rows if row["puzzle"] or not row["date"])


def _puzzle(row: Row) -> int:
    """The row's number. A list that counts from 1 would otherwise shift every word by a day."""
    puzzle = row.puzzle()
    days = possible_dates(row["date"]).values()
    if days and day_of(puzzle) not in days:
        raise row.error(
            f"puzzle {puzzle} was on {day_of(puzzle)}, which is not this row's date. "
            "Correct one of them, or remove the column that is wrong."
        )
    return puzzle
