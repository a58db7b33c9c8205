"""A score sheet with a row for each result, such as the CSV of `/admin export`."""

from bot.core.models import ExportRow, Source
from bot.reading.columns import DISCORD_IDS, LIKE_A_SCORE, NAMES, SCORES, text_column
from bot.reading.export import unguarded
from bot.reading.items import Items
from bot.reading.names import MAX_NAME, Roster, id_in, is_discord_id
from bot.reading.scores import guesses_in, is_day_off, score_in
from bot.reading.sheets import DayColumns, passed_over, sheets_like
from bot.reading.tables import NO, YES, Row, Table
from bot.reading.text import TextFile
from solver.feedback import TURNS

_EXPORT = ("puzzle", "userid", "name", "guesses")
_NOBODY = ("total", "average", "avg", "mean")  # a day's row that sums up the others
_SOLVED = ("solved", "success", "successful", "issolved", "won", "win", "completed")
# An export's row from one of these has no id because nobody is linked to its name.
_BY_NAME = (Source.RECAP, Source.FILE)


def read(file: TextFile) -> Items | None:
    for days in sheets_like(file):
        table = days.table
        name, score = _name_column(days), _score_column(table)
        if name is not None and score is not None:
            return _results(days, name, score)
    return None


def _name_column(days: DayColumns) -> int | None:
    titled = days.table.column((*NAMES, *DISCORD_IDS))
    if titled is None:
        return days.names_column()
    # Past an empty column, and with days enough before it, stand a wide sheet's standings.
    before = days.table.keys[:titled]
    return None if before[-1:] == [""] and sum(map(bool, before)) > 2 else titled


def _score_column(table: Table) -> int | None:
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


def _results(days: DayColumns, name: int, score: int) -> Items:
    table = days.table
    is_export = tuple(table.keys[:4]) == _EXPORT or {*_EXPORT, "source"} <= set(table.keys)
    columns = _other_columns(table, score, is_export) | {"name": name}
    roster = Roster(((row["user_id"], _name(row)) for row in table.rows(columns)), table.file.name)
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
