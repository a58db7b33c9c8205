"""Finding the copies that Wordpar has left beside its database, and nothing else that is there.

An upgrade leaves `NAME.format-N`, and a restore `NAME.replaced-TIME`. A killed upgrade, backup or
restore leaves its draft, in a temporary folder.
"""

import mmap
import os
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.core.database_files import APPLICATION_ID, DRAFT_LOCK, SIDE_FILES, is_held, is_in_use

STAMP = "%Y%m%d-%H%M%S"  # in UTC
_LABEL = r"\.(?:format-\d+|replaced-\d{8}-\d{6})"
_SIDE = f"(?:{'|'.join(SIDE_FILES)})"
_TEMPORARY = re.compile(r"tmp[a-z0-9_]{8}")  # as `tempfile` names a folder


def is_copy_name(database: Path, name: str) -> bool:
    return bool(re.fullmatch(re.escape(database.name) + _LABEL, name))


def copies_of(database: Path) -> list[Path]:
    """The copies to go back to, but not one on which a bot is running."""
    named = (path for path in database.parent.iterdir() if is_copy_name(database, path.name))
    return sorted(path for path in named if _is_ours(path) and not is_in_use(path))


def made_at(copy: Path) -> datetime:
    """Moving a folder can renew its files' times, so an earlier time in the name comes first."""
    times = [datetime.fromtimestamp(copy.stat().st_mtime, UTC)]
    with suppress(ValueError):
        times.append(datetime.strptime(copy.suffix, f".replaced-{STAMP}").replace(tzinfo=UTC))
    return min(times)


def delete(copy: Path) -> None:
    for ending in ("", *SIDE_FILES):
        Path(f"{copy}{ending}").unlink(missing_ok=True)


def delete_leftovers(database: Path) -> None:
    """Delete the drafts that nothing is working on, and the logs of copies that have gone."""
    name = re.escape(database.name)
    for path in database.parent.iterdir():
        if log := re.fullmatch(f"({name}{_LABEL}){_SIDE}", path.name):
            if not path.with_name(log[1]).exists():
                path.unlink(missing_ok=True)
        elif re.fullmatch(rf"{name}\.draft-{_TEMPORARY.pattern}", path.name):
            _follow_pointer(database, path)
        else:
            _delete_if_abandoned(database, path)


def point_to(draft: Path, database: Path) -> Path:
    """Leave word beside the database of a draft, so that it is found wherever it is."""
    pointer = database.with_name(f"{database.name}.draft-{draft.parent.name}")
    with suppress(OSError):  # a database on a read-only disk has no bot to look for it
        pointer.write_bytes(os.fsencode(draft.parent.resolve()))
    return pointer


def _follow_pointer(database: Path, pointer: Path) -> None:
    with suppress(FileNotFoundError):  # the backup has just ended
        folder = Path(os.fsdecode(pointer.read_bytes()))
        _delete_if_abandoned(database, folder)
        if not folder.exists():
            pointer.unlink()


def _delete_if_abandoned(database: Path, folder: Path) -> None:
    if not _TEMPORARY.fullmatch(folder.name) or folder.is_symlink():
        return
    lock = folder / DRAFT_LOCK
    with suppress(FileNotFoundError, PermissionError):  # it has just gone, or is someone else's
        drafts = [path for path in folder.rglob("*") if path != lock and not path.is_dir()]
        has_our_lock = lock.exists()
        # A draft is begun only once its folder is locked, so look for them in that order.
        if not drafts or is_held(lock):
            return
        if has_our_lock or all(_is_draft(database, path) for path in drafts):
            shutil.rmtree(folder)


def _is_draft(database: Path, path: Path) -> bool:
    """For a folder with no lock, as the releases of formats 1 and 2 made them."""
    if path.is_symlink():
        return False
    main = path.with_name(re.sub(f"{_SIDE}$", "", path.name))
    if _is_ours(main):
        return True
    is_named_so = main.name == database.name or is_copy_name(database, main.name)
    return is_named_so and not any(_header(main))  # SQLite writes the header last


def _is_ours(path: Path) -> bool:
    """By its header or, where that is damaged, by the text of a table's definition."""
    if path.is_symlink() or not (header := _header(path)):
        return False
    if header.startswith(b"SQLite format 3\0"):
        return int.from_bytes(header[68:72]) == APPLICATION_ID
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return data.find(b"\0") >= 0 and data.find(b"CREATE TABLE app_recaps") >= 0


def _header(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(100)
