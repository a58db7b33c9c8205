"""Score sheets. A long one has a row for each result, as the CSV of `/admin export` has.

A wide one has a row for each day, and a column for each player.
"""

import re
from collections import Counter
from itertools import pairwise, takewhile

from bot.core.errors import FileError
from bot.core.models import ExportRow, Source
from bot.reading.files.export import unguarded
from bot.reading.files.items import Items
from bot.reading.files.names import MAX_NAME, Roster, clean_name, id_in, is_discord_id
from bot.reading.files.sheet_rows import (
    SUMMARY,
    DayColumns,
    guesses_in,
    is_day_off,
    passed_over,
    score_in,
    sheets_like,
)
from bot.reading.files.tables import (
    COUNTERS,
    DATES,
    DISCORD_IDS,
    LIKE_A_DAY,
    LIKE_A_SCORE,
    NAMES,
    NO,
    PUZZLES,
    SCORES,
    WORDS,
    YES,
    Document,
    Row,
    Table,
    key_of,
    text_column,
)
from solver.feedback import TURNS, excerpt

_EXPORT = ("puzzle", "userid", "name", "guesses")
_NOBODY = ("total", "average", "avg", "mean")  # a day's row that sums up the others
_SOLVED = ("solved", "success", "successful", "issolved", "won", "win", "completed")
# An export's row from one of these has no id because nobody is linked to its name.
_BY_NAME = (Source.RECAP, Source.FILE)

_DAY_TITLES = frozenset((*DATES, *PUZZLES, *COUNTERS))
# Columns that hold small numbers, and are nobody's.
_NO_PLAYER = _DAY_TITLES | {*WORDS, "", "unnamed0", "index", "id", "low", "high", "spread"}
_NO_PLAYER |= {"par", "best", "worst", "bestscore", "winningscore", "players", "difficulty", "hole"}
_NO_NAME = re.compile(
    r"\b(?:week|weekday|month|points|pts|diff|difference|margin|lowest|highest|winning)\b", re.I
)
_THEIR_SCORE = re.compile(r"(?<=\w)(?:['’]s)?[ _-](?:score|guesses|attempts|tries)$", re.IGNORECASE)


def read_long_sheet(file: Document) -> Items | None:
    for days in sheets_like(file):
        table = days.table
        name, score = name_column(days), score_column(table)
        if name is not None and score is not None:
            return _long_results(days, name, score)
    return None


def name_column(days: DayColumns) -> int | None:
    titled = days.table.column((*NAMES, *DISCORD_IDS))
    if titled is None:
        return days.names_column()
    # Past an empty column, and with days enough before it, stand a wide sheet's standings.
    before = days.table.keys[:titled]
    return None if before[-1:] == [""] and sum(map(bool, before)) > 2 else titled


def score_column(table: Table) -> int | None:
    titled = table.columns(SCORES)
    if filled := [column for column in titled if table.mostly(column, _is_score)]:
        return filled[0]
    alike = [c for c in table.columns_like(LIKE_A_SCORE) if table.mostly(c, score_in)]
    if len(alike) == 1:  # several are a wide sheet's: "Ann's score", "Bo's score"
        return alike[0]
    # Reading it will say what is wrong with its cells, unless they are messages.
    return titled[0] if titled and text_column(table) is None else None


def _is_score(cell: str) -> bool:
    return bool(score_in(cell)) or is_day_off(cell)


def _long_results(days: DayColumns, name: int, score: int) -> Items:
    table = days.table
    is_export = tuple(table.keys[:4]) == _EXPORT or {*_EXPORT, "source"} <= set(table.keys)
    columns = _other_columns(table, score, is_export) | {"name": name}
    roster = Roster(((row["user_id"], _name(row)) for row in table.rows(columns)), table.name)
    seen: set[int] = set()
    other_games: dict[str, None] = {}
    sums: dict[str, None] = {}
    for found in days.read({"guesses": score}, columns):
        if not isinstance(found, tuple):
            yield found
            continue
        puzzle, row = found
        failed = _has_failed(row)
        is_cut_short = is_export and "guesses" not in row.cells
        if row["game"].lower() not in ("", "wordle"):
            other_games[row["game"][:30].lower()] = None
        elif not is_export and row["name"].lower() in _NOBODY:
            sums[row["name"].capitalize()] = None
        elif failed or is_cut_short or not is_day_off(row["guesses"]):
            result = _result(row, puzzle, roster, failed)
            if roster.is_rounded(row["user_id"]):
                if (key := hash((result.user_id, puzzle))) in seen:
                    raise row.error(
                        "a spreadsheet has rounded the ids, and two players with this name can no "
                        "longer be told apart. Rename one of them, or use the original export."
                    )
                seen.add(key)
            yield result
    yield from passed_over("other games", other_games)
    yield from passed_over("rows that are no player's", sums)


