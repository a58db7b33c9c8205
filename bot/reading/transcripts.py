"""What the chats in plain text share: cutting them into messages, and finding pasted ones."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import TypeVar

from bot.core.models import Post
from bot.reading.stamps import RELAYED
from bot.reading.text import MAX_LINE, TextFile

Start = TypeVar("Start")


def cut(
    file: TextFile, start_of: Callable[[str, str], Start | None]
) -> Iterator[tuple[Start | None, list[str]]]:
    """Each start that `start_of(line, next_line)` finds, with the lines from there to the next.

    The lines above the first start come first, with None.
    """
    start: Start | None = None
    lines: list[str] = []
    length = 0
    for number, (line, following) in enumerate(pairwise(chain(file.lines(), [""])), start=1):
        if found := start_of(line, following):
            yield start, lines
            start, lines, length = found, [], 0
        lines.append(line)
        length += len(line)
        if length > MAX_LINE:
            raise file.too_long("the message", number)
    yield start, lines


def without_relayed(post: Post) -> Iterator[Post]:
    """A message, and apart from it, as a forward, any other chat that was copied into it."""
    stamps = RELAYED if "/" in post.text and ":" in post.text else ()
    starts = [found.start() for stamp in stamps if (found := stamp.search(post.text))]
    if not starts or post.forwarded:
        yield post
        return
    yield replace(post, text=post.text[: min(starts)].rstrip())
    yield replace(post, text=post.text[min(starts) :], forwarded=True)
