"""Text copied from Messages on a Mac: a name and a colon, then a tab before each message."""

import re
from itertools import count

from bot.core.models import Post
from bot.reading.items import Items
from bot.reading.names import NOBODY, person_named
from bot.reading.stamps import APPLE, begins_with
from bot.reading.text import TextFile
from bot.reading.transcripts import cut


def read(file: TextFile) -> Items | None:
    return _posts(file) if begins_with(APPLE, file.head) else None


def _posts(file: TextFile) -> Items:
    # A message's last line may end in a colon too, but no empty line then stands above it.
    starts = [name.start() for name in APPLE.finditer(file.head)][1:]
    spaced = 2 * sum(file.head.endswith("\n\n", 0, start) for start in starts) > len(starts)
    above: str | None = None  # until the first name

    def start_of(line: str, following: str) -> re.Match[str] | None:
        nonlocal above
        name = None if spaced and above and above.strip() else APPLE.match(line + following[:2])
        above = line if name or above else None
        return name

    numbers = count()
    for name, lines in cut(file, start_of):
        author = person_named(name[1]) if name else NOBODY
        for text in re.split(r"^\t", "".join(lines[1:] if name else lines), flags=re.MULTILINE):
            if text.strip():
                yield Post(next(numbers), author, text.strip())
