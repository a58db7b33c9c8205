"""A screenshot that is named on the command line."""

from pathlib import Path

from bot.core.errors import FileError
from bot.reading.pictures import Screenshot, read_screenshot
from bot.reading.pictures.values import MOST_BYTES
from bot.terminal.console import note


def read_picture_file(path: Path) -> Screenshot:
    """Read it, and say what was read on standard error, where that stays out of JSON."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)  # enough to tell that it is too large
    except OSError as error:
        raise FileError(f"{path} cannot be read: {error.strerror}. Check the path.") from error
    shot = read_screenshot(data)
    rows = " ".join(f"{word} {colors}" for word, colors in shot.rows)
    note(f"Read from {path.name}: {rows.upper() or 'no guesses yet'}")
    if not shot.whole:
        note("Part of the board was out of view, so a row may be missing.")
    if shot.rows:
        answer = "" if shot.won else " --answer WORD"
        command = f"review {' '.join(shot.words)}{answer}" if shot.over else f"hint {rows}"
        note(f"If that is wrong, correct this and run it: wordpar {command}")
    return shot
