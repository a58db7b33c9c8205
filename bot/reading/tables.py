"""CSV as spreadsheets save it: any delimiter, title rows, and numbers in a local spelling."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass

from bot.errors import FileError
from bot.reading.squares import INVISIBLE
from solver.feedback import excerpt

MAX_PUZZLE = 99_999
# How spreadsheets write these two values, by the language that they run in.
TRUE = frozenset(
    {"true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "sand", "sann"}
    | {"tosi", "prawda", "pravda", "igaz", "doğru", "истина", "істина", "αληθες", "adevărat"}
)
FALSE = frozenset(
    {"false", "falsch", "faux", "falso", "onwaar", "falskt", "falsk", "usann", "epätosi"}
    | {"fałsz", "nepravda", "hamis", "yanliş", "ложь", "хибність", "ψευδες", "fals"}
)

_HEADER_WITHIN = 50  # lines
_SCIENTIFIC = re.compile(r"(\d)[.,](\d{1,20})[Ee]\+?0?(\d)")
_WHOLE = re.compile(r"(\d{1,3}(?:[,.'’\s]\d{3})?|\d{1,6})(?:[.,]0{1,2})?")


@dataclass(frozen=True)
class Row:
    file: str
    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def error(self, fault: str) -> FileError:
        return FileError(f"{self.file}, line {self.line:,}: {fault}")

    def wrong(self, column: str, wanted: str) -> FileError:
        found = excerpt(self[column]) if self[column] else "empty"
        return self.error(f"the {column} cell is {found}, but should be {wanted}.")

    def puzzle(self) -> int:
        number = whole_number(self["puzzle"].removeprefix("#"))
        if number is None or number > MAX_PUZZLE:
            raise self.wrong("puzzle", "a puzzle's number, such as 1702")
        return number


def whole_number(cell: str) -> int | None:
    """1702 from "1702", "1,702", "1.702", "1702.00" or "1.702E+03"."""
    # With fewer digits than the exponent calls for, the number may have been rounded.
    if (power := _SCIENTIFIC.fullmatch(cell)) and len(power[2]) >= int(power[3]):
        whole, rest = power[2][: int(power[3])], power[2][int(power[3]) :]
        return None if rest.strip("0") else int(power[1] + whole)
    match = _WHOLE.fullmatch(cell.removeprefix("'"))
    return int(re.sub(r"\D", "", match[1])) if match else None


def find_table(text: str, name: str, wanted: Callable[[Set[str]], bool]) -> Iterator[Row] | None:
    """The rows under the first header whose columns are `wanted`, or None if there is none."""
    offset = 0
    for index, line in enumerate(text[:100_000].split("\n")[:_HEADER_WITHIN]):
        for delimiter in ",;\t|":
            columns = [_column(cell) for cell in line.split(delimiter)]
            if wanted(set(columns)):
                return _rows(text[offset:], name, delimiter, lines_above=index)
        offset += len(line) + 1
    return None


def _column(cell: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", cell.lower()))


def _rows(text: str, name: str, delimiter: str, lines_above: int) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        columns = [_column(cell) for cell in next(reader)]
        for cells in reader:
            row = Row(name, lines_above + reader.line_num, _by_column(columns, cells))
            if any("\n" in cell and delimiter in cell for cell in cells if cell.count("\n") > 1):
                raise row.error("a quotation mark above is never closed. Close or remove it.")
            if not _is_filler(cells, columns):
                yield row
    except csv.Error:
        raise FileError(
            f"{name}, line {lines_above + reader.line_num:,}: a cell is far too long. "
            "Look for a quotation mark above it that is never closed."
        ) from None


def _by_column(columns: list[str], cells: list[str]) -> dict[str, str]:
    """Trimmed cells. Where two columns share a name, the first counts."""
    pairs = list(zip(columns, cells, strict=False))
    return {column: cell.strip().strip("\u200b\ufeff") for column, cell in reversed(pairs)}


def _is_filler(cells: list[str], columns: list[str]) -> bool:
    """An empty row, a note that stands alone, or the header once more."""
    filled = [text for cell in cells if (text := INVISIBLE.sub("", cell).strip())]
    if len(filled) <= 1:
        return not filled or (filled[0] == cells[0].strip() and not filled[0][0].isdigit())
    return _column(cells[0]) == columns[0] and [_column(cell) for cell in cells] == columns
