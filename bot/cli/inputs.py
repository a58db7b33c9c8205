"""Reading what the options name: a pool, a strategy, past answers or a screenshot."""

import atexit
import gc
import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from numpy.random import Generator

from bot.cli.console import note
from bot.core.errors import FileError
from bot.reading.files.word_lists import read_word_list
from solver.errors import UnknownPoolError
from solver.feedback import excerpt
from solver.pool import POOLS, Pool, load_pool
from solver.position import Position
from solver.strategies import FORECAST, find_strategy
from solver.strategies.own import Own, describe

if TYPE_CHECKING:
    from bot.reading.pictures import Screenshot

DOUBTFUL_HEADINGS = ("words", "guess")
FETCH = "`wordpar answers --fetch` stores them, and --answers takes a file of them."


def read_pool(pool: str, guesses: Path | None = None) -> Pool:
    """A bundled pool, or a file of answers. `guesses` takes the place of its other words."""
    if pool.lower() in POOLS:
        bundled = load_pool(pool.lower())
        if not guesses:
            return bundled
        answers = [bundled.words[word] for word in bundled.answers]
    elif Path(pool).exists():
        answers = _read_words(Path(pool))
    else:
        raise UnknownPoolError(
            f"There is no pool or file {excerpt(pool)}. Use {' or '.join(POOLS)}, "
            "or the path of a file with one word a line."
        )
    return Pool.of(Path(pool).name, answers, _read_words(guesses) if guesses else ())


def read_strategy(strategy: str) -> str | Own:
    """A key as the registry spells it, or the `choose` function of a Python file."""
    if not strategy.lower().endswith(".py"):
        return find_strategy(strategy).about.key
    path = Path(strategy)
    if not path.is_file():
        raise FileError(f"There is no file {path}. Check the path of your strategy.")
    if not callable(choose := getattr(_run(path), "choose", None)):
        raise FileError(f"{path} is no strategy. It needs a function: def choose(words, rows)")
    own = Own.of(choose, path.stem)

    def ask(position: Position, rng: Generator) -> object:
        with redirect_stdout(sys.stderr):  # what it prints stays out of the results
            return own.ask(position, rng)

    return replace(own, ask=ask)


def _run(path: Path) -> ModuleType:
    """A file as a module. Its name is not the bare stem, or random.py would hide `random`."""
    module = ModuleType(f"wordpar_strategy_{path.stem}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    atexit.unregister(gc.freeze)  # only the last collection closes a file that it leaves open
    sys.path.append(str(path.resolve().parent))  # so that it can import the files beside it
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise FileError(f"{path} does not run. {describe(error, str(path))}") from error
    return module


def _read_words(path: Path) -> list[str]:
    words = read_word_list(path)
    if words[0] in DOUBTFUL_HEADINGS:
        note(f"{path} begins with the word {words[0].upper()}. Remove it if it is a heading.")
    return words


def past_for(strategy: object, answers: Path | None) -> Mapping[int, str] | None:
    """The past answers of a file that was named; else the stored ones, for `forecast`."""
    if not answers and strategy != FORECAST:
        return None
    from bot.cli.answers import past_answers  # slow to import

    past = past_answers(answers)
    if not answers and not past.complete:
        note(f"{past.missing:,} of the {past.before:,} past answers are missing. {FETCH}")
    return past.words


def read_picture_file(path: Path) -> "Screenshot":
    """Read a screenshot, and say what was read on standard error, where that stays out of JSON."""
    from bot.reading.pictures import read_screenshot  # slow to import
    from bot.reading.pictures.values import MOST_BYTES

    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)  # enough to tell that it is too large
    except OSError as error:
        raise FileError(f"{path} cannot be read: {error.strerror}. Check the path.") from error
    shot = read_screenshot(data)
    rows = " ".join(f"{word} {colors}" for word, colors in shot.rows)
    note(f"Read from {path.name}: {rows.upper() or 'no guesses yet'}")
    if not shot.whole:
        note("Part of the board was out of view, so a row may be missing.")
    if shot.rows:
        answer = "" if shot.won else " --answer WORD"
        command = f"review {' '.join(shot.words)}{answer}" if shot.over else f"hint {rows}"
        note(f"If that is wrong, correct this and run it: wordpar {command}")
    return shot
