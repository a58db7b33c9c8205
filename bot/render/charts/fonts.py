"""Which installed fonts can draw someone's name."""

import re
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache

import matplotlib
from matplotlib import font_manager, ft2font

BASE = "DejaVu Sans"  # comes with matplotlib

_LONGEST = 100
_JOINERS = "\u200c\u200d"  # part of the spelling in Persian and the Indic scripts
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f\u20e3\U000e0100-\U000e01ef]")
_STACKED_ACCENTS = re.compile("([\u0300-\u036f]{2})[\u0300-\u036f\u0489]+")
# Hebrew, Arabic and the scripts of South and Southeast Asia, whose letters join or reorder.
_NEEDS_SHAPING = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")


def plain(text: str) -> str:
    """`text` on one line, without control characters, direction marks or towers of accents."""
    text = _BLANK.sub("", " ".join(unicodedata.normalize("NFC", text).split()))
    kept = (char for char in text if unicodedata.category(char)[0] != "C" or char in _JOINERS)
    return _STACKED_ACCENTS.sub(r"\1", "".join(kept))[:_LONGEST].strip(" " + _JOINERS)


def drawable(text: str) -> str | None:
    """As much of `text` as says the same and can be drawn, or None if it needs a stand-in."""
    text = plain(text)
    # matplotlib shapes text from version 3.11 on.
    if _NEEDS_SHAPING.search(text) and not hasattr(ft2font, "__libraqm_version__"):
        return None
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
    missing = set(text) - set(_JOINERS)
    chosen = []
    for family, path in _installed().items():
        covered = _covered(missing, path)
        if covered or family == BASE:
            chosen.append(family)
        missing -= covered
        if not missing:
            return tuple(chosen)
    return ()


def _covered(chars: set[str], path: str) -> set[str]:
    try:
        font = ft2font.FT2Font(path)
    except (OSError, RuntimeError):  # removed since matplotlib listed it
        return set()
    return {char for char in chars if font.get_char_index(ord(char))}


@cache
def _installed() -> dict[str, str]:
    """Each usable family's file, with the best matches for the base font first."""
    manager = font_manager.fontManager
    # matplotlib lists fonts once and for all, and so misses any that were installed later.
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):
            manager.addfont(path)
    fonts = sorted(
        filter(_is_usable, manager.ttflist),
        key=lambda font: (font.name != BASE, "Sans" not in font.name, font.name),
    )
    return {font.name: font.fname for font in fonts}


def _is_usable(font: font_manager.FontEntry) -> bool:
    # matplotlib's other fonts are for formulas, color fonts draw blank, and Last Resort is boxes.
    is_bundled = font.fname.startswith(matplotlib.get_data_path())
    return (
        (font.style, font.weight, font.stretch) == ("normal", 400, "normal")
        and (font.name == BASE or not is_bundled)
        and not re.search("Color|Last ?Resort", font.name)
    )
