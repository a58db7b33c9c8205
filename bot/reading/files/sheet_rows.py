"""The rows of a score sheet: which are days, and each one's puzzle, word and scores."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.core.puzzles import puzzle_on
from bot.reading.files.answers import word_in
from bot.reading.files.dates import MAX_DATES, lacks_year, possible_dates, read_dates, without_time
from bot.reading.files.items import DayWord, Remark
from bot.reading.files.tables import (
    COUNTERS,
    DATES,
    LIKE_A_DAY,
    LIKE_A_NAME,
    NAMES,
    PUZZLES,
    WORDS,
    Document,
    Row,
    Table,
    key_of,
    puzzle_number,
    tables_in,
    whole_number,
)
from solver.feedback import FAILURE, TURNS, excerpt

SUMMARY = re.compile(
    r"\b(?:(?:sub)?totals?|sum|avg|average|mean|median|count|wins?|streak|rank|played|std|stdev"
    r"|gesamt|summe|mittelwert|durchschnitt|moyenne|promedio)\b",
    re.IGNORECASE,
)
_FIRST_LIKELY = 100  # a column of lower numbers probably counts the sheet's own days
_NAMED = 5  # rows or columns that a remark names

_HELP = "1 to 6, X or 7 for a failure, or empty for a day off"
_OFF = frozenset({"", "-", "--", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none", "dnp"})
_FAILED = frozenset({"x", "×", "✗", "✖", "❌", "f", "fail", "failed", "dnf", "lost"})
_SCORE = re.compile(r"'?(.{1,12}?)\ufe0f?(?:\s?/\s?6)?\*?")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun")
# A spreadsheet takes a typed 4/6 for 6 April or 4 June. It is a 4 in either order.
_AS_DATES = (
    re.compile(r"20\d\d-0(?P<month>[1-6])-0(?P<day>[1-6]) 00:00:00"),
    re.compile(rf"0?(?P<day>[1-6])-(?P<month>{'|'.join(_MONTHS)})"),
)
_LONGEST = 20  # characters, of any of these


def passed_over(what: str, labels: Mapping[str, object]) -> Iterator[Remark]:
    if labels:
        more = f" and {len(labels) - _NAMED:,} more" if len(labels) > _NAMED else ""
        yield Remark(f"Passed over {what}: {', '.join(map(excerpt, list(labels)[:_NAMED]))}{more}.")


@dataclass(frozen=True)
class DayColumns:
    """The columns of a sheet that say which day a row is about."""

    table: Table
    puzzle: int | None
    date: int | None
    word: int | None

    @classmethod
    def of(cls, table: Table, others: Sequence[int] = ()) -> "DayColumns | None":
        """By their titles. The `others` may hold the days too, if their cells look so."""
        dated = [*table.columns(DATES), *others]
        dates = [column for column in dated if table.mostly(column, possible_dates)]
        date = dates[0] if dates else None
        numbers = [
            column
            for column in [*table.columns((*PUZZLES, *COUNTERS)), *others]
            if column != date and _numbers_puzzles(table, column, date)
        ]
        if not numbers and date is None:  # then reading them will say what is wrong
            numbers = table.columns(PUZZLES[:1])
            yearless = (column for column in dated if table.mostly(column, lacks_year))
            date = None if numbers else next(yearless, table.column(("date",)))
        if not numbers and date is None:
            return None
        words = [c for c in table.columns(WORDS) if table.mostly(c, str.isalpha)]
        return cls(table, numbers[0] if numbers else None, date, words[0] if words else None)

    def is_day(self, cells: list[str]) -> bool:
        """Whether a row of the table's sample has a puzzle's number or a date."""
        if self.puzzle is not None and puzzle_number(cells[self.puzzle]) is not None:
            return True
        date = "" if self.date is None else cells[self.date]
        return bool(possible_dates(date)) or lacks_year(date)

    @cached_property
    def sample(self) -> list[list[str]]:
        """The first rows that are days."""
        return [cells for cells in self.table.sample if self.is_day(cells)]

    def names_column(self) -> int | None:
        """One that names somebody on most days, as a list of standings beside the days does not."""
        table = self.table
        for column in table.columns(NAMES) + table.columns_like(LIKE_A_NAME):
            cells = (row[column] for row in self.sample)
            named = sum(not is_day_off(cell) and not score_in(cell) for cell in cells)
            if column not in (self.puzzle, self.date) and 2 * named > len(self.sample):
                return column
        return None

    def read(
        self, scores: Mapping[str, int], others: Mapping[str, int | None]
    ) -> Iterator[tuple[int, Row] | DayWord | Remark]:
        """Each day's row with its puzzle, the words, and a remark on what was passed over."""
        dated: dict[str, Row] = {}
        for row in self._rows(scores, others, {}):
            if not row["puzzle"] and len(dated) < MAX_DATES:
                cell = without_time(row["date"])
                dated.setdefault(cell, Row(row.file, row.line, {"date": cell}))
        puzzles = dict(zip(dated, map(puzzle_on, read_dates([*dated.values()])), strict=True))
        labels: dict[str, None] = {}
        slips: dict[str, None] = {}
        for row in self._rows(scores, others, labels):
            by_date = None if row["puzzle"] else puzzles.get(without_time(row["date"]))
            puzzle = row.puzzle() if by_date is None else by_date
            yield puzzle, row
            if not is_day_off(row["word"]):
                if word := word_in(row["word"]):
                    yield DayWord(puzzle, word)
                elif len(slips) < MAX_DATES:
                    slips[row["word"][:60]] = None
        yield from passed_over("rows that are no day", labels)
        yield from passed_over("answers that are not five letters", slips)

    def _rows(
        self, scores: Mapping[str, int], others: Mapping[str, int | None], labels: dict[str, None]
    ) -> Iterator[Row]:
        """The rows that are days. The labels of the others, such as Total, go into `labels`."""
        own = {"puzzle": self.puzzle, "date": self.date, "word": self.word, "first": 0}
        in_summary = False
        new_header: Row | None = None
        for row in self.table.rows({**scores, **others, **own}):
            if label := _summary_label(row, scores, in_summary):
                if len(labels) < MAX_DATES:
                    labels[label[:60]] = None
                if self._is_another_header(row, scores):
                    new_header = row
            elif all(is_day_off(row[column]) for column in ("puzzle", "date", *scores)):
                continue
            elif not row["puzzle"] and not row["date"]:
                raise row.wrong("date" if self.puzzle is None else "puzzle", "filled in")
            elif new_header:
                raise new_header.error(
                    "the header comes again with other titles, so the scores below it could go to "
                    "the wrong people. Keep each column as it is at the top, or start a new sheet."
                )
            else:
                yield row
            in_summary = bool(label)

    def _is_another_header(self, row: Row, scores: Mapping[str, int]) -> bool:
        keys = self.table.keys
        here, above = [key_of(row[name]) for name in scores], [keys[c] for c in scores.values()]
        days = (("puzzle", self.puzzle), ("date", self.date))
        is_titled = any(c is not None and keys[c] and key_of(row[n]) == keys[c] for n, c in days)
        return here != above and any(here) and (is_titled or sorted(here) == sorted(above))


