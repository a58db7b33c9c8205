"""Words and colors as text, and the plain scorer that the compiled one is tested against."""

import re
import unicodedata

from solver.errors import MalformedColorsError, MalformedWordError

LENGTH = 5
TURNS = 6
FAILURE = 7  # what a lost game counts as
PATTERNS = 3**LENGTH
WIN = PATTERNS - 1
ALL_GREEN = "G" * LENGTH

_SPELLINGS = {"G": "G2🟩🟧", "Y": "Y1🟨🟦", "B": "BW0X-._⬛⬜–"}
COLOR_OF = {symbol: color for color, symbols in _SPELLINGS.items() for symbol in symbols}
_IGNORED = re.compile(r"[\s,\ufe0e\ufe0f\u200b-\u200f\u2060\ufeff]")


def score_guess(guess: str, answer: str) -> str:
    """The colors that `guess` gets when the answer is `answer`, such as "GBGBB"."""
    pairs = list(zip(parse_word(guess), parse_word(answer), strict=True))
    unused = [wanted for played, wanted in pairs if played != wanted]
    colors = ""
    for played, wanted in pairs:
        if played == wanted:
            colors += "G"
        elif played in unused:
            unused.remove(played)
            colors += "Y"
        else:
            colors += "B"
    return colors


def parse_word(text: str) -> str:
    """Five lower-case letters, from a word in any case."""
    if not isinstance(text, str):
        raise MalformedWordError(f"{excerpt(repr(text))} is not a Wordle word: give it as text.")
    word = unicodedata.normalize("NFKC", text).strip().lower()
    if not re.fullmatch(r"[a-z]{5}", word):
        raise MalformedWordError(
            f"{excerpt(text)} is not a Wordle word: it needs five letters from A to Z."
        )
    return word


def parse_colors(text: str) -> str:
    """Five of G, Y and B, from any of the ways that people type colors."""
    # Phones turn "..." and "--" into one character each.
    symbols = _IGNORED.sub("", text).replace("…", "...").replace("—", "--").upper()
    if len(symbols) != LENGTH or not set(symbols) <= COLOR_OF.keys():
        raise MalformedColorsError(
            f"{excerpt(text)} is not five colors. Use G for green, Y for yellow and B or W for "
            "gray, as in BYBBG, or paste the squares."
        )
    return "".join(COLOR_OF[symbol] for symbol in symbols)


def to_pattern(colors: str) -> int:
    """Colors as a number in base 3, first tile first: gray is 0, yellow 1 and green 2."""
    return int(colors.translate(str.maketrans("BYG", "012")), 3)


def to_colors(pattern: int) -> str:
    """The inverse of `to_pattern`."""
    return "".join("BYG"[pattern // 3**slot % 3] for slot in reversed(range(LENGTH)))


def excerpt(text: str) -> str:
    """Someone's input, short and printable enough to quote back to them."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:30])
    return f'"{shown}…"' if len(text) > 30 else f'"{shown}"'
