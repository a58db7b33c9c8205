"""The one place where people's names are made harmless."""

import re
import unicodedata
from itertools import groupby

from rich.cells import cell_len, set_cell_size

JOINERS = "\u200c\u200d"  # part of emoji, and of the spelling in Persian and the Indic scripts
_LONGEST = 100
_UNSHOWN = ("Cc", "Cf", "Cs", "Co")  # controls, formatting, surrogates and private use
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f\u20e3\U000e0100-\U000e01ef]")
_MOST_MARKS = 4  # on one letter, which Tibetan and pointed Hebrew can need
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def printable(text: str) -> str:
    """Text on one line, without the escapes and direction marks that a screen would obey."""
    spaced = (" " if char.isspace() else char for char in text)
    # Not `isprintable`, which would also drop the emoji that are newer than Python.
    return "".join(
        char for char in spaced if unicodedata.category(char) not in _UNSHOWN or char in JOINERS
    )


def plain(name: str) -> str:
    """A printable name, with no invisible letters or towers of accents. It may be empty."""
    name = " ".join(_BLANK.sub("", printable(unicodedata.normalize("NFC", name))).split())
    return _without_towers(name)[:_LONGEST].strip(" " + JOINERS)


def _without_towers(name: str) -> str:
    def stacks(char: str) -> bool:
        return unicodedata.category(char) in ("Mn", "Me") or char in JOINERS

    runs = groupby(name, stacks)
    return "".join("".join(run)[: _MOST_MARKS if is_stack else None] for is_stack, run in runs)


def fitted(name: str, width: int = 32) -> str:
    """A plain name in at most `width` columns."""
    name = plain(name)[: 3 * width] or "?"  # combining marks have no width, but take room
    if cell_len(name) <= width:
        return name
    end = name[-2:]  # which tells apart names that begin alike
    return set_cell_size(name, width - 1 - cell_len(end)).rstrip() + "…" + end


def isolated(name: str) -> str:
    """Keep a right-to-left name from dragging the figures beside it along."""
    backwards = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name)
    return f"{_ISOLATE}{name}{_END_ISOLATE}" if backwards else name


def escaped(name: str) -> str:
    """A name in Discord's markdown: no formatting, link, mention or emoji code."""
    text = re.sub(r"[\\*_~`|<>\[\]()#:]|^-", r"\\\g<0>", fitted(name))
    return isolated(re.sub(r"@|\.(?=\w+/)", "\\g<0>\u200b", text))
