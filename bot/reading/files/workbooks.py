"""The worksheets of an Excel workbook. A formula gives the value saved with it."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import repeat
from typing import IO, Any

from bot.core.errors import FileError
from bot.reading.files.tables import MAX_ROWS, Document, Worksheet
from bot.reading.files.text import MAX_LINE, MIB, TextFile, too_large

MAX_WORKBOOK_BYTES = 64 * MIB  # unpacked
MAX_ELEMENTS = 1_500_000  # of XML. A cell takes about two.
MAX_SHEETS = 200
MAX_STYLE_BYTES = 4 * MIB


def worksheets_in(archive: zipfile.ZipFile, stream: IO[bytes], name: str) -> list[Document]:
    """The worksheets that are not hidden. The archive's members must have been checked."""
    has_formulas = _check_size(archive, name)
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that we do not read
            return list(_worksheets(stream, name, has_formulas))
    except (FileError, MemoryError):
        raise
    except Exception:  # openpyxl raises whatever its parsers happen to
        raise FileError(
            f"{name} is a workbook that is damaged. Open it, and save it again as .xlsx or CSV."
        ) from None


def _check_size(archive: zipfile.ZipFile, name: str) -> bool:
    """Refuse what would take too much memory once parsed, and say if there are formulas."""
    if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
        raise too_large(f"{name}, unpacked,", MAX_WORKBOOK_BYTES)
    elements, has_formulas = 0, False
    for member in archive.infolist():
        if member.filename == "xl/styles.xml" and member.file_size > MAX_STYLE_BYTES:
            raise _too_much(name)
        with archive.open(member) as part:
            xml = part.read(member.file_size)
        elements += xml.count(b"<") - xml.count(b"</")
        has_formulas |= b"f>" in xml and "sheet" in member.filename
    if elements > MAX_ELEMENTS:
        raise _too_much(name)
    return has_formulas


def _worksheets(stream: IO[bytes], name: str, has_formulas: bool) -> Iterator[Document]:
    from openpyxl import load_workbook  # slow to load

    def opened(*, data_only: bool) -> Any:
        return closing(load_workbook(stream, read_only=True, data_only=data_only, keep_links=False))

    with opened(data_only=True) as values, opened(data_only=False) as formulas:
        if len(values.worksheets) > MAX_SHEETS:
            raise _too_much(name)
        room = MAX_WORKBOOK_BYTES  # one long text in many cells takes more than it does unpacked
        for worksheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
            if worksheet.sheet_state != "visible":
                continue
            rows = {}
            for number, texts in enumerate(_texts(worksheet, written if has_formulas else None), 1):
                size = len(texts) + sum(map(len, texts))
                room -= size
                if number > MAX_ROWS or size > MAX_LINE or room < 0:
                    raise _too_much(name)
                if filled := {column: text for column, text in enumerate(texts) if text}:
                    rows[number] = filled
            label = f"{name}, sheet {worksheet.title[:31]}" if len(values.worksheets) > 1 else name
            yield _document(Worksheet(label, rows))


def _document(worksheet: Worksheet) -> Document:
    """One column is no table. It holds the lines of a chat or of a CSV file, pasted into it."""
    rows = worksheet.rows
    if any(cells.keys() != {0} for cells in rows.values()):
        return worksheet
    lines = (rows[n][0] if n in rows else "" for n in range(1, max(rows, default=0) + 1))
    return TextFile("\n".join(lines).encode(), worksheet.name)


def _texts(values: Any, formulas: Any | None) -> Iterator[list[str]]:
    """Each row's cells, from a worksheet's values and, if it has any, its formulas."""
    written_rows = repeat(()) if formulas is None else _rows(formulas)
    for cells, written in zip(_rows(values), written_rows, strict=False):
        yield list(map(_text, cells, written or repeat(None)))


def _rows(worksheet: Any) -> Any:
    worksheet.reset_dimensions()  # some programs state them wrongly
    return worksheet.iter_rows()


def _text(cell: Any, written: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that was never worked out shows as itself, so that it is not taken for a blank.
        unsaved = written is not None and written.data_type == "f" and cell.data_type == "n"
        return str(written.value) if unsaved else ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _too_much(name: str) -> FileError:
    return FileError(
        f"{name} holds more than the limit for a workbook, which is about {MAX_ELEMENTS // 2:,} "
        f"cells in {MAX_SHEETS} sheets. Save the sheet with the scores as CSV."
    )