def sheets_like(file: Document) -> Iterator[DayColumns]:
    """Each way to take a file for a score sheet: by the usual titles first, and then by cells."""
    tables = list(tables_in(file))
    yield from filter(None, map(DayColumns.of, tables))
    for table in tables:
        is_data = any(possible_dates(title) or puzzle_number(title) for title in table.titles)
        if not is_data and (days := DayColumns.of(table, [*table.columns_like(LIKE_A_DAY), 0])):
            yield days


def _summary_label(row: Row, scores: Collection[str], in_summary: bool) -> str | None:
    """What a row that sums up others is called, or None for a day's row."""
    day = f"{row['date']} {row['puzzle']}".strip()
    if SUMMARY.search(day):
        return day
    cells = [row[column] for column in scores if not is_day_off(row[column])]
    if any(char.isdigit() for char in day):
        if not (cells and all(map(score_in, cells))) and _is_label(row):
            return day
        # Below the totals may come rows that count each score: 1, 2 and so on.
        is_day = (
            not in_summary or possible_dates(row["date"]) or (puzzle_number(day) or 0) > FAILURE
        )
        return None if is_day or (puzzle_number(row["puzzle"]) or 0) > FAILURE else day
    label = row["word"] or row["first"]
    if in_summary or SUMMARY.search(f"{label} {row['name']}") or not all(map(score_in, cells)):
        return day or label or f"line {row.line}"
    # A single player's score with a word for its day is a slip, and a row of scores is a summary.
    return day if day and "guesses" not in scores else None


def _is_label(row: Row) -> bool:
    """As "Week 1" or "Sep 2026", which have digits but are no day."""
    is_day = puzzle_number(row["puzzle"]) is not None or possible_dates(row["date"])
    return not is_day and any(map(str.isalpha, row["date"] + row["puzzle"]))


def _numbers_puzzles(table: Table, column: int, date: int | None) -> bool:
    """Whether a column holds Wordle's numbers, and does not just count from 1."""
    if not table.mostly(column, lambda cell: puzzle_number(cell) is not None):
        return False
    number, cells = next(
        (number, cells)
        for cells in table.sample
        if (number := puzzle_number(cells[column])) is not None
    )
    is_sure = table.keys[column] in PUZZLES
    if date is None or not (days := possible_dates(cells[date]).values()):
        return is_sure or number >= _FIRST_LIKELY
    agrees = any(abs(puzzle_on(day) - number) <= 1 for day in days)
    return agrees or (is_sure and number >= _FIRST_LIKELY)


def is_day_off(cell: str) -> bool:
    return cell.lower().lstrip("'") in _OFF


def score_in(cell: str) -> int | None:
    """1 to 7, from 4, 4.0, 4/6*, X or 7."""
    return _score(cell.lower()) if len(cell) <= _LONGEST else None


def guesses_in(row: Row, column: str) -> int | None:
    """None for a failure."""
    if (score := score_in(row[column])) is None:
        raise row.wrong(column, _HELP)
    return None if score == FAILURE else score


@lru_cache(1024)
def _score(cell: str) -> int | None:
    for form in _AS_DATES:
        if date := form.fullmatch(cell):
            month = _MONTHS.index(date["month"]) + 1 if date["month"].isalpha() else date["month"]
            score, out_of = sorted((int(date["day"]), int(month)))
            return score if out_of == TURNS else None
    match = _SCORE.fullmatch(cell)
    number = match and (FAILURE if match[1] in _FAILED else whole_number(match[1]))
    return number if number and number <= FAILURE else None
