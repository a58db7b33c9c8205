"""Telegram Desktop's result.json, of a chat or an account. See core.telegram.org/import-export."""

from typing import Any

from bot.core.models import Person, Post
from bot.reading.items import Items, Remark
from bot.reading.json_messages import first_message, messages_in
from bot.reading.names import MAX_PEOPLE, NOBODY, clean_name, id_for
from bot.reading.shares import HEADER
from bot.reading.text import TextFile


def read(file: TextFile) -> Items | None:
    first = first_message(file).keys()
    is_ours = first >= {"type", "text"} and first & {"date", "date_unixtime", "from", "from_id"}
    return _posts(file) if is_ours else None


def _posts(file: TextFile) -> Items:
    played_in: set[str] = set()
    for number, (chat, message) in enumerate(messages_in(file), start=1):
        if message.get("type") != "service":
            text = _text(message.get("text"))
            # The key is there, with null, even if the first sender's account has been deleted.
            yield Post(number, _sender(message), text, forwarded="forwarded_from" in message)
            if len(played_in) < MAX_PEOPLE and HEADER.search(text):
                played_in.add(clean_name(str(chat.get("name"))))
    if len(played_in) > 1:
        yield Remark(
            f"Results from {len(played_in):,} chats were put together. "
            "For one group alone, export that chat."
        )


def _sender(message: dict[str, Any]) -> Person:
    name = clean_name(str(message.get("from") or ""))  # a deleted account has none
    return Person(id_for(str(message.get("from_id") or name)), name) if name else NOBODY


def _text(text: object) -> str:
    """Formatted text is a list of plain strings and of parts that have a type."""
    return "".join(map(_part, text if isinstance(text, list) else [text]))


def _part(part: object) -> str:
    if not isinstance(part, dict):
        return part if isinstance(part, str) else ""
    text = str(part.get("text") or "")
    if part.get("type") == "blockquote":
        return "".join(f"\n> {line}" for line in text.split("\n")) + "\n"
    return f"||{text}||" if part.get("type") == "spoiler" else text
