"""Who is who in a file: by name, or by a Discord id where a spreadsheet has left it whole."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from bot.core.errors import FileError
from bot.core.models import Person

MAX_PEOPLE = 20_000
MAX_NAME = 150  # characters; the rest is cut off
NOBODY = Person(0, "")  # the author of a message whose sender the file does not give

_MADE_UP = range(2**47, 2**48)  # far below any Discord user's id
_INVISIBLE = re.compile(
    "[\0-\x08\x0e-\x1b\x7f\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,20})?e\+?\d{1,3}", re.IGNORECASE)
_ID = re.compile(r"'?(\d{1,19}|\d{1,3}(?:[,.'’\s]\d{3}){1,6})(?:[.,]0{1,2})?")
_KEPT_DIGITS = 15  # of a number, in a spreadsheet


def id_for(name: str) -> int:
    """A positive id that is the same in every run, and too small to be a Discord user's."""
    digest = hashlib.blake2b(name.encode(errors="replace"), digest_size=6).digest()
    return _MADE_UP[int.from_bytes(digest) % len(_MADE_UP)]


def is_made_up(player: int) -> bool:
    return player in _MADE_UP


def clean_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", name[:MAX_NAME])).split())


def person_named(name: str) -> Person:
    name = clean_name(name)
    return Person(id_for(name), name) if name else NOBODY


def id_in(cell: str) -> int | None:
    match = _ID.fullmatch(cell)
    number = int(re.sub(r"\D", "", match[1])) if match else None
    return number if number is not None and number < 2**63 else None


def is_discord_id(cell: str) -> bool:
    """Whether a cell is, or was before it was rounded, as long as Discord's ids are."""
    return bool(_SCIENTIFIC.fullmatch(cell)) or (id_in(cell) or 0) >= 10**16


def too_many_people(file: str) -> FileError:
    return FileError(
        f"{file} names more than the limit of {MAX_PEOPLE:,} people. Check that it is the right "
        "file, or make a smaller one."
    )


class Roster:
    """The people of a table, from the (id cell, name) pairs of all its rows."""

    def __init__(self, pairs: Iterable[tuple[str, str]], file: str) -> None:
        self._names: dict[str, set[str]] = defaultdict(set)
        self._cells: dict[str, set[str]] = defaultdict(set)
        self._spelling: dict[str, str] = {}
        seen = set()
        for cell, name in pairs:
            if (pair := hash((cell, name))) in seen:
                continue
            seen.add(pair)
            if len(seen) > MAX_PEOPLE:
                raise too_many_people(file)
            key = _key(name)
            if cell:
                self._names[cell[:MAX_NAME]].add(key)
                self._cells[key].add(cell[:MAX_NAME])
            if key not in self._spelling or (cell and len(self._cells[key]) == 1):
                self._spelling[key] = name[:MAX_NAME] if cell else clean_name(name)

    def has_id(self, user_id: int) -> bool:
        return any(id_in(cell) == user_id for cell in self._names)

    def is_rounded(self, cell: str) -> bool:
        """Whether an id no longer stands for one person: 1.23E+17, or a shared one ending 000."""
        shared = len(self._names.get(cell, ())) > 1
        tail = re.sub(r"\D", "", cell)[_KEPT_DIGITS:] if shared else ""
        return bool(_SCIENTIFIC.fullmatch(cell)) or set(tail) == {"0"}

    def find(self, cell: str, name: str) -> tuple[int | None, str]:
        """A row's id, if it has one, and its name.

        Someone typed a row without an id, in any case. It goes to the one id that has its name.
        """
        if not cell:
            key = _key(name)
            name, cells = self._spelling[key], self._cells.get(key, set())
            if len(cells) != 1:
                return None, name
            [cell] = cells
        return id_for(f"{cell} {_key(name)}") if self.is_rounded(cell) else id_in(cell), name[
            :MAX_NAME
        ]


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", clean_name(name)).casefold()
