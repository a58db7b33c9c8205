"""The database as a file: its folder, its lock and its copies."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.core.errors import StoreError
from bot.core.sql import BUSY_SECONDS, explained

APPLICATION_ID = int.from_bytes(b"WPAR")
SIDE_FILES = ("-wal", "-shm", "-journal")  # the endings of what SQLite keeps beside a database
DRAFT_LOCK = "wordpar-draft.lock"  # in a draft's folder, held while it is being worked on


def make_folder(path: Path) -> None:
    with file_errors(path):
        if path.is_dir():
            raise StoreError(f"{path} is a folder. Name a file, such as {path / 'wordpar.db'}.")
        path.parent.mkdir(parents=True, exist_ok=True)


def make_private(path: Path) -> None:
    """Create the file for its owner alone. SQLite gives its log the same permissions."""
    with file_errors(path):
        if not path.exists():
            path.touch(0o600)


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Hold the lock that a bot holds. The system lets go of it if the process is killed."""
    with ExitStack() as stack:
        with file_errors(path):
            try:
                stack.enter_context(FileLock(_lock_of(path), timeout=0))
            except Timeout:
                raise StoreError(
                    f"The database {path} is in use by another Wordpar process. "
                    "Stop that one first, or set WORDPAR_DB to another file."
                ) from None
        yield


def is_in_use(path: Path) -> bool:
    """Whether a bot has this database open."""
    return is_held(_lock_of(path))


def is_held(lock: Path) -> bool:
    if not lock.exists():
        return False
    try:
        with FileLock(lock, timeout=0):
            return False
    except Timeout:
        return True


def _lock_of(path: Path) -> Path:
    return Path(f"{path.resolve()}.lock")


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """A place to prepare a file, on the disk where it is to go. What is left there is deleted."""
    with (
        file_errors(target),
        tempfile.TemporaryDirectory(dir=target.parent) as folder,
        FileLock(Path(folder, DRAFT_LOCK)),
    ):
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


def set_aside(path: Path, aside: Path) -> Path | None:
    """Rename a database and its log, which must never be left beside a different file."""
    with file_errors(path):
        for ending in ("", *SIDE_FILES):
            if (part := Path(f"{path}{ending}")).exists():
                part.touch()  # its 30 days begin now
                part.rename(f"{aside}{ending}")
    return aside if aside.exists() else None


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    """Turn the system's failures into StoreError."""
    try:
        yield
    except OSError as error:
        raise StoreError(
            f"{path} cannot be written: {error.strerror}. Check its folder and permissions."
        ) from error
