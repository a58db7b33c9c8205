"""A list of five-letter words: one a line, a column of a table, or as a program prints a list."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from bot.core.errors import FileError
from bot.reading.files.text import read_text
from solver.errors import MalformedWordError
from solver.feedback import parse_word
from solver.pool import MOST_WORDS

HEADINGS = ("word", "answer", "answers", "solution", "guesses")  # none is five letters
_TOKEN = re.compile(r"""[^\s,;|"'\[\]]+""")


def read_word_list(path: Path) -> list[str]:
    """The words in the file's order, each once. # begins a comment. Raises FileError."""
    words: dict[str, None] = {}
    for number, text in _entries(path):
        try:
            words[parse_word(text)] = None
        except MalformedWordError as error:
            raise FileError(f"{path}, line {number}: {error} Mend or remove it.") from None
        if len(words) > MOST_WORDS:
            raise FileError(f"{path} has over {MOST_WORDS:,} words. Leave the rarest out.")
    if not words:
        raise FileError(f"{path} has no words. Give it one five-letter word a line.")
    return list(words)


def _entries(path: Path) -> Iterator[tuple[int, str]]:
    """Each would-be word, after the number of its line. Of a table, only one column counts."""
    numbered = enumerate(read_text(path).splitlines(), 1)
    lines = ((number, line) for number, line in numbered if _tokens(line))
    first_number, first = next(lines, (1, ""))
    delimiter = max(",;\t|", key=first.count)
    titles = [title.strip(" \"'").lower() for title in first.split(delimiter)]
    column = next((place for place, title in enumerate(titles) if title in HEADINGS), None)
    if column is None:
        yield from ((first_number, text) for text in _tokens(first))
    for number, line in lines:
        entry = line
        if column is not None and len(titles) > 1:
            try:
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            except csv.Error:
                raise FileError(f"{path}, line {number}: a cell is far too long.") from None
            entry = "".join(cells[column : column + 1])
        yield from ((number, text) for text in _tokens(entry))


def _tokens(line: str) -> list[str]:
    return _TOKEN.findall(line.partition("#")[0])
