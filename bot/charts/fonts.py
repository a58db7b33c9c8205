"""Which installed fonts can draw someone's name."""

import re
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from bot.core.names import JOINERS, plain

if TYPE_CHECKING:
    from matplotlib.font_manager import FontEntry

BASE = "DejaVu Sans"  # comes with matplotlib


def drawable(text: str) -> str | None:
    """As much of `text` as says the same and can be drawn, or None if it needs a fallback."""
    text = plain(text)
    if fonts_for(text):
        return text or None
    # Ornate letters have plain forms, and a name still reads without its emoji.
    simple = "".join(char if fonts_for(char) else _simplified(char) for char in text)
    simple = plain(simple)
    return simple if fonts_for(simple) and any(map(str.isalnum, simple)) else None


def _simplified(char: str) -> str:
    is_symbol = unicodedata.category(char).startswith("S")
    return " " if is_symbol else unicodedata.normalize("NFKC", char)


@lru_cache(maxsize=1024)
def fonts_for(text: str) -> tuple[str, ...]:
    """Font families that cover all of `text` between them, or none if some character has none."""
    missing = set(text) - set(JOINERS)
    chosen = []
    for family, path in _installed().items():
        covered = _covered(missing, path)
        if covered or family == BASE:
            chosen.append(family)
        missing -= covered
        if not missing:
            return tuple(chosen)
    return ()


@lru_cache(maxsize=1024)
def font_file(text: str) -> str | None:
    """The file of one font that has all of `text`, for a drawing that cannot mix fonts."""
    wanted = set(text) - set(JOINERS)
    return next((path for path in _installed().values() if _covered(wanted, path) == wanted), None)


def _covered(chars: set[str], path: str) -> set[str]:
    from matplotlib import ft2font

    try:
        font = ft2font.FT2Font(path)
    except (OSError, RuntimeError):  # removed since matplotlib listed it
        return set()
    return {char for char in chars if font.get_char_index(ord(char))}


@cache
def _installed() -> dict[str, str]:
    """Each usable family's file, with the best matches for the base font first."""
    from matplotlib import font_manager, get_data_path

    manager = font_manager.fontManager
    # matplotlib lists fonts once and for all, and so misses any that were installed later.
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):
            manager.addfont(path)
    fonts = sorted(
        (font for font in manager.ttflist if _is_usable(font, get_data_path())),
        key=lambda font: (font.name != BASE, "Sans" not in font.name, font.name),
    )
    return {font.name: font.fname for font in fonts}


def _is_usable(font: "FontEntry", bundled_folder: str) -> bool:
    # matplotlib's other fonts are for formulas, color fonts draw blank, and Last Resort is boxes.
    is_bundled = font.fname.startswith(bundled_folder)
    return (
        (font.style, font.weight, font.stretch) == ("normal", 400, "normal")
        and (font.name == BASE or not is_bundled)
        and not re.search("Color|Last ?Resort", font.name)
    )
