"""What each command loads, and that it cleans up on its way out."""

import os
import subprocess
import sys

import numba
import pytest

from solver import best_guess

HEAVY = {
    *("aiohttp", "babel", "chardet", "discord", "numba", "numpy", "openpyxl", "PIL"),
    *("pydantic_settings", "scipy.linalg", "scipy.special", "sqlite3", "uharfbuzz"),
}
LIST_MODULES_AT_EXIT = """
import atexit, sys, bot.cli
atexit.register(lambda: print(*sys.modules))
bot.cli.main()
"""


def wordpar(command, folder):
    """The modules that were loaded, with `folder` for the database and temporary files."""
    settings = {
        "WORDPAR_ANSWER_URL": "off",
        "WORDPAR_DB": str(folder / "wordpar.db"),
        "TMPDIR": str(folder),
    }
    arguments = [sys.executable, "-c", LIST_MODULES_AT_EXIT, *command]
    printed = subprocess.check_output(arguments, env=os.environ | settings, text=True)
    return set(printed.splitlines()[-1].split())


@pytest.mark.parametrize(
    ("command", "needed"),
    [
        ("--version", set()),
        ("hint", {"numpy"}),
        ("hint crane BYBBG", {"numpy", "numba", "scipy.linalg"}),
        ("league --sample", {"numpy", "numba", "scipy.linalg", "sqlite3"}),
    ],
)
def test_a_command_loads_only_what_it_needs_and_leaves_no_file(command, needed, tmp_path):
    assert wordpar(command.split(), tmp_path) & HEAVY == needed
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_a_strategy_leaves_open_keeps_what_it_wrote(tmp_path):
    log, strategy = tmp_path / "log.txt", tmp_path / "mine.py"
    strategy.write_text(
        f"log = open({str(log)!r}, 'w')\n"
        "def choose(words, rows):\n"
        "    log.write(f'{len(words)} left')\n"
        "    return words[0]\n"
    )
    wordpar(["hint", "crane", "BYBBG", "--strategy", str(strategy)], tmp_path)
    assert log.read_text() == "47 left"


def test_other_peoples_functions_are_compiled_with_their_own_settings():
    best_guess([("crane", "BYBBG")])
    seen = []

    def twice(number):
        return 2 * number

    @numba.extending.overload(twice)
    def compile_twice(number):
        seen.append((numba.config.OPT, numba.config.LOOP_VECTORIZE))
        return twice

    assert numba.njit(lambda number: twice(number))(4) == 8
    assert set(seen) == {(3, 1)}