def _other_columns(table: Table, score: int, is_export: bool) -> dict[str, int | None]:
    """Another program's ids, and what it means by "hard", are taken only if they are like ours."""
    ids = [c for c in table.columns(DISCORD_IDS) if is_export or table.mostly(c, is_discord_id)]
    hard = table.columns(("hard", "hardmode", "ishardmode"))
    flags = [c for c in hard if is_export or table.mostly(c, lambda cell: cell.lower() in YES | NO)]
    games = [
        column
        for column in table.columns(("game", "gamename", "gametype"))
        if any(row[column].lower() == "wordle" for row in table.sample)
    ]
    return {
        "user_id": ids[0] if ids else None,
        "hard": flags[0] if flags else None,
        "game": games[0] if games else None,
        "assisted": table.column(("assisted",)),
        "source": table.column(("source",)),
        "solved": next((c for c in table.columns(_SOLVED) if _means_solved(table, c, score)), None),
        "failed": table.column(("failed", "fail")),
    }


def _means_solved(table: Table, column: int, score: int) -> bool:
    """False if "won" is about beating the others, as a game of 3 that was not won shows."""
    lost = (row for row in table.sample if row[column].lower() in NO)
    return all((score_in(row[score]) or TURNS) >= TURNS for row in lost)


def _has_failed(row: Row) -> bool:
    """Some sheets give a lost game 6 guesses, or none, and say so in a column of its own."""
    lost = row["solved"].lower() in NO or row["failed"].lower() in YES
    return lost and (score_in(row["guesses"]) or TURNS) >= TURNS


def _name(row: Row) -> str:
    return unguarded(row["name"][:MAX_NAME])


def _result(row: Row, puzzle: int, roster: Roster, failed: bool) -> ExportRow:
    cell, source = row["user_id"], unguarded(row["source"][:MAX_NAME])
    if cell and id_in(cell) is None and not roster.is_rounded(cell):
        raise row.wrong("user_id", "a Discord id, or empty")
    if not cell and not _name(row):
        raise row.wrong("name", "the player's name")
    user_id, name = roster.find(cell, _name(row))
    if not cell and source in _BY_NAME:
        user_id, name = None, _name(row)
    guesses = None if failed else guesses_in(row, "guesses")
    return ExportRow(puzzle, user_id, name, guesses, row.flag("hard"), row.flag("assisted"), source)


def read_wide_sheet(file: Document) -> Items | None:
    for days in sheets_like(file):
        if _is_header(days) and len(players := _players(days)) >= _fewest_players(days):
            return _wide_results(days, players)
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


def _wide_results(days: DayColumns, players: list[int]) -> Items:
    table = days.table
    _refuse_a_long_sheet(days)
    names = _player_names(table, players)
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
            f"{days.table.name} has its players under {excerpt(days.table.titles[names])}, "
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


def _player_names(table: Table, players: list[int]) -> dict[str, int]:
    if any(table.keys[column] in SCORES for column in players):
        raise FileError(
            f"{table.name} is a score sheet that does not say whose each score is. "
            "Give it a column called player, or put each player's name above their scores."
        )
    names = [_THEIR_SCORE.sub("", clean_name(unguarded(table.titles[c]))) for c in players]
    [(name, count)] = Counter(name.casefold() for name in names).most_common(1)
    if count > 1:
        raise FileError(
            f"{table.name} has {count} columns of scores for {excerpt(name)}. Rename or remove one."
        )
    return dict(zip(names, players, strict=True))
