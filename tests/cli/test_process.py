"""The command as a process: its start-up, its streams and its signals."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager
from importlib.metadata import version

import pytest

from tests.cli.running import printed, wordpar

COMMANDS = """
bot league hint compare review assist play bench tree openers papers answers backup restore doctor
"""
WORDPAR = [sys.executable, "-m", "bot"]
HINT = [*WORDPAR, "hint", "crane", "gggbg", "--strategy", "entropy"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")


def run(command, **options):
    return subprocess.run(command, capture_output=True, timeout=120, check=False, **options)


@contextmanager
def on_terminal(*args):
    """A running command, its keyboard, and a function that reads its screen up to a text."""
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [*WORDPAR, *args],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        # A test run in the background ignores SIGINT, and its children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def read_until(text):
        shown = b""
        while text not in shown:
            assert select.select([ours], [], [], 120)[0], shown
            shown += os.read(ours, 4096)
        return shown

    try:
        yield process, ours, read_until
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


@pytest.mark.parametrize("command", COMMANDS.split())
def test_every_command_is_listed_and_has_help(command):
    assert f"\n  {command} " in printed("--help")
    assert printed(command, "--help").startswith("Usage: ")


def test_the_version_is_the_installed_one():
    assert printed("--version") == f"wordpar {version('wordpar')}\n"


def test_a_usage_mistake_exits_2_on_standard_error():
    result = wordpar("compare")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "WORD" in result.stderr


def test_help_loads_no_heavy_library():
    imports = run([sys.executable, "-X", "importtime", "-m", "bot", "--help"]).stderr
    names = {line.split("|")[-1].strip() for line in imports.decode().splitlines()}
    assert "typer" in names
    assert not names & {"numpy", "numba", "discord", "PIL", "solver"}


def test_a_bug_shows_a_traceback_without_locals():
    script = (
        "import sys, bot.cli, bot.cli.compare\n"
        "def fail(word, *_, **__): raise KeyError(1)\n"
        "bot.cli.compare.find_comparison = fail\n"
        "bot.cli.main()"
    )
    result = run([sys.executable, "-c", script, "compare", "a-secret"])
    assert (result.returncode, b"KeyError" in result.stderr) == (1, True)
    assert b"a-secret" not in result.stderr


def test_an_ascii_terminal_takes_any_input_without_a_traceback():
    typed = "cränë 🟩🟩🟩⬛🟩\n".encode() + b"\xff\ncrane gggbg\n"
    result = run([*WORDPAR, "assist"], input=typed, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0
    assert result.stderr.count(b"is not a Wordle word") == 2
    assert b"1 CRANE GGGBG" in result.stdout


@posix
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_ends_it_without_a_traceback(options):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*HINT, *options], stdout=writer, stderr=subprocess.PIPE, timeout=120)
    os.close(writer)
    assert (result.returncode, b"Error" in result.stderr) == (1, False)


def test_compiling_is_announced_once_and_only_on_standard_error(tmp_path):
    empty_cache = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    result = run([*WORDPAR, "assist"], input=b"crane gggbg\n", env=empty_cache)
    assert result.stderr.decode().splitlines() == ["Compiling the solver. Later runs start faster."]
    assert b"Compiling" not in result.stdout


@posix
def test_ctrl_c_at_the_prompt_shows_the_word_and_leaves():
    with on_terminal("play") as (process, keyboard, read_until):
        read_until(b"Guess 1> ")
        process.send_signal(signal.SIGINT)
        # Python misses a signal between showing the prompt and waiting, until the next line.
        os.write(keyboard, b"\n")
        assert b"Traceback" not in read_until(b"The word was")
        assert process.wait(30) == 130


@posix
def test_ctrl_c_stops_a_long_search_and_leaves_the_cursor_showing():
    with on_terminal("bench", "--strategy", "optimal", "--exhaustive") as (process, _, read_until):
        shown = read_until(b"optimal")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT
        assert b"\x1b[?25l" not in shown
