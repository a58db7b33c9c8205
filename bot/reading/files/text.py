"""People's text files, in whatever encoding their editor chose."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO

from bot.core.errors import FileError

MIB = 2**20
MAX_TEXT_BYTES = 16 * MIB
MAX_LINE = 1_000_000  # characters in a line, a message or a row
HEAD = 100_000  # characters by which a file is recognized

# The first \r of \r\r\n, which a copy on Windows may leave. UTF-16 and UTF-32 pad it with zeros.
_DOUBLED_RETURN = re.compile(rb"\r(\0{0,3})(?=\r\1\n)")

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


class TextFile:
    """Text that is decoded as it is read: whole, one with an emoji takes four times its size.

    `name` is what an error calls the file.
    """

    def __init__(self, data: bytes, name: str) -> None:
        from solver.charsets import detect_charset  # slow to import, and most commands read no file

        found = detect_charset(data)
        if found["encoding"] is None:
            raise _not_text(name, found["mime_type"] or "")
        self.name = name
        self._data, self.encoding = _DOUBLED_RETURN.sub(b"", data), found["encoding"]

    @cached_property
    def head(self) -> str:
        with self.open() as stream:
            return stream.read(HEAD)

    @contextmanager
    def open(self) -> Iterator[IO[str]]:
        """The text from its start, with "\\n" for every kind of line end."""
        try:
            yield io.TextIOWrapper(io.BytesIO(self._data), self.encoding)
        except UnicodeDecodeError as error:
            if error.reason in ("unexpected end of data", "truncated data"):
                raise FileError(
                    f"{self.name} is damaged: it is cut off in the middle of a character. "
                    "Export or copy it again."
                ) from None
            raise FileError(
                f"{self.name} is damaged: it is {self.encoding.upper()} text with bytes that do "
                "not belong. Export it again, or open it in an editor and save it as UTF-8."
            ) from None

    def lines(self) -> Iterator[str]:
        """The lines, with their ends."""
        with self.open() as stream:
            for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE + 1), ""), start=1):
                if len(line) > MAX_LINE:
                    raise self.too_long("the line", number)
                yield line

    def too_long(self, what: str, line: int) -> FileError:
        return FileError(
            f"{self.name}, line {line:,}: {what} is longer than the limit of {MAX_LINE:,} "
            "characters. Check that it is the right file."
        )


def read_text(path: Path | str) -> str:
    """A small text file's contents, with "\\n" for line ends. Raises FileError."""
    with TextFile(read_bytes(path, MAX_TEXT_BYTES), str(path)).open() as stream:
        return stream.read()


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


def _not_text(name: str, mime_type: str) -> FileError:
    if kind := _KINDS.get(mime_type) or _KINDS.get(mime_type.partition("/")[0]):
        return FileError(f"{name} is {kind}, not plain text. Save it as UTF-8 text or CSV.")
    return FileError(
        f"{name} is binary or damaged, not text. Check that it is the right file. "
        "If it is from Excel or Word, save it as UTF-8 text or CSV."
    )
