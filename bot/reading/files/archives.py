"""What a file holds: its own text, the one chat in a zip archive, or a workbook's worksheets."""

import io
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from bot.core.errors import FileError
from bot.reading.files.tables import Document
from bot.reading.files.text import TextFile, read_at_most, read_bytes, too_large
from bot.reading.files.unsupported import what_archive_is, what_binary_is
from bot.reading.files.workbooks import worksheets_in

_UNZIP = "Unzip it, and give the chat file itself."
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")


def documents_in(source: Path | bytes, name: str, limit: int) -> list[Document]:
    """Nothing is written to disk, and photos and videos are never read."""
    if isinstance(source, Path) and _is_zip(source):
        with source.open("rb") as stream:
            return _unzipped(stream, name, limit)
    data = read_bytes(source, limit) if isinstance(source, Path) else source
    if data.startswith(_ZIP):
        return _unzipped(io.BytesIO(data), name, limit)
    if description := what_binary_is(data):
        raise FileError(f"{name} {description}")
    return [TextFile(data, name)]


def _is_zip(path: Path) -> bool:
    """By its first bytes, so that a download that was cut short still counts as one."""
    try:
        if not path.is_file():  # reading from a pipe would use up those bytes
            return False
        with path.open("rb") as stream:
            return stream.read(4) in _ZIP
    except OSError:
        return False  # reading it as text will name the cause


def _unzipped(stream: IO[bytes], name: str, limit: int) -> list[Document]:
    try:
        with zipfile.ZipFile(stream) as archive:
            if "xl/workbook.xml" in archive.namelist():
                for member in archive.infolist():
                    _check(member, name)
                return worksheets_in(archive, stream, name)
            if description := what_archive_is(archive.namelist()):
                raise FileError(f"{name} {description}")
            member = _chat_member(archive.infolist(), name)
            if member.file_size > limit:
                raise too_large(f"The chat in {name}", limit)
            _check(member, name)
            with archive.open(member) as chat:  # a size that lies then fails the checksum
                return [TextFile(read_at_most(chat, member.file_size), name)]
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError):
        raise FileError(
            f"{name} is a zip archive or a workbook that is damaged or cut off. "
            "Export or download it again."
        ) from None


def _chat_member(members: list[zipfile.ZipInfo], archive: str) -> zipfile.ZipInfo:
    names = {member: PurePosixPath(member.filename.lower()).name for member in members}
    texts = [
        member
        for member, name in names.items()
        if name.endswith((".txt", ".json", ".csv", ".tsv")) and not name.startswith("._")
    ]
    # Documents that people sent to the group are in the archive too.
    chats = [
        member
        for member in texts
        if names[member] in ("_chat.txt", "result.json") or "whatsapp" in names[member]
    ] or texts
    if not chats:
        raise FileError(f"{archive} holds no chat: it has no .txt, .json or .csv file. {_UNZIP}")
    if len(chats) > 1:
        raise FileError(f"{archive} holds {len(chats):,} files that could be the chat. {_UNZIP}")
    return chats[0]


def _check(member: zipfile.ZipInfo, name: str) -> None:
    if member.flag_bits & 1:
        raise FileError(f"{name} is locked with a password. {_UNZIP}")
    # zipfile puts no bound on how far one block of the other methods expands.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileError(f"{name} is compressed in an unusual way. {_UNZIP}")
