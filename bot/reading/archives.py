"""The one chat file inside a zip archive."""

import zipfile
import zlib
from pathlib import Path, PurePosixPath

from bot.errors import FileError
from bot.reading.text import too_large

_UNZIP = "Unzip it, and name the chat file itself."


def is_zip(path: Path) -> bool:
    """By its first bytes, so that a download that was cut short still counts as one."""
    try:
        if not path.is_file():  # reading from a pipe would use up those bytes
            return False
        with path.open("rb") as stream:
            return stream.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    except OSError:
        return False  # reading it as text will name the cause


def read_zipped_chat(path: Path, limit: int) -> bytes:
    """Nothing is written to disk, and photos and videos are never read."""
    try:
        with zipfile.ZipFile(path) as archive:
            member = _chat_member(archive.infolist(), path)
            _check(member, path, limit)
            with archive.open(member) as stream:
                return stream.read(member.file_size)  # a size that lies then fails the checksum
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError):
        raise FileError(
            f"{path} is a zip archive that is damaged or cut off. Export or download it again."
        ) from None


def _chat_member(members: list[zipfile.ZipInfo], path: Path) -> zipfile.ZipInfo:
    names = {member: PurePosixPath(member.filename.lower()).name for member in members}
    if {"[content_types].xml", "mimetype"} & set(names.values()):
        raise FileError(f"{path} is a workbook or a document. Save it as CSV, and name that file.")
    texts = [
        member
        for member, name in names.items()
        if name.endswith((".txt", ".json", ".csv")) and not name.startswith("._")
    ]
    # Documents that people sent to the group are in the archive too.
    chats = [m for m in texts if names[m] == "_chat.txt" or "whatsapp" in names[m]] or texts
    if not chats:
        raise FileError(f"{path} holds no chat: it has no .txt, .json or .csv file. {_UNZIP}")
    if len(chats) > 1:
        raise FileError(f"{path} holds {len(chats):,} files that could be the chat. {_UNZIP}")
    return chats[0]


def _check(member: zipfile.ZipInfo, path: Path, limit: int) -> None:
    if member.file_size > limit:
        raise too_large(f"The chat in {path}", limit)
    if member.flag_bits & 1:
        raise FileError(f"{path} is locked with a password. {_UNZIP}")
    # zipfile puts no bound on how far one block of the other methods expands.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileError(f"{path} is compressed in an unusual way. {_UNZIP}")
