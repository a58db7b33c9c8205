"""`wordpar hint`: the next guess, and why."""

import re
from pathlib import Path

from bot.core.errors import WordparError
from bot.reading.shares.typed import parse_rows
from bot.terminal.advisor import Advisor, show_hint
from bot.terminal.candidates import count_candidates, list_candidates
from bot.terminal.choices import read_strategy
from bot.terminal.console import note, print_json, show
from bot.terminal.history import past_for
from bot.terminal.tiles import grid
from solver.clues import History
from solver.feedback import excerpt
from solver.hints import DEFAULT_STRATEGY
from solver.pool import Pool
from solver.position import Position

FEW = 24  # candidates, which are listed without being asked for
LIKELIEST = 8  # of more, when their chances are known


def run(
    *,
    rows: list[str],
    picture: Path | None,
    strategy: str | None,
    answers: Path | None,
    pool: Pool,
    hard: bool,
    exhaustive: bool,
    as_json: bool,
) -> None:
    _refuse_options(rows)
    if picture and rows:
        raise WordparError("Give the game either as rows or as a picture, not as both.")
    history = _read_picture(picture) if picture else parse_rows(" ".join(rows))
    position = Position.of(pool, history, hard=hard)
    chosen = read_strategy(DEFAULT_STRATEGY if strategy is None else strategy)
    advise(position, Advisor(chosen, past_for(chosen, answers), exhaustive), as_json=as_json)
    if answers and strategy is None:
        note("This hint takes no account of past answers. For one that does: --strategy forecast")


def advise(position: Position, advisor: Advisor | None = None, *, as_json: bool) -> None:
    """Print the game, its candidates and a hint."""
    advisor = advisor or Advisor()
    hint = advisor.hint(position)
    if as_json:
        print_json(hint)
        return
    if position.moves:
        show(grid(position.history))
    if hint.candidates <= FEW:
        show(list_candidates(position, FEW, advisor.past))
    elif advisor.past and position.moves:
        show(list_candidates(position, LIKELIEST, advisor.past))
    else:
        show(f"{count_candidates(position)}.")
    show()
    show_hint(hint)


def _read_picture(path: Path) -> History:
    from bot.terminal.pictures import read_picture_file  # slow to import

    return read_picture_file(path).rows


def _refuse_options(rows: list[str]) -> None:
    """Unknown options arrive among the rows, since colors may begin with dashes too."""
    for text in rows:
        if re.match(r"--?[a-z]", text) and not re.fullmatch(r"[-._\dgybx]+", text.lower()):
            raise WordparError(
                f"{excerpt(text)} is neither five colors nor an option. See: wordpar hint --help"
            )
