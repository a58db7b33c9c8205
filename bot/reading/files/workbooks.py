"""The worksheets of an Excel workbook. A formula gives the value saved with it."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import compress, count, repeat
from operator import is_not
from typing import IO, Any

from bot.core.errors import FileError
from bot.reading.files.tables import MAX_COLUMNS, MAX_ROWS, TOO_WIDE, Document, Worksheet
from bot.reading.files.text import MAX_LINE, MIB, TextFile, too_large

MAX_WORKBOOK_BYTES = 64 * MIB  # unpacked
MAX_ELEMENTS = 1_500_000  # of XML. A cell takes about two.
MAX_SHEETS = 200
MAX_AREA = 10_000_000  # cells, with the empty ones to the left of a filled one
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
        area = 0
        for worksheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
            if worksheet.sheet_state != "visible":
                continue
            label = f"{name}, sheet {worksheet.title[:31]}" if len(values.worksheets) > 1 else name
            rows = {}
            found = _texts(worksheet, written if has_formulas else None)
            for number, (width, filled) in enumerate(found, start=1):
                size = width + sum(map(len, filled.values()))
                room -= size
                if filled:
                    if max(filled) >= MAX_COLUMNS:
                        raise FileError(f"{label} {TOO_WIDE}")
                    area += max(filled) + 1
                    rows[number] = filled
                if number > MAX_ROWS or size > MAX_LINE or room < 0 or area > MAX_AREA:
                    raise _too_much(name)
            yield _document(Worksheet(label, rows))


def _document(worksheet: Worksheet) -> Document:
    """One column is no table. It holds the lines of a chat or of a CSV file, pasted into it."""
    rows = worksheet.rows
    if any(cells.keys() != {0} for cells in rows.values()):
        return worksheet
    lines = (rows[n][0] if n in rows else "" for n in range(1, max(rows, default=0) + 1))
    return TextFile("\n".join(lines).encode(), worksheet.name)


def _texts(values: Any, formulas: Any | None) -> Iterator[tuple[int, dict[int, str]]]:
    """Each row's width and filled cells, from a worksheet's values and any formulas."""
    from openpyxl.cell.read_only import EMPTY_CELL

    written_rows = repeat(()) if formulas is None else _rows(formulas)
    for cells, written in zip(_rows(values), written_rows, strict=False):
        # openpyxl pads a row up to its last cell, which may be 16,384 columns out.
        stored = compress(count(), map(is_not, cells, repeat(EMPTY_CELL)))
        texts = {c: _text(cells[c], written[c] if written else None) for c in stored}
        yield len(cells), {column: text for column, text in texts.items() if text}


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
