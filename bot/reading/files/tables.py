"""Tables in CSV or a workbook: their header, what people call their columns, and their rows."""

import csv
import io
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from bot.core.errors import FileError
from bot.reading.files.stamps import earliest
from bot.reading.files.text import HEAD, MAX_LINE, TextFile
from bot.reading.shares.pastes import HEADER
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
_HEADER_SOUGHT = 10_000  # lines, in order to say that a header is too far down
TOO_WIDE = (
    f"has more than the limit of {MAX_COLUMNS:,} columns. Delete the columns on the far right, or "
    "give it a row for each result, with the columns puzzle, player and guesses."
)
_SAMPLE_ROWS, _SAMPLE_CELLS = 2_000, 20_000  # a sheet may begin with years of empty days
_ENOUGH = 200  # cells, by which to judge a column
_SCIENTIFIC = re.compile(r"(\d)[.,]?(\d{0,20})[Ee]\+?0?(\d)")
_WHOLE = re.compile(r"(\d{1,3}(?:[,.'’\s]\d{3})?|\d{1,6})(?:[.,]0{1,2})?")

_NUMBERED = ("", "number", "num", "no", "nr", "id", "day")

# What people call their columns, as `key_of` spells it. In each list, the surest comes first.
PUZZLES = (
    *(game + suffix for game in ("puzzle", "wordle") for suffix in _NUMBERED),
    "contestnumber",
)
# These may as well count the sheet's own rows.
COUNTERS = (
    *(game + suffix for game in ("game", "day", "round") for suffix in _NUMBERED),
    *("number", "num", "no", "nr", "edition"),
)
TIMES = ("date", "timestamp", "datetime", "createdat", "submittedat", "postedat", "playedat")
DATES = (
    *("puzzledate", "wordledate", "gamedate", "dateplayed", "playdate", "playedon"),
    *("datum", "fecha", "data", "dato", *TIMES, "day", "time"),
)
WORDS = (
    *("word", "answer", "solution", "wordoftheday", "wordofday", "todaysword", "dailyword"),
    *("wordleword", "wordleanswer", "wordlesolution", "correctword", "target", "targetword"),
    "wordle",
)
NAMES = (
    *("player", "playername", "sendername", "authorname", "name", "displayname", "username"),
    *("user", "author", "sender", "from", "person", "who", "nickname", "member", "participant"),
    *("contact", "contactname", "fullname", "firstname", "spieler", "joueur", "jugador"),
    *("speaker", "nom", "nombre", "nome", "naam"),
)
DISCORD_IDS = ("userid", "authorid", "discordid", "playerid")
SCORES = (
    *("guesses", "attempts", "tries", "numguesses", "numberofguesses", "guesscount", "nguesses"),
    *("numattempts", "numberofattempts", "numtries", "numberoftries", "turns", "score"),
    *("wordlescore", "result", "scores", "guess", "attempt", "versuche", "essais", "intentos"),
)
TEXTS = (
    *("text", "content", "body", "messagetext", "messagecontent", "messagebody", "message"),
    *("msg", "contents", "textcontent", "rawtext", "sharetext"),
)
# Parts of longer titles, such as a form's "How many guesses?". The cells must bear them out.
LIKE_A_DAY = re.compile("wordle|puzzle|game|day|date|time|when")
LIKE_A_NAME = re.compile(
    "^(?!.*(?:game|chat|group|channel|file|team|winner))(?:.*(?:name|player)|who|handle$|email)"
)
LIKE_A_SCORE = re.compile(
    "^(?!.*(?:best|first|total|avg|average))(?:.*(?:guess|attempt|tries|score|result)|rows|lines)"
)


@dataclass(frozen=True, eq=False)
class Worksheet:
    """One tab of a workbook. `name` is what an error calls it."""

    name: str
    rows: dict[int, dict[int, str]]  # the filled cells, by row from 1 and by column from 0

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """The number and the cells of each row that is not empty."""
        for number, filled in self.rows.items():
            cells = [""] * (max(filled) + 1)
            for column, text in filled.items():
                cells[column] = text
            yield number, cells

    @cached_property
    def head(self) -> str:
        """The first rows as text, by which to say what it is if it cannot be read."""
        rows = islice(self.records(), _HEADER_WITHIN)
        return "".join("\t".join(cells) + "\t\n" for _, cells in rows)[:HEAD]


Document = TextFile | Worksheet


@dataclass(frozen=True)
class Row:
    """The cells of a table's row by name, and its place in the file, for errors to name."""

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


