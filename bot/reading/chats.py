"""A file of a group's history, recognized by what is in it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from bot.core.errors import FileError
from bot.core.models import ExportRow, Post
from bot.reading.answers import answers_table
from bot.reading.archives import texts_in
from bot.reading.items import Items, Remark
from bot.reading.text import MIB, TextFile
from bot.reading.transcripts import without_relayed
from bot.reading.unread import what_text_is

MAX_CHAT_BYTES = 512 * MIB


@dataclass(frozen=True)
class HistoryFile:
    name: str
    format: str  # such as "a WhatsApp chat"
    items: Items  # a fault further down the file raises FileError from here


def read_chat(path: Path | str) -> Iterator[Post | ExportRow]:
    """The messages of a chat, or the results of a score sheet.

    A wrong or damaged file raises FileError, which may come while iterating.
    """
    items = open_history(Path(path), str(path)).items
    return (item for item in items if isinstance(item, Post | ExportRow))


def open_history(source: Path | bytes, name: str, limit: int | None = None) -> HistoryFile:
    """Of a workbook, every sheet that has a known format is read."""
    files = texts_in(source, name, limit or MAX_CHAT_BYTES)
    found = {file: _recognized(file) for file in files}
    known = [each for each in found.values() if each]
    if not known:
        first = next((file for file in files if file.head.strip()), TextFile(b"", name, "utf-8"))
        raise FileError(f"{first.name} {_what_it_is(first)}")
    unread = [file for file in files if not found[file] and file.head.strip()]
    remarks = (Remark(f"Passed over {file.name}: it is no score sheet.") for file in unread[:3])
    items: Items = chain(*(items for _, items in known), remarks)
    if len(known) > 1:
        items = _spelled_alike(items)
    return HistoryFile(name, known[0][0], _own_messages(items))


def _recognized(file: TextFile) -> tuple[str, Items] | None:
    from bot.reading.formats import FORMATS  # slow to import

    for label, read in FORMATS.items():
        if (items := read(file)) is not None:
            return label, items
    return None


def _spelled_alike(items: Items) -> Items:
    """Ann on one sheet and ANN on the next are one player."""
    spellings: dict[str, str] = {}
    for item in items:
        if isinstance(item, ExportRow) and item.user_id is None:
            yield replace(item, name=spellings.setdefault(item.name.casefold(), item.name))
        else:
            yield item


def _own_messages(items: Items) -> Items:
    for item in items:
        yield from without_relayed(item) if isinstance(item, Post) else (item,)


def _what_it_is(file: TextFile) -> str:
    if answers_table(file):
        return "is a list of answers, with no scores. It goes with `wordpar league --answers`."
    return what_text_is(file.head)
