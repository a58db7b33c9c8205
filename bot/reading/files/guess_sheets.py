"""A score sheet with a row for each guess, so that one game takes several rows."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bot.core.errors import FileError
from bot.core.models import ExportRow, Source
from bot.reading.files.answers import word_in
from bot.reading.files.dates import without_time
from bot.reading.files.items import Items
from bot.reading.files.names import Roster
from bot.reading.files.score_sheets import name_column, score_column
from bot.reading.files.sheet_rows import DayColumns, passed_over, sheets_like
from bot.reading.files.tables import DISCORD_IDS, WORDS, Document, whole_number
from solver.feedback import TURNS

_LIKE_A_GUESS = re.compile("guess|word|attempt|try|entry|played|input")
_LIKE_A_TURN = re.compile("guess|attempt|try|turn|row|step")

SampledGame = list[list[str]]  # the rows of one player on one day


@dataclass
class _Game:
    """What the rows so far say of one player's game."""

    guesses: set[tuple[int | None, str]] = field(default_factory=set)  # each with its turn, if any
    solved: bool = False
    winning_turn: int | None = None  # if the sheet numbers the turns


def read_guess_sheet(file: Document) -> Items | None:
    """Only the answer shows how a game ended, so a sheet without it is refused."""
    for days in sheets_like(file):
        if (name := name_column(days)) is None:
            continue
        table, games = days.table, _sampled_games(days, name)
        guess = _column_that(_has_other_words, table.columns_like(_LIKE_A_GUESS), games)
        answer = _column_that(_has_one_word, table.columns(WORDS), games)
        if guess is not None and answer is not None:
            turn = _column_that(_counts_turns, table.columns_like(_LIKE_A_TURN), games)
            return _results(replace(days, word=answer), name, guess, turn)
        score = score_column(table)
        if score is None or score == guess:
            lacks_scores = guess is not None
        else:
            is_no_score = _counts_turns if guess is None else _differ
            lacks_scores = _column_that(is_no_score, [score], games) is not None
        if lacks_scores:
            raise FileError(
                f"{table.name} has a row for each guess, but does not say how each game ended. "
                "Give it the columns guess and answer, with the words, or keep one row for each "
                "game, with its number of guesses."
            )
    return None


def _sampled_games(days: DayColumns, name: int) -> list[SampledGame]:
    """The games in the sheet's first rows, if most of those rows belong to a game of several."""
    games = defaultdict(list)
    who = [name, *days.table.columns(DISCORD_IDS)]
    for row in days.sample:
        day = row[days.puzzle] if days.puzzle is not None else without_time(row[days.date or 0])
        games[day, *(row[column].casefold() for column in who)].append(row)
    several = [rows for rows in games.values() if len(rows) > 1]
    return several if 2 * sum(map(len, several)) > len(days.sample) else []


def _column_that(
    test: Callable[[set[str]], bool], columns: list[int], games: list[SampledGame]
) -> int | None:
    """The first column whose cells pass a test in most games."""
    for column in columns:
        if 2 * sum(test({row[column] for row in rows}) for rows in games) > len(games):
            return column
    return None


def _has_other_words(cells: set[str]) -> bool:
    return len(set(map(word_in, cells)) - {None}) > 1


def _has_one_word(cells: set[str]) -> bool:
    return len(set(map(word_in, cells)) - {None}) == 1


def _differ(cells: set[str]) -> bool:
    return len(cells - {""}) > 1


def _counts_turns(cells: set[str]) -> bool:
    numbers = set(map(_turn_in, cells))
    return len(numbers) > 1 and numbers == set(range(1, len(numbers) + 1))


def _turn_in(cell: str) -> int | None:
    """2 from "2" or "2/6"."""
    return whole_number(cell.removesuffix(f"/{TURNS}"))


def _results(days: DayColumns, name: int, guess: int, turn: int | None) -> Items:
    table = days.table
    roster = Roster((("", row["name"]) for row in table.rows({"name": name})), table.name)
    games: dict[tuple[int, str], _Game] = defaultdict(_Game)
    answers: dict[int, str] = {}
    for found in days.read({}, {"name": name, "guess": guess, "turn": turn}):
        if not isinstance(found, tuple):
            yield found
            continue
        puzzle, row = found
        if not row["guess"]:
            continue  # a turn that was not needed
        if not row["name"]:
            raise row.wrong("name", "the player's name")
        if (word := word_in(row["guess"])) is None:
            raise row.wrong("guess", "five letters from A to Z")
        if not (answer := word_in(row["word"]) or answers.get(puzzle)):
            raise row.wrong("word", "that day's answer")
        answers[puzzle] = answer
        number = _turn_in(row["turn"])
        game = games[puzzle, roster.find("", row["name"])[1]]
        game.guesses.add((number, word))
        if len(game.guesses) > TURNS or (number or 0) > TURNS:
            raise row.error(f"this game has more than {TURNS} guesses. Remove the extra rows.")
        if word == answer and not game.solved:  # a replay does not replace the first game
            game.solved, game.winning_turn = True, number

    unfinished: dict[str, None] = {}
    for (puzzle, player), game in games.items():
        if game.solved or len(game.guesses) == TURNS:
            guesses = (game.winning_turn or len(game.guesses)) if game.solved else None
            yield ExportRow(puzzle, None, player, guesses, False, False, Source.FILE)
        else:
            unfinished[f"Wordle {puzzle:,}"] = None
    yield from passed_over("games that were not finished", unfinished)
