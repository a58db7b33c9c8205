"""Running `wordpar` inside the test's own process."""

import json

from typer.testing import CliRunner

from bot.cli import app

PLAIN = {"FORCE_COLOR": None, "TTY_COMPATIBLE": None, "NO_COLOR": None}


def wordpar(*args, typed=()):
    """The result of a command, given the lines of its input."""
    lines = "".join(f"{line}\n" for line in typed)
    return CliRunner().invoke(app, args, input=lines, env=PLAIN, catch_exceptions=False)


def printed(*args, typed=()):
    result = wordpar(*args, typed=typed)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def printed_json(*args):
    return json.loads(printed(*args, "--json"))


def complaints(result):
    """The lines on standard error, but for the notice that an empty kernel cache brings."""
    return [line for line in result.stderr.splitlines() if not line.startswith("Compiling")]


def refusal(*args):
    """The one line with which a command refuses its input."""
    result = wordpar(*args)
    assert (result.exit_code, result.stdout) == (2, "")
    [message] = complaints(result)
    return message
