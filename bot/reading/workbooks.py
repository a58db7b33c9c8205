"""The sheets of an Excel workbook, each as CSV. A formula gives the value saved with it."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import repeat
from typing import IO, Any

from bot.core.errors import FileError
from bot.reading.tables import MAX_ROWS
from bot.reading.text import MIB, TextFile, too_large

MAX_WORKBOOK_BYTES = 64 * MIB  # unpacked
MAX_ELEMENTS = 1_500_000  # of XML. A cell takes about two.
MAX_SHEETS = 200
MAX_STYLE_BYTES = 4 * MIB


def sheets_in(archive: zipfile.ZipFile, stream: IO[bytes], name: str) -> list[TextFile]:
    """The sheets that are not hidden. The archive's members must have been checked."""
    has_formulas = _check_size(archive, name)
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that we do not read
            return list(_sheets(stream, name, has_formulas))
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


def _sheets(stream: IO[bytes], name: str, has_formulas: bool) -> Iterator[TextFile]:
    from openpyxl import load_workbook  # slow to load

    def opened(*, data_only: bool) -> Any:
        return closing(load_workbook(stream, read_only=True, data_only=data_only, keep_links=False))

    with opened(data_only=True) as values, opened(data_only=False) as formulas:
        if len(values.worksheets) > MAX_SHEETS:
            raise _too_much(name)
        room = MAX_WORKBOOK_BYTES
        for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
            if sheet.sheet_state == "visible":
                data = _as_csv(_rows(sheet), _rows(written) if has_formulas else repeat(()), room)
                if data is None:
                    raise _too_much(name)
                room -= len(data)
                label = f"{name}, sheet {sheet.title[:31]}" if len(values.worksheets) > 1 else name
                yield TextFile(data, label, "utf-8")


def _rows(sheet: Any) -> Any:
    sheet.reset_dimensions()  # some programs state them wrongly
    return sheet.iter_rows()


def _as_csv(rows: Iterable[Any], formulas: Iterable[Any], room: int) -> bytes | None:
    """None if it takes more than `room` bytes, as one long text in many cells would."""
    data = io.BytesIO()
    text = io.TextIOWrapper(data, "utf-8", "replace", newline="", write_through=True)
    writer = csv.writer(text, lineterminator="\n")
    for number, (cells, written) in enumerate(zip(rows, formulas, strict=False)):
        texts = list(map(_text, cells, written or repeat(None)))
        if number > MAX_ROWS or data.tell() + len(texts) + sum(map(len, texts)) > room:
            return None
        writer.writerow(texts)
    return data.getvalue()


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
