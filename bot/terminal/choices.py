"""What --pool and --strategy name: something bundled, or a file of the user's own."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from numpy.random import Generator

from bot.core.errors import FileError
from bot.reading.files.word_lists import read_word_list
from bot.terminal.console import note
from solver.errors import UnknownPoolError
from solver.feedback import excerpt
from solver.pool import POOLS, Pool, load_pool
from solver.position import Position
from solver.strategies import find_strategy
from solver.strategies.own import Own, describe

DOUBTFUL_HEADINGS = ("words", "guess")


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
