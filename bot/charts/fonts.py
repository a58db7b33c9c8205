"""Which fonts can draw someone's name: the bundled DejaVu Sans, and then the system's."""

import os
import re
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import uharfbuzz
from PIL import ImageFont

from bot.core.names import JOINERS, plain

BASE = Path(__file__).parent / "dejavu" / "DejaVuSans.ttf"
BOLD = BASE.with_name("DejaVuSans-Bold.ttf")

_INVISIBLE = JOINERS + "\u200f"  # which need no glyph
_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
)


def warm_up() -> None:
    """List the system's fonts now, so that no chart has to wait for it."""
    _installed()


def drawable(text: str) -> str | None:
    """As much of `text` as says the same and can be drawn, or None if it needs a fallback."""
    text = plain(text)
    if not fonts_for(text):
        # Ornate letters have plain forms, and a name still reads without its emoji.
        text = plain("".join(char if fonts_for(char) else _simplified(char) for char in text))
        if not fonts_for(text) or not any(map(str.isalnum, text)):
            return None
    return text


def _simplified(char: str) -> str:
    is_symbol = unicodedata.category(char).startswith("S")
    return " " if is_symbol else unicodedata.normalize("NFKC", char)


def fonts_for(text: str, bold: bool = False) -> list[Path]:
    """The font of each character, or an empty list if some character has none.

    Only the base font has a bold, so text that needs another is regular throughout.
    """
    for font in (BOLD, BASE) if bold else (BASE,):
        if text.isascii() or _has(font, text):
            return [font] * len(text)
    chosen: list[Path | None] = []
    for run in _script_runs(text):
        # Letters join only within one font, so changing it inside a run is the last resort.
        whole = _first_with(run)
        chosen += [whole or _first_with(char) for char in run]
    return [] if None in chosen else [font for font in chosen if font]


def _script_runs(text: str) -> list[str]:
    """`text`, cut wherever the script changes. A letter's Unicode name begins with its script."""
    runs: list[str] = []
    script = None
    for char in text:
        own = unicodedata.name(char, "").partition(" ")[0]
        follows = unicodedata.category(char).startswith(("M", "Z", "Cf"))  # marks, spaces, joiners
        if runs and (follows or own == script):
            runs[-1] += char
        else:
            runs.append(char)
            script = own
    return runs


@lru_cache(maxsize=1024)
def _first_with(text: str) -> Path | None:
    return next((font for font in (BASE, *_installed()) if _has(font, text)), None)


def load(file: Path) -> uharfbuzz.Font:
    try:
        blob = uharfbuzz.Blob.from_file_path(file)
    except uharfbuzz.HarfBuzzError:  # removed since it was listed, so it has no characters
        blob = uharfbuzz.Blob(b"")
    return uharfbuzz.Font(uharfbuzz.Face(blob))


def _has(file: Path, text: str) -> bool:
    font = load(file)
    return all(char in _INVISIBLE or font.get_nominal_glyph(ord(char)) for char in text)


@cache
def _installed() -> tuple[Path, ...]:
    """The regular style of each of the system's families, with those most like the base first."""
    families = {}
    for folder in _FOLDERS:
        with suppress(OSError, RuntimeError):  # a service may have no home, or no right to it
            for file in sorted(Path(os.path.expandvars(folder)).expanduser().rglob("*")):
                if family := _usable_family(file):
                    families[family] = file
    in_order = sorted(families, key=lambda family: ("Sans" not in family, family))
    return tuple(families[family] for family in in_order)


def _usable_family(file: Path) -> str | None:
    if file.suffix.lower() in (".ttf", ".ttc", ".otf", ".otc"):
        with suppress(OSError):
            family, style = ImageFont.FreeTypeFont(file).getname()
            # Color fonts draw blank, and Last Resort is boxes.
            is_blank = re.search("Color|Last ?Resort", family or "")
            if style in ("Regular", "Book", "Roman", "Normal", "W3") and not is_blank:
                return family
    return None
