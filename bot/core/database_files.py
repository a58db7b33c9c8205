"""The database as a file: its folder, its lock and its copies."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.core.errors import StoreError
from bot.core.sql import BUSY_SECONDS, explained


def make_folder(path: Path) -> None:
    with _file_errors(path):
        if path.is_dir():
            raise StoreError(f"{path} is a folder. Name a file, such as {path / 'wordpar.db'}.")
        path.parent.mkdir(parents=True, exist_ok=True)


def make_private(path: Path) -> None:
    """Create the file for its owner alone. SQLite gives its log the same permissions."""
    with _file_errors(path):
        if not path.exists():
            path.touch(0o600)


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Hold the lock that a bot holds. The system lets go of it if the process is killed."""
    with ExitStack() as stack:
        with _file_errors(path):
            try:
                stack.enter_context(FileLock(f"{path.resolve()}.lock", timeout=0))
            except Timeout:
                raise StoreError(
                    f"The database {path} is in use by another Wordpar process. "
                    "Stop that one first, or set WORDPAR_DB to another file."
                ) from None
        yield


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """A place to prepare a file, on the disk where it is to go. What is left there is deleted."""
    with _file_errors(target), tempfile.TemporaryDirectory(dir=target.parent) as folder:
        yield Path(folder, target.name)


def copy_database(source: Path, target: Path) -> None:
    """A whole copy in one file, even of a database in use. `target` is replaced in one step."""
    with draft_beside(target) as draft:
        draft.touch(0o600)
        with (
            explained(source),
            closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as original,
            closing(sqlite3.connect(draft)) as copy,
        ):
            original.backup(copy)  # copying the file would miss what is still in the log
            copy.execute("PRAGMA journal_mode = DELETE")
        draft.replace(target)


def set_aside(path: Path, label: str) -> Path | None:
    """Rename a database and its log, which must never be left beside a different file."""
    aside = path.with_name(f"{path.name}.{label}")
    with _file_errors(path):
        for ending in ("", "-wal", "-shm"):
            if (part := Path(f"{path}{ending}")).exists():
                part.rename(f"{aside}{ending}")
    return aside if aside.exists() else None


@contextmanager
def _file_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(
            f"{path} cannot be written: {error.strerror}. Check its folder and permissions."
        ) from error
