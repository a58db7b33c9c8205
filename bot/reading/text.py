"""People's text files, in whatever encoding their editor chose."""

import codecs
import re
from pathlib import Path

from bot.errors import FileError

MIB = 2**20
MAX_TEXT_BYTES = 16 * MIB

_SAMPLE = 65_536
# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a workbook",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a gzip archive",
    b"SQLite format 3": "a database",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_text(path: Path | str) -> str:
    """A small text file's contents, with "\\n" for line ends. Raises FileError."""
    return decode(read_bytes(path, MAX_TEXT_BYTES), str(path))


def read_bytes(path: Path | str, limit: int) -> bytes:
    file = Path(path)
    try:
        if file.is_dir():
            raise FileError(f"{path} is a folder. Name a file inside it.")
        if file.stat().st_size <= limit:
            with file.open("rb") as stream:
                data = stream.read(limit + 1)  # a pipe has no size until it is read
            if len(data) <= limit:
                return data
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise FileError(f"{path} does not exist. Check the name and the folder.") from None
    except OSError as error:
        raise FileError(
            f"{path} cannot be read: {error.strerror}. "
            "Check its permissions, and close any program that has it open."
        ) from None
    raise too_large(str(path), limit)


def too_large(name: str, limit: int) -> FileError:
    return FileError(
        f"{name} is larger than the limit of {limit // MIB} MiB. "
        "Check that it is the right file, or make a smaller one."
    )


def decode(data: bytes, name: str) -> str:
    """The text in `data`. `name` is what an error calls the file."""
    for magic, kind in _NOT_TEXT.items():
        if data.startswith(magic):
            raise FileError(f"{name} is {kind}, not plain text. Save it as UTF-8 text or CSV.")
    text = data.decode(_encoding(data), errors="replace").lstrip("\ufeff").rstrip("\x1a")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > len(sample) / 50:
        raise FileError(f"{name} is binary or damaged, not text. Check that it is the right file.")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # In UTF-16, digits, spaces and line ends have a zero byte, and always on the same side.
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) / 20, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8" if _is_mostly_utf8(data) else "cp1252"


def _is_mostly_utf8(data: bytes) -> bool:
    """True for UTF-8 with a few bad bytes too, such as a file cut off inside an emoji."""
    valid = data.decode("utf-8", errors="ignore")
    good, plain = len(valid.encode()), len(valid.encode("ascii", errors="ignore"))
    return len(data) - good <= good - plain
