"""The loop behind the interactive commands."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol

from bot.core.errors import WordparError
from bot.terminal.console import note, show, table
from solver import SolverError

QUIT = ("quit", "q", "exit")
HELP = ("help", "?")
MOST_CANDIDATES = 240  # a screenful


@dataclass(frozen=True)
class Command:
    name: str  # never five letters, so that it cannot be a guess; its first letter works too
    does: str
    action: Callable[[], None]


class Dialogue(Protocol):
    @property
    def usage(self) -> str: ...

    @property
    def commands(self) -> tuple[Command, ...]: ...

    @property
    def prompt(self) -> str | None:
        """What to ask next, or None when there is nothing more to ask."""

    def enter(self, line: str) -> None:
        """Take a line that is not a command."""


def converse(dialogue: Dialogue) -> None:
    """Take lines until the dialogue or the input ends. A mistake gets a message and a new try."""
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has none, and edits lines by itself
            import_module("readline")
    _show_help(dialogue)
    while dialogue.prompt and (line := _ask(dialogue.prompt)) is not None:
        if line.lower() in QUIT:
            return
        try:
            _obey(dialogue, line)
        except (SolverError, WordparError) as error:
            note(str(error))


def _obey(dialogue: Dialogue, line: str) -> None:
    actions = {key: c.action for c in dialogue.commands for key in (c.name, c.name[0])}
    if line.lower() in HELP:
        _show_help(dialogue)
    elif action := actions.get(line.lower()):
        action()
    else:
        dialogue.enter(line)


def _show_help(dialogue: Dialogue) -> None:
    commands = table("", "")
    commands.show_header = False
    for command in dialogue.commands:
        commands.add_row(f"  {command.name}, {command.name[0]}", command.does)
    commands.add_row("  help, ?", "show this again")
    commands.add_row("  quit, q", "leave")
    show(dialogue.usage)
    show(commands)


def _ask(prompt: str) -> str | None:
    """The next line, or None at the end of input."""
    show()
    line = None
    try:
        with _interruptible(), suppress(EOFError):
            line = input(prompt).lstrip("\N{BOM}").strip().removeprefix("/")
    finally:
        if line is None or not sys.stdin.isatty():  # no Enter was echoed to end the prompt's line
            show()
    return line


@contextmanager
def _interruptible() -> Iterator[None]:
    """Let Python take Ctrl-C, so that the line editor can put the terminal back as it was."""
    handler = signal.getsignal(signal.SIGINT)
    if handler == signal.SIG_DFL:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
