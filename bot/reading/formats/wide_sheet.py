"""A score sheet with a row for each day, and a column for each player."""

import re
from collections import Counter
from itertools import pairwise, takewhile

from bot.core.errors import FileError
from bot.core.models import ExportRow, Source
from bot.reading.columns import COUNTERS, DATES, LIKE_A_DAY, PUZZLES, SCORES, WORDS
from bot.reading.export import unguarded
from bot.reading.items import Items
from bot.reading.names import clean_name
from bot.reading.scores import guesses_in, is_day_off, score_in
from bot.reading.sheets import SUMMARY, DayColumns, passed_over, sheets_like
from bot.reading.tables import Table, key_of
from bot.reading.text import TextFile
from solver.feedback import excerpt

_DAY_TITLES = frozenset((*DATES, *PUZZLES, *COUNTERS))
# Columns that hold small numbers, and are nobody's.
_NO_PLAYER = _DAY_TITLES | {*WORDS, "", "unnamed0", "index", "id", "low", "high", "spread"}
_NO_PLAYER |= {"par", "best", "worst", "bestscore", "winningscore", "players", "difficulty", "hole"}
_NO_NAME = re.compile(
    r"\b(?:week|weekday|month|points|pts|diff|difference|margin|lowest|highest|winning)\b", re.I
)
_THEIR_SCORE = re.compile(r"(?<=\w)(?:['’]s)?[ _-](?:score|guesses|attempts|tries)$", re.IGNORECASE)


def read(file: TextFile) -> Items | None:
    for days in sheets_like(file):
        if _is_header(days) and len(players := _players(days)) >= _fewest_players(days):
            return _results(days, players)
    return None


def _fewest_players(days: DayColumns) -> int:
    """Under a title that says nothing of days, one column of small numbers could be anything."""
    keys = [days.table.keys[column] for column in (days.puzzle, days.date) if column is not None]
    return 1 if any(not key or key in _DAY_TITLES or LIKE_A_DAY.search(key) for key in keys) else 2


def _is_header(days: DayColumns) -> bool:
    """False for a title that has the true header below it."""
    above = list(takewhile(lambda cells: not days.is_day(cells), days.table.sample))
    titles = (key_of(cell) for cells in above for cell in cells)
    return len(above) < len(days.table.sample) and _DAY_TITLES.isdisjoint(titles)


def _players(days: DayColumns) -> list[int]:
    """The titled columns that hold scores. One that is empty so far may get some further down."""
    table = days.table
    extremes = {"min", "max"} if {"min", "max"} <= set(table.keys) else set()  # or else, people
    players, anyone_played = [], False
    for column, title in enumerate(table.titles):
        key = table.keys[column] or title  # a name may be an emoji
        words = title.replace("_", " ")
        if key in _NO_PLAYER or key in extremes or SUMMARY.search(words) or _NO_NAME.search(words):
            continue
        cells = [row[column] for row in days.sample if not is_day_off(row[column])]
        if 2 * sum(map(bool, map(score_in, cells))) >= len(cells) and (cells or _is_name(key)):
            players.append(column)
            anyone_played |= bool(cells)
    named = [column for column in players if table.keys[column] not in SCORES]
    if len(named) > 1:
        players = named  # so a column called Score is the winner's
    return players if anyone_played else []


def _is_name(key: str) -> bool:
    return key not in ("notes", "note", "comments", "comment", "winner")


def _results(days: DayColumns, players: list[int]) -> Items:
    table = days.table
    _refuse_a_long_sheet(days)
    names = _names(table, players)
    for found in days.read({f"“{name}”": column for name, column in names.items()}, {}):
        if not isinstance(found, tuple):
            yield found
            continue
        puzzle, row = found
        for name in names:
            if not is_day_off(row[column := f"“{name}”"]):
                guesses = guesses_in(row, column)
                yield ExportRow(puzzle, None, name, guesses, False, False, Source.FILE)
    used = {*players, days.puzzle, days.date, days.word}
    unused = {
        title: None for place, title in enumerate(table.titles) if title and place not in used
    }
    yield from passed_over("columns that are no player's scores", unused)
    yield from passed_over("scores with no name above them", _unnamed(days))


def _refuse_a_long_sheet(days: DayColumns) -> None:
    """Or else the title of its scores would be taken for a player."""
    names = days.names_column()
    dates = [[row[c] for c in (days.puzzle, days.date) if c is not None] for row in days.sample]
    if names is not None and any(day == following for day, following in pairwise(sorted(dates))):
        raise FileError(
            f"{days.table.file.name} has its players under {excerpt(days.table.titles[names])}, "
            "but no column called guesses. Give that title to the one that holds 1 to 6 or X."
        )


def _unnamed(days: DayColumns) -> dict[str, None]:
    """The untitled columns that hold scores. One before the days only counts the rows."""
    titles, first = days.table.titles, max(days.puzzle or 0, days.date or 0) + 1
    return {
        f"column {column + 1}": None
        for cells in days.sample
        for column, cell in enumerate(cells[first:], start=first)
        if score_in(cell) and (column >= len(titles) or not titles[column])
    }


def _names(table: Table, players: list[int]) -> dict[str, int]:
    if any(table.keys[column] in SCORES for column in players):
        raise FileError(
            f"{table.file.name} is a score sheet that does not say whose each score is. "
            "Give it a column called player, or put each player's name above their scores."
        )
    names = [_THEIR_SCORE.sub("", clean_name(unguarded(table.titles[c]))) for c in players]
    [(name, count)] = Counter(name.casefold() for name in names).most_common(1)
    if count > 1:
        raise FileError(
            f"{table.file.name} has {count} columns of scores for {excerpt(name)}. "
            "Rename or remove one."
        )
    return dict(zip(names, players, strict=True))
