"""What commands print with: text, tables, colored tiles, JSON, progress and files."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from textwrap import fill
from typing import Any

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from bot.core.errors import FileError
from bot.core.names import printable
from solver.clues import History
from solver.practice import letters_used

UNWRAPPED = 10_000  # a width that no line reaches
# The terminal's own colors: on one with only 16, the game's exact green would come out gray.
STYLES = {"G": "black on green", "Y": "black on bright_yellow", "B": "bright_white on bright_black"}
KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
KEY_GROUPS = {"G": "Green", "Y": "Yellow", "B": "Gray", None: "Unused"}


class _Console(Console):
    """A console that leaves the cursor showing."""

    def show_cursor(self, show: bool = True) -> bool:
        """Never hide the cursor: Ctrl-C may end the process with no chance to bring it back."""
        return False


def console(*, stderr: bool = False) -> Console:
    """A console on which people's text stays text, and which is plain and unwrapped in a pipe."""
    stream = sys.stderr if stderr else sys.stdout
    return _Console(
        stderr=stderr,
        width=None if stream.isatty() else UNWRAPPED,
        markup=False,
        emoji=False,
        highlight=False,
    )


def show(*parts: RenderableType, style: str | None = None) -> None:
    """Print text or a table to standard output. With no parts, print an empty line."""
    screen = console()
    if screen.is_terminal:
        screen.print(*parts, style=style)
        return
    with screen.capture() as capture:
        screen.print(*parts, style=style)
    # Tables pad their last column, and the padding would end up in the piped text.
    print("\n".join(line.rstrip() for line in capture.get().split("\n")), end="", flush=True)


def note(message: str) -> None:
    """Print a message to standard error, where it stays out of piped results."""
    lines = [printable(line) for line in message.split("\n")]
    if sys.stderr.isatty():  # which would break a long line inside a word
        width = console(stderr=True).width
        lines = [
            fill(line, width, break_long_words=False, break_on_hyphens=False) for line in lines
        ]
    print("\n".join(lines), file=sys.stderr)


def table(*headers: str, right: tuple[str, ...] = ()) -> Table:
    """An empty table with no borders. The columns named in `right` hold numbers."""
    made = Table(box=None, pad_edge=False, header_style="bold")
    for header in headers:
        made.add_column(header, justify="right" if header in right else "left", overflow="fold")
    return made


def print_json(value: object) -> None:
    """Print dataclasses, dicts and numpy values as JSON, in ASCII so that any encoding keeps it."""
    print(json.dumps(value, indent=2, default=_plain, allow_nan=False), flush=True)


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else asdict(value)


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """A bar on standard error, if that is a terminal. Yields `advance(steps=1)`."""
    if not sys.stderr.isatty():
        yield lambda steps=1: None
        return
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    errors = console(stderr=True)
    with Progress(*columns, console=errors, transient=True, redirect_stdout=False) as bar:
        yield partial(bar.advance, bar.add_task(label, total=total))


def write_file(path: Path, content: bytes) -> None:
    """Write a file that someone asked for, or say why it cannot be written."""
    try:
        path.write_bytes(content)
    except OSError as error:
        raise FileError(
            f"Cannot write {path}: {error.strerror}. Name a file in a folder that you can write to."
        ) from error


def tiles(word: str, colors: str, *, wide: bool = False) -> Text:
    """A guess with each letter on its color. Without color, it is just the word."""
    pad = " " if wide and _has_color() else ""
    pairs = zip(word.upper(), colors, strict=True)
    return Text.assemble(*((pad + letter + pad, STYLES[color]) for letter, color in pairs))


def row(word: str, colors: str, *, wide: bool = False) -> Text:
    """Tiles with their colors spelled out too, for pipes and for people who confuse them."""
    return Text.assemble(tiles(word, colors, wide=wide), " ", (colors, "dim"))


def grid(history: History) -> Text:
    """The rows so far, numbered."""
    lines = (Text(f"{turn} ") + row(*played, wide=True) for turn, played in enumerate(history, 1))
    return Text("\n").join(lines)


def keyboard(history: History) -> Text:
    """Each letter's best color so far: as a keyboard, or without color as lists."""
    used = letters_used(history)
    if not _has_color():
        return Text(_letter_lists(used))
    keys = Text()
    for indent, letters in enumerate(KEY_ROWS):
        keys.append("\n" + " " * 2 * indent)
        for letter in letters:
            keys.append(f" {letter.upper()} ", STYLES[used[letter]] if letter in used else None)
    return keys


def _letter_lists(used: dict[str, str]) -> str:
    alphabet = sorted("".join(KEY_ROWS))
    groups = {
        name: "".join(letter for letter in alphabet if used.get(letter) == color)
        for color, name in KEY_GROUPS.items()
    }
    return "  ".join(f"{name}: {letters.upper()}" for name, letters in groups.items() if letters)


def _has_color() -> bool:
    screen = console()
    return screen.color_system is not None and not screen.no_color
