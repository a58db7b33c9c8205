"""CSV as spreadsheets save it: any delimiter, title rows, and numbers in a local spelling."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from bot.core.errors import FileError
from bot.reading.shares import HEADER
from bot.reading.stamps import earliest
from bot.reading.text import MAX_LINE, TextFile
from solver.feedback import excerpt

MAX_PUZZLE = 99_999
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
# How spreadsheets write these two values, by the language that they run in.
TRUE = frozenset(
    {"true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "sand", "sann"}
    | {"tosi", "prawda", "pravda", "igaz", "doğru", "истина", "істина", "αληθες", "adevărat"}
)
FALSE = frozenset(
    {"false", "falsch", "faux", "falso", "onwaar", "falskt", "falsk", "usann", "epätosi"}
    | {"fałsz", "nepravda", "hamis", "yanliş", "ложь", "хибність", "ψευδες", "fals"}
)
YES = TRUE | {"1", "1.0", "yes", "y", "t"}
NO = FALSE | {"0", "0.0", "no", "n", "f"}

_HEADER_WITHIN = 50  # lines
_SAMPLE_ROWS, _SAMPLE_CELLS = 2_000, 20_000  # a sheet may begin with years of empty days
_ENOUGH = 200  # cells, by which to judge a column
_SCIENTIFIC = re.compile(r"(\d)[.,]?(\d{0,20})[Ee]\+?0?(\d)")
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
        number = puzzle_number(self["puzzle"])
        if number is None:
            raise self.wrong("puzzle", "a puzzle's number, such as 1702")
        return number

    def flag(self, column: str) -> bool:
        value = self[column].lower()
        if value and value not in YES and value not in NO:
            raise self.wrong(column, "true or false")
        return value in YES


def puzzle_number(cell: str) -> int | None:
    """1702 from "1,702", "#1702" or "Wordle 1702"."""
    number = whole_number(cell.lower().removeprefix("wordle").lstrip(" #"))
    return number if number is not None and number <= MAX_PUZZLE else None


def whole_number(cell: str) -> int | None:
    """1702 from "1702", "1,702", "1.702", "1702.00" or "1.702E+03"."""
    # With fewer digits than the exponent calls for, the number may have been rounded.
    if (power := _SCIENTIFIC.fullmatch(cell)) and len(power[2]) >= int(power[3]):
        whole, rest = power[2][: int(power[3])], power[2][int(power[3]) :]
        return None if rest.strip("0") else int(power[1] + whole)
    match = _WHOLE.fullmatch(cell.removeprefix("'"))
    return int(re.sub(r"\D", "", match[1])) if match else None


class Table:
    """The rows under one line of a file, which may be its header."""

    def __init__(self, file: TextFile, above: int, delimiter: str, titles: list[str]) -> None:
        self.file = file
        self.titles = [_trimmed(title) for title in titles]
        self.keys = [key_of(title) for title in titles]
        self.above = above  # lines
        self._delimiter = delimiter

    def columns(self, keys: Iterable[str]) -> list[int]:
        """The places of the columns that have these keys, in the order of the keys."""
        return [self.keys.index(key) for key in keys if key in self.keys]

    def columns_like(self, part: re.Pattern[str]) -> list[int]:
        """The places of the columns that have such a part in their key."""
        return [column for column, key in enumerate(self.keys) if part.search(key)]

    def column(self, keys: Iterable[str]) -> int | None:
        return next(iter(self.columns(keys)), None)

    @cached_property
    def sample(self) -> list[list[str]]:
        """The first rows, by which to tell what a column holds."""
        lines = islice(io.StringIO(self.file.head), self.above + 1, None)
        rows = (self._padded(cells) for cells in self._parse(lines) if "".join(cells).strip())
        return list(islice(rows, min(_SAMPLE_ROWS, _SAMPLE_CELLS // len(self.keys))))

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        """Whether at least half of a column's first filled cells pass a test."""
        cells = list(islice((row[column] for row in self.sample if row[column]), _ENOUGH))
        return 0 < len(cells) <= 2 * sum(bool(test(cell)) for cell in cells)

    def rows(self, columns: Mapping[str, int | None], *, prose: bool = False) -> Iterator[Row]:
        """Each row's cells, by the names given here. Only `prose` may run over many lines."""
        places = {name: place for name, place in columns.items() if place is not None}
        for line, cells in self._records():
            if not any(cells) or self._is_filler(cells):
                continue
            found = {name: _trimmed(cells[at]) for name, at in places.items() if at < len(cells)}
            row = Row(self.file.name, line, found)
            if not prose and any(self._holds_rows(cell) for cell in cells if "\n" in cell):
                raise row.error("a quotation mark above is never closed. Close or remove it.")
            yield row

    def _records(self) -> Iterator[tuple[int, list[str]]]:
        line, length = self.above + 1, 0

        def counted() -> Iterator[str]:
            nonlocal line, length
            for text in islice(self.file.lines(), line, None):
                line, length = line + 1, length + len(text)
                if length > MAX_LINE:
                    raise self.file.too_long("the row", line)
                yield text

        try:
            for number, cells in enumerate(self._parse(counted()), start=1):
                if number > MAX_ROWS:
                    raise FileError(
                        f"{self.file.name} has more than the limit of {MAX_ROWS:,} rows. "
                        "Make a smaller one."
                    )
                length = 0
                yield line, cells
        except csv.Error:
            raise FileError(
                f"{self.file.name}, line {line:,}: a cell is far too long. "
                "Look for a quotation mark above it that is never closed."
            ) from None

    def _parse(self, lines: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True)

    def _padded(self, cells: list[str]) -> list[str]:
        return [*map(_trimmed, cells), *[""] * (len(self.keys) - len(cells))]

    def _holds_rows(self, cell: str) -> bool:
        """Whether a later line of a cell has a number, and as many separators as a row."""
        needed = max(1, sum(map(bool, self.titles)) - 1)
        later = (line for line in cell.split("\n")[1:] if re.search(r"\d", line))
        return any(line.count(self._delimiter) >= needed for line in later)

    def _is_filler(self, cells: list[str]) -> bool:
        """An empty row, a note that stands alone, or the header once more."""
        first, others = _trimmed(cells[0]), cells[1:]
        if not _trimmed("".join(others)):
            return not first[:1].isdigit()
        if first.lower() != self.titles[0].lower():
            return False
        return list(map(key_of, cells)) == self.keys


def tables_in(file: TextFile) -> Iterator[Table]:
    """Every way to take one of a file's first lines for a header, from the top down."""
    lines = _above_any_chat(file.head).split("\n", _HEADER_WITHIN)
    for above, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in ",;\t|":
            if 0 < line.count(delimiter) < MAX_COLUMNS:
                [titles] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
                yield Table(file, above, delimiter, titles)


def _above_any_chat(head: str) -> str:
    """A chat may hold a table, or a header's words. A lone stamp may just be a sheet's title."""
    stamp = earliest(head)
    if stamp and (stamp.re.search(head, stamp.end()) or HEADER.search(head)):
        return head[: stamp.start()]
    return head


def key_of(title: str) -> str:
    """One spelling for "Puzzle #", "puzzle_number" and "puzzleNumber"."""
    bare = re.sub(r"(?<=\w)\s*\([^()]*\)\s*\Z", "", title[:100])  # such as "Date (UTC)"
    return "".join(re.findall(r"[^\W_]+", bare.lower().replace("#", "number")))


def _trimmed(cell: str) -> str:
    return cell.strip().strip("\u200b\u200e\u200f\ufeff").strip()
