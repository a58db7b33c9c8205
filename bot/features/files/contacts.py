"""Players whom a file knows only by a phone number or an email address.

A contact is shown masked, and is never stored. To know it again in the next file, a server keeps a
keyed hash of it. A plain hash could be reversed by trying every phone number, so the key is in a
file of its own, and in neither the database nor a backup.
"""

import hmac
import re
import secrets
from collections import defaultdict
from collections.abc import Mapping
from itertools import chain, count
from pathlib import Path

from bot.core.errors import StoreError
from bot.core.sql import Sql
from bot.features.files import store
from bot.features.results.store import people

_PHONE = re.compile(r"(?:tel:)?[+(\s]{0,3}\d(?:[\s().\-‐-―/]{0,3}\d){6,16}(?:\.0|@\S+)?")
_EMAIL = re.compile(r"(?:mailto:)?([^\s@]{1,2})[^\s@]*@[^\s@]+\.\w+")
_NUMBER = re.compile(r" \(([1-9][0-9]{0,8})\)\Z")
_KEY_BYTES = 32

Games = Mapping[int, tuple[int, str]]  # a score and a grid, by puzzle


def contact_in(name: str) -> str | None:
    """One spelling for a name that is a phone number or an address, and None for any other."""
    if _PHONE.fullmatch(name):
        return _digits(name).removeprefix("00")
    return name.removeprefix("mailto:").casefold() if _EMAIL.fullmatch(name) else None


def masked(name: str) -> str:
    """A name that is only a phone number or an email address, as a whole server may see it."""
    if _PHONE.fullmatch(name):
        return f"Phone …{_digits(name)[-4:]}"
    address = _EMAIL.fullmatch(name)
    return f"Email {address[1]}…" if address else name


def _digits(phone: str) -> str:
    return re.sub(r"\D", "", phone.removesuffix(".0").partition("@")[0])


class ContactKey:
    """The secret with which contacts are hashed. It is made beside the database on first use."""

    def __init__(self, database: Path) -> None:
        path = database.with_name(f"{database.name}.key")
        try:
            path.touch(mode=0o600)
            if len(path.read_bytes()) != _KEY_BYTES:
                path.write_bytes(secrets.token_bytes(_KEY_BYTES))
            self._secret = path.read_bytes()
        except OSError as error:
            raise StoreError(f"The key {path} cannot be used: {error.strerror}.") from error

    def digest(self, server: int, contact: str = "") -> str:
        """Without a contact, it tells this key from one that a move to another host has lost."""
        message = f"{server} {contact}".encode(errors="replace")
        return hmac.new(self._secret, message, "sha256").hexdigest()[:32]


async def choose_names(
    sql: Sql, server: int, key: ContactKey, contacts: Mapping[str, Games]
) -> dict[str, store.Contact]:
    """The masked name of each of a file's contacts. Those that look alike are numbered.

    A contact keeps the name that it has. A name whose contact is not known, such as one from an
    export, goes to the contact that played the same games.
    """
    stored = await store.contacts(sql, server, key.digest(server))
    digests = {contact: key.digest(server, contact_in(contact) or "") for contact in contacts}
    chosen = {contact: stored[digest] for contact, digest in digests.items() if digest in stored}
    owned = {each.placeholder for each in stored.values()}
    in_use = await people.plain_names(sql, server)
    taken = owned | set(map(people.placeholder_id, in_use))

    newcomers: dict[str, dict[str, Games]] = defaultdict(dict)  # by mask, as is the next
    unowned: dict[str, dict[str, Games]] = defaultdict(dict)
    for contact, games in contacts.items():
        if contact not in chosen:
            newcomers[masked(contact)][contact] = games
    for name in in_use:
        mask = _NUMBER.sub("", name)
        if mask in newcomers and people.placeholder_id(name) not in owned:
            scores = await store.scores_of(sql, server, 0, name)
            unowned[mask][name] = {p: (score, grid) for p, (score, _, grid) in scores.items()}

    for mask, alike in newcomers.items():
        matched = _matched_by_games(alike, unowned[mask])
        numbers = count(1) if len(alike) > 1 else chain([0], count(2))
        free = (n for n in numbers if people.placeholder_id(_numbered(mask, n)) not in taken)
        for contact in alike:
            number = _number_in(matched[contact]) if contact in matched else next(free)
            placeholder = people.placeholder_id(_numbered(mask, number))
            chosen[contact] = store.Contact(digests[contact], number, placeholder)
    return chosen


def name_of(contact: str, stored: store.Contact) -> str:
    """An address may come in other capitals than the first time, and keeps its first name."""
    mask = masked(contact)
    kind, _, start = mask.partition(" ")
    spellings = (start, start.lower(), start.upper(), start.capitalize())
    names = [_numbered(f"{kind} {spelling}", stored.number) for spelling in spellings]
    return next((n for n in names if people.placeholder_id(n) == stored.placeholder), names[0])


def _numbered(mask: str, number: int) -> str:
    return f"{mask} ({number})" if number else mask


def _number_in(name: str) -> int:
    number = _NUMBER.search(name)
    return int(number[1]) if number else 0


def _matched_by_games(contacts: Mapping[str, Games], names: Mapping[str, Games]) -> dict[str, str]:
    """Pair contacts with names where most of their puzzles in common agree, the surest first."""
    ordered = sorted(names, key=_number_in)
    pairs = [
        (agreement, contact, name)
        for contact, games in contacts.items()
        for name in ordered
        if (agreement := _agreement(games, names[name])) > 0
    ]
    matched: dict[str, str] = {}
    used: set[str] = set()
    for _, contact, name in sorted(pairs, key=lambda pair: -pair[0]):
        if contact not in matched and name not in used:
            matched[contact] = name
            used.add(name)
    return matched


def _agreement(games: Games, others: Games) -> int:
    """The games that are the same, less those that differ."""
    common = games.keys() & others.keys()
    return sum(1 if _is_same_game(games[puzzle], others[puzzle]) else -1 for puzzle in common)


def _is_same_game(one: tuple[int, str], other: tuple[int, str]) -> bool:
    (score, grid), (other_score, other_grid) = one, other
    return score == other_score and (grid == other_grid or not grid or not other_grid)
