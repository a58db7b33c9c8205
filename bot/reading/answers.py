"""A CSV of each puzzle's answer."""

from collections.abc import Iterator, Set
from dataclasses import replace
from pathlib import Path

from bot.errors import FileError
from bot.puzzles import day_of, puzzle_on
from bot.reading.dates import read_dates, readings_of
from bot.reading.tables import FALSE, Row, find_table
from bot.reading.text import read_text
from solver.errors import MalformedWordError
from solver.feedback import parse_word

_WORD_COLUMNS = ("word", "answer", "solution")


def read_answers(path: Path | str) -> dict[int, str]:
    """Each puzzle's word, from the columns `puzzle` or `date`, and `word`. Raises FileError."""
    table = find_table(read_text(path), str(path), _is_answers)
    if table is None:
        raise FileError(
            f"{path} has no header row with the columns puzzle (or date) and word. "
            "Start it with a line such as: puzzle,word"
        )
    rows = [row for row in map(_with_word, table) if row["word"]]
    if not rows:
        raise FileError(f"{path} has a header but no words. Add a row for each puzzle.")
    answers: dict[int, str] = {}
    for puzzle, row in _numbered(rows):
        word = _word(row)
        if answers.setdefault(puzzle, word) != word:
            raise row.error(f"puzzle {puzzle} already has a different word. Keep one of the two.")
    return answers


def _is_answers(columns: Set[str]) -> bool:
    return not columns.isdisjoint(_WORD_COLUMNS) and not columns.isdisjoint({"puzzle", "date"})


def _with_word(row: Row) -> Row:
    word = next((row[column] for column in _WORD_COLUMNS if column in row.cells), "")
    return replace(row, cells={**row.cells, "word": word})


def _numbered(rows: list[Row]) -> Iterator[tuple[int, Row]]:
    dated = [row for row in rows if row["date"] and not row["puzzle"]]
    yield from zip(map(puzzle_on, read_dates(dated)), dated, strict=True)
    yield from ((_puzzle(row), row) for row in rows if row["puzzle"] or not row["date"])


def _puzzle(row: Row) -> int:
    """The row's number. A list that counts from 1 would otherwise shift every word by a day."""
    puzzle = row.puzzle()
    days = readings_of(row["date"]).values()
    if days and day_of(puzzle) not in days:
        raise row.error(
            f"puzzle {puzzle} was on {day_of(puzzle)}, which is not this row's date. "
            "Correct one of them, or remove the column that is wrong."
        )
    return puzzle


def _word(row: Row) -> str:
    # A spreadsheet takes the answer FALSE for a boolean, and saves it in its own language.
    if row["word"].lower() in FALSE:
        return "false"
    try:
        return parse_word(row["word"].lstrip("'"))
    except MalformedWordError:
        raise row.wrong("word", "five letters from A to Z") from None
