"""Text that has lost its grids or its accents, and so would give wrong results."""

import re

from bot.core.errors import FileError
from bot.reading.files.text import TextFile
from bot.reading.shares.grids import SQUARES

_SQUARE = re.compile(f"[{SQUARES}]")
# What rows turn into in an ANSI file, and what UTF-8 squares look like when opened as one.
_LOST_ROWS = re.compile(r"/6\*?\s{1,4}[?\ufffd]{5}|ðŸŸ|â¬[›œ]|üü©")
# How UTF-8 looks in Windows-1252: Ã« for ë, â€™ for an apostrophe, or a run in another alphabet.
_TAIL = f"[{bytes(range(0x80, 0xC0)).decode('cp1252', 'ignore')}]"
_GARBLED = re.compile(
    rf"(?<![A-Z]{{2}})[ÂÃÄÅ]{_TAIL}|[âá]{_TAIL}{{2}}|ðŸ|(?:[Æ-ß]{_TAIL}|[à-ï]{_TAIL}{{2}}){{2}}"
)


def refuse_garbled(file: TextFile) -> None:
    """One stray byte makes a whole UTF-8 file pass for Windows-1252."""
    for number, line in enumerate(file.lines() if file.encoding == "cp1252" else (), start=1):
        if not line.isascii() and _GARBLED.search(line):
            raise FileError(
                f"{file.name} is damaged: it is UTF-8 text with bytes that do not belong, which "
                f"garbles line {number:,}. Export it again, or open it in an editor as UTF-8 and "
                "save it."
            )


def refuse_lost_emoji(file: TextFile) -> None:
    if not _SQUARE.search(file.head) and _LOST_ROWS.search(file.head):
        raise FileError(
            f"{file.name} has lost its emoji: it was saved or opened as ANSI, an encoding that has "
            "no colored squares. Export the chat again, and use that file as it is."
        )