class Table(ABC):
    """The rows under one line of a file, which may be its header."""

    def __init__(self, name: str, above: int, titles: list[str]) -> None:
        self.name = name  # of the file
        self.titles = [_trimmed(title) for title in titles]
        self.keys = [key_of(title) for title in titles]
        self.above = above  # lines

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
        rows = (self._padded(cells) for cells in self._first_records() if "".join(cells).strip())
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
            row = Row(self.name, line, found)
            if not prose and any(self._holds_rows(cell) for cell in cells if "\n" in cell):
                raise row.error("a quotation mark above is never closed. Close or remove it.")
            yield row

    @abstractmethod
    def _records(self) -> Iterator[tuple[int, list[str]]]:
        """The line and the cells of each row under the header."""

    def _first_records(self) -> Iterator[list[str]]:
        return (cells for _, cells in self._records())

    def _holds_rows(self, cell: str) -> bool:
        """Whether a cell of several lines has swallowed the rows below it."""
        return False

    def _padded(self, cells: list[str]) -> list[str]:
        return [*map(_trimmed, cells), *[""] * (len(self.keys) - len(cells))]

    def _is_filler(self, cells: list[str]) -> bool:
        """An empty row, a note that stands alone, or the header once more."""
        first, others = _trimmed(cells[0]), cells[1:]
        if not _trimmed("".join(others)):
            return not first[:1].isdigit()
        if first.lower() != self.titles[0].lower():
            return False
        return list(map(key_of, cells)) == self.keys


class _CsvTable(Table):
    """A table in a text file, with any delimiter."""

    def __init__(self, file: TextFile, above: int, delimiter: str, header: str) -> None:
        self._file, self._delimiter = file, delimiter
        super().__init__(file.name, above, next(self._parse([header])))

    def _records(self) -> Iterator[tuple[int, list[str]]]:
        line, length = self.above + 1, 0

        def counted() -> Iterator[str]:
            nonlocal line, length
            for text in islice(self._file.lines(), line, None):
                line, length = line + 1, length + len(text)
                if length > MAX_LINE:
                    raise self._file.too_long("the row", line)
                yield text

        try:
            for number, cells in enumerate(self._parse(counted()), start=1):
                if number > MAX_ROWS:
                    raise FileError(
                        f"{self.name} has more than the limit of {MAX_ROWS:,} rows. "
                        "Make a smaller one."
                    )
                length = 0
                yield line, cells
        except csv.Error:
            raise FileError(
                f"{self.name}, line {line:,}: a cell is far too long. "
                "Look for a quotation mark above it that is never closed."
            ) from None

    def _parse(self, lines: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True)

    def _first_records(self) -> Iterator[list[str]]:
        return self._parse(islice(io.StringIO(self._file.head), self.above + 1, None))

    def _holds_rows(self, cell: str) -> bool:
        """Whether a later line of a cell has a number, and as many separators as a row."""
        needed = max(1, sum(map(bool, self.titles)) - 1)
        later = (line for line in cell.split("\n")[1:] if re.search(r"\d", line))
        return any(line.count(self._delimiter) >= needed for line in later)


class _WorksheetTable(Table):
    """A table in a workbook."""

    def __init__(self, worksheet: Worksheet, above: int, titles: list[str]) -> None:
        super().__init__(worksheet.name, above, titles)
        self._worksheet = worksheet

    def _records(self) -> Iterator[tuple[int, list[str]]]:
        return (record for record in self._worksheet.records() if record[0] > self.above + 1)


def tables_in(file: Document) -> Iterator[Table]:
    """Every way to take one of a file's first lines for a header, from the top down."""
    return _worksheet_tables(file) if isinstance(file, Worksheet) else _csv_tables(file)


def _worksheet_tables(worksheet: Worksheet) -> Iterator[Table]:
    for number, cells in islice(worksheet.records(), _HEADER_WITHIN):
        if len(cells) > 1:
            yield _WorksheetTable(worksheet, number - 1, cells)


def _csv_tables(file: TextFile) -> Iterator[Table]:
    lines = _above_any_chat(file.head).split("\n", _HEADER_WITHIN)
    for above, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in ",;\t|":
            if 0 < line.count(delimiter) < MAX_COLUMNS:
                yield _CsvTable(file, above, delimiter, line)


def limit_passed(file: Document) -> str | None:
    """What to say, after its name, of a table whose header was not found because of a limit."""
    if re.match(r"\s*[<\[{]", file.head):  # a web page, or JSON
        return None
    if isinstance(file, Worksheet):
        rows = file.records()
    else:
        rows = enumerate((re.split(r"[,;\t|]", line) for line in file.lines()), start=1)
    titles = {*PUZZLES, *DATES, *TEXTS}
    for above, (line, cells) in enumerate(islice(rows, _HEADER_SOUGHT)):
        if len(cells) > MAX_COLUMNS:
            return TOO_WIDE
        if len(cells) > 1 and not titles.isdisjoint(map(key_of, cells[:10])):
            if above < _HEADER_WITHIN:
                return None
            return (
                f"has its header on line {line:,}, past the limit of {_HEADER_WITHIN - 1} lines "
                "above a header. Delete the lines above it."
            )
    return None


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


def text_column(table: Table) -> int | None:
    """By its title, or else the column of pasted results that a form has collected."""
    pasted = (
        column
        for column in range(len(table.keys))
        if any(HEADER.search(row[column]) for row in table.sample)
    )
    return next(chain(table.columns(TEXTS), pasted), None)
