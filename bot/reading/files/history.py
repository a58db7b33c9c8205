"""A file of a group's history, recognized by what is in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TypeVar

from bot.core.errors import FileError
from bot.core.models import ExportRow, Post
from bot.reading.files.answers import answers_table
from bot.reading.files.archives import documents_in
from bot.reading.files.garbled import refuse_garbled
from bot.reading.files.guess_sheets import read_guess_sheet
from bot.reading.files.items import Items, Remark
from bot.reading.files.message_table import read_message_table
from bot.reading.files.score_sheets import read_long_sheet, read_wide_sheet
from bot.reading.files.tables import Document, Worksheet, limit_passed
from bot.reading.files.text import MIB, TextFile
from bot.reading.files.text_chats import (
    read_apple_text,
    read_discord_text,
    read_whatsapp,
    without_relayed,
)
from bot.reading.files.unsupported import what_text_is

MAX_CHAT_BYTES = 512 * MIB

# Each format's name, and its reader, which gives None for a file that is not its own.
_TABLES = {
    "a score sheet with a row for each guess": read_guess_sheet,
    "a score sheet with a row for each result": read_long_sheet,
    "a table of messages": read_message_table,
    "a score sheet with a column for each player": read_wide_sheet,
}
_TEXT_CHATS = {
    "a WhatsApp chat": read_whatsapp,
    "text copied from Discord": read_discord_text,
    "text copied from Messages": read_apple_text,
}

File = TypeVar("File", bound=Document)


@dataclass(frozen=True)
class HistoryFile:
    """A chat or a score sheet whose format is known, and what it holds."""

    name: str
    format: str  # such as "a WhatsApp chat"
    items: Items  # a fault further down the file raises FileError from here


def open_history(source: Path | bytes, name: str, limit: int | None = None) -> HistoryFile:
    """Of a workbook, every worksheet that has a known format is read."""
    files = documents_in(source, name, limit or MAX_CHAT_BYTES)
    found = {file: _recognized(file) for file in files}
    known = [each for each in found.values() if each]
    unread = [file for file in files if not found[file] and file.head.strip()]
    if not known:
        first = unread[0] if unread else TextFile(b"", name)
        raise FileError(f"{first.name} {_what_it_is(first)}")
    remarks = (
        Remark(f"Passed over {file.name}: it {limit_passed(file) or 'is no score sheet.'}")
        for file in unread[:3]
    )
    items: Items = chain(*(items for _, items in known), remarks)
    if len(known) > 1:
        items = _spelled_alike(items)
    return HistoryFile(name, known[0][0], _own_messages(items))


def _recognized(file: Document) -> tuple[str, Items] | None:
    if isinstance(file, Worksheet):
        return _first_to_read(_TABLES, file)
    refuse_garbled(file)
    from bot.reading.files import json_chats  # slow to import

    in_json = {
        "a Discord export": json_chats.read_discord_json,
        "a Telegram export": json_chats.read_telegram_json,
    }
    # Tables come before chats, because a row with a date above the header can look like a message.
    return _first_to_read({**in_json, **_TABLES, **_TEXT_CHATS}, file)


def _first_to_read(
    formats: Mapping[str, Callable[[File], Items | None]], file: File
) -> tuple[str, Items] | None:
    for label, read in formats.items():
        if (items := read(file)) is not None:
            return label, items
    return None


def _spelled_alike(items: Items) -> Items:
    """Ann on one worksheet and ANN on the next are one player."""
    spellings: dict[str, str] = {}
    for item in items:
        if isinstance(item, ExportRow) and item.user_id is None:
            yield replace(item, name=spellings.setdefault(item.name.casefold(), item.name))
        else:
            yield item


def _own_messages(items: Items) -> Items:
    for item in items:
        yield from without_relayed(item) if isinstance(item, Post) else (item,)


def _what_it_is(file: Document) -> str:
    if answers_table(file):
        return "is a list of answers, with no scores. It goes with `wordpar league --answers`."
    return limit_passed(file) or what_text_is(file.head)
