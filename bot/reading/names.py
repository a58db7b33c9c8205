"""Ids for people whom a file knows only by name."""

import hashlib


def id_for(name: str) -> int:
    """A positive id that is the same in every run, and too small to be a Discord user's."""
    digest = hashlib.blake2b(name.encode(errors="replace"), digest_size=6).digest()
    return int.from_bytes(digest) + 1
