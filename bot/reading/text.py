"""People's text files, in whatever encoding their editor chose."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import IO

from bot.core.errors import FileError

MIB = 2**20
MAX_TEXT_BYTES = 16 * MIB
MAX_LINE = 1_000_000  # characters in a line, a message or a row
HEAD = 100_000  # characters by which a file is recognized

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# By MIME type, or by its first half.
_KINDS = {
    "image": "a picture",
    "audio": "a sound recording",
    "video": "a video",
    "application/pdf": "a PDF",
    "application/zip": "a zip archive or a workbook",
    "application/gzip": "a gzip archive",
    "application/x-sqlite3": "a database",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": "a workbook",
    "application/vnd.oasis.opendocument.spreadsheet": "a workbook",
}
# UTF-8's accents, punctuation, emoji and byte-order mark, as Windows-1252 would garble them.
_GARBLED = re.compile(rb"[\xc2\xc3][\x80-\xbf]|[\xe2\xef\xf0][\x80-\xbf]{2}")


class TextFile:
    """Text that is decoded as it is read: whole, one with an emoji takes four times its size.

    `name` is what an error calls the file.
    """

    def __init__(self, data: bytes, name: str, encoding: str | None = None) -> None:
        self.name = name
        self._data = data
        self._encoding = encoding or _encoding_of(data, name)

    @cached_property
    def head(self) -> str:
        return next(self._blocks(), "")

    def read(self) -> str:
        return "".join(self._blocks())

    def pieces(self) -> Iterator[str]:
        """The lines, with their ends. One may come in several pieces."""
        for block in self._blocks():
            yield from io.StringIO(block)

    def lines(self) -> Iterator[str]:
        """The whole lines, with their ends."""
        line, number = "", 1
        for piece in self.pieces():
            line += piece
            if len(line) > MAX_LINE:
                raise self.too_long("the line", number)
            if line[-1] == "\n":
                yield line
                line, number = "", number + 1
        if line:
            yield line

    def too_long(self, what: str, line: int) -> FileError:
        return FileError(
            f"{self.name}, line {line:,}: {what} is longer than the limit of {MAX_LINE:,} "
            "characters. Check that it is the right file."
        )

    def _blocks(self) -> Iterator[str]:
        # Only UTF-8 finds its feet after a bad byte. In the others, the rest would be nonsense.
        errors = "replace" if self._encoding.startswith("utf-8") else "strict"
        stream = io.TextIOWrapper(io.BytesIO(self._data), self._encoding, errors, newline="")
        try:
            block = stream.read(HEAD).lstrip("\ufeff")
            while block:
                following = stream.read(HEAD)
                # A line end of several characters must not be split between two blocks.
                if block[-1] == "\r" and following.startswith(("\n", "\r\n")):
                    block, following = block + "\n", following.partition("\n")[2]
                block = block.rstrip("\x1a")
                yield block.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
                block = following
        except UnicodeDecodeError:
            raise _damaged(self.name, self._encoding) from None


def read_text(path: Path | str) -> str:
    """A small text file's contents, with "\\n" for line ends. Raises FileError."""
    return decode(read_bytes(path, MAX_TEXT_BYTES), str(path))


def decode(data: bytes, name: str) -> str:
    """The text in `data`. `name` is what an error calls the file."""
    return TextFile(data, name).read()


def read_bytes(path: Path | str, limit: int) -> bytes:
    file = Path(path)
    try:
        if file.is_dir():
            raise FileError(f"{path} is a folder. Name a file inside it.")
        if file.stat().st_size <= limit:
            with file.open("rb") as stream:
                data = read_at_most(stream, limit + 1)  # a pipe has no size until it is read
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


def read_at_most(stream: IO[bytes], size: int) -> bytes:
    """As `stream.read(size)`, which would first set aside that much memory."""
    data = io.BytesIO()
    while block := stream.read(min(MIB, size - data.tell())):
        data.write(block)
    return data.getvalue()


def too_large(name: str, limit: int) -> FileError:
    return FileError(
        f"{name} is larger than the limit of {limit // MIB} MiB. "
        "Check that it is the right file, or make a smaller one."
    )


def _encoding_of(data: bytes, name: str) -> str:
    import chardet  # slow to import, and most commands read no file

    if data.endswith(b"\n\x1a"):  # the end-of-file mark of old Windows tools
        data = data[:-1]
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    encoding = found["encoding"]
    if encoding is None:
        raise _not_text(name, found["mime_type"] or "")
    if encoding == "cp1252" and _is_damaged_utf8(data):
        raise _damaged(name, "utf-8")
    return encoding


def _is_damaged_utf8(data: bytes) -> bool:
    """One stray byte makes a UTF-8 file pass for Windows-1252, and results would be lost unseen."""
    stray_bytes, special_letters = len(data), 0
    blocks = (data[start : start + MIB] for start in range(0, len(data), MIB))
    for sound in codecs.iterdecode(blocks, "utf-8", "ignore"):
        stray_bytes -= len(sound.encode())
        special_letters += len(sound) - len(sound.encode("ascii", "ignore"))
    return special_letters > stray_bytes or bool(_GARBLED.search(data))


def _damaged(name: str, encoding: str) -> FileError:
    return FileError(
        f"{name} is damaged: it is {encoding.upper()} text with bytes that do not belong. "
        "Export it again, or open it in an editor and save it as UTF-8."
    )


def _not_text(name: str, mime_type: str) -> FileError:
    if kind := _KINDS.get(mime_type) or _KINDS.get(mime_type.partition("/")[0]):
        return FileError(f"{name} is {kind}, not plain text. Save it as UTF-8 text or CSV.")
    return FileError(
        f"{name} is binary or damaged, not text. Check that it is the right file. "
        "If it is from Excel or Word, save it as UTF-8 text or CSV."
    )
