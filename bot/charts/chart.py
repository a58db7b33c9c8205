"""A finished chart, which can be passed around without loading matplotlib."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Chart:
    png: bytes
    alt: str
    key: tuple[tuple[str, str], ...] = ()  # (fallback, real name) where no font has the name
