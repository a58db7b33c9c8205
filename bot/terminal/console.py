"""What terminal commands share: consoles, tables, JSON, progress and output files."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from rich.console import Console, RenderableType
from rich.table import Table

from bot.core.errors import FileError
from bot.core.names import printable

UNWRAPPED = 10_000  # a width that no line reaches


class _Console(Console):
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
    print("\n".join(printable(line) for line in message.split("\n")), file=sys.stderr)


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
