"""The objects in a JSON file's lists of "messages", one at a time."""

import re
from collections.abc import Iterator
from typing import Any

from bot.core.errors import FileError
from bot.reading.text import MAX_LINE, TextFile

MAX_DEPTH = 100

_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|\Z)|\[\s*[\[\]{"])')
_KEPT = ("id", "name", "channel")  # of what stands outside the messages

Object = dict[str, Any]


def is_json(file: TextFile) -> bool:
    return bool(_JSON.match(file.head))


def first_message(file: TextFile) -> Object:
    """Empty if the file is not JSON, or has none. Telegram's "unsupported" ones tell nothing."""
    messages = (message for _, message in messages_in(file)) if is_json(file) else ()
    return next((message for message in messages if message.get("type") != "unsupported"), {})


def messages_in(file: TextFile) -> Iterator[tuple[Object, Object]]:
    """Each message, after the id, name and channel that its chat has given so far."""
    opened: list[tuple[Any, Any]] = []  # each container that is open, and its key in its parent
    key = None
    outside = 0  # how many of them are around the message that is being read, if one is
    began = 0
    for event, value, line, position in _events(file):
        if event == "map_key":
            key = value
        elif event in ("start_map", "start_array"):
            if not outside and event == "start_map" and _in_messages(opened):
                outside, began = len(opened), position
            opened.append(({} if event == "start_map" else [], key))
            key = None
            if len(opened) > MAX_DEPTH:
                raise FileError(f"{file.name} has JSON nested far deeper than any chat export's.")
        else:
            if event in ("end_map", "end_array"):
                value, key = opened.pop()
            parent = opened[-1][0] if opened else None
            if outside and position - began > MAX_LINE:
                raise file.too_long("the message", line)
            if outside and len(opened) == outside:
                outside = 0
                yield opened[-2][0], value
            elif isinstance(parent, list):
                if outside:
                    parent.append(value)
                key = None
            elif parent is not None and (outside or key in _KEPT):
                parent[key] = value


def _in_messages(opened: list[tuple[Any, Any]]) -> bool:
    return len(opened) > 1 and opened[-1][1] == "messages" and isinstance(opened[-1][0], list)


def _events(file: TextFile) -> Iterator[tuple[str, Any, int, int]]:
    """Each event of the parser's, with the line and the character that the file has reached."""
    import ijson  # most files are not JSON

    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, use_float=True)
    line, position, last = 1, 0, 0
    try:
        for piece in file.pieces():
            parser.send(piece.encode())
            position += len(piece)
            for event, value in events:
                yield event, value, line, position
                last = position
            events.clear()
            if position - last > MAX_LINE:
                raise file.too_long("the text", line)
            line += piece[-1] == "\n"
        parser.close()
    except (ijson.JSONError, UnicodeDecodeError):
        raise FileError(
            f"{file.name} is cut off or damaged: its JSON breaks at line {line:,}. Export it again."
        ) from None
