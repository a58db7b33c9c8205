"""A game as someone types it into a form: its words, their colors, and the puzzle's number."""

import re
import unicodedata

from bot.core.errors import RequestError, WordparError
from bot.reading.shares.grids import SQUARES, tidy
from bot.reading.shares.pastes import HEADER
from solver.feedback import COLOR_OF, LENGTH, excerpt, parse_colors, parse_word

_TOKEN = re.compile(rf"[{SQUARES}]+|[^\s,;:/|=>→`*\"“”(){SQUARES}]+")
# A word that touches its colors, or is joined to them by a dash: crane01002, crane-BYBBG.
_JOINED = re.compile(r"([A-Za-z]{5})(?:-?([-._\dGYBWXgybwx]{5}))")
_ARROW = re.compile(r"(?<=\s)-+>|(?<=[A-Za-z]{5})\s-\s(?=\S{5})")
_EXAMPLE = "Give each word with its colors, as in CRANE BYBBG SPLIT BBYBG."


def parse_words(text: str) -> list[str]:
    """Lower-case words, from text that separates them by spaces, commas, lines or spoiler bars."""
    return [parse_word(token) for token in _TOKEN.findall(tidy(text.replace("||", " ")))]


def parse_rows(text: str) -> list[tuple[str, str]]:
    """(word, colors) pairs, from words and colors that alternate or follow one another."""
    words: list[str] = []
    rows: list[str] = []
    pending = ""  # colors may come a few at a time, as in "G Y B B B"
    for token in _tokens(text):
        if set(token.upper()) <= COLOR_OF.keys():
            if pending and len(pending + token) > LENGTH:
                raise _not_five(pending, len(rows))
            pending += token
            if len(pending) % LENGTH == 0:
                rows += map(parse_colors, re.findall("." * LENGTH, pending))
                pending = ""
        elif pending:
            raise _not_five(pending, len(rows))
        elif _is_mistyped_colors(token):
            parse_colors(token)  # raises, and says how to write them
        else:
            words.append(parse_word(token))
    if pending:
        raise _not_five(pending, len(rows))
    if len(words) != len(rows):
        raise WordparError(
            f"That has {_count(len(words), 'word')} but {_count(len(rows), 'row')} of colors. "
            + _EXAMPLE
        )
    return list(zip(words, rows, strict=True))


def _tokens(text: str) -> list[str]:
    text = HEADER.sub(" ", tidy(text.replace("||", " ")))
    # Phones turn "..." and "--" into one character each. NFKC undoes the first.
    text = _ARROW.sub(" ", unicodedata.normalize("NFKC", text).replace("—", "--"))
    return [part for token in _TOKEN.findall(text) for part in _unjoined(token)]


def _unjoined(token: str) -> tuple[str, ...]:
    joined = _JOINED.fullmatch(token)
    return joined.groups() if joined else (token,)


def _is_mistyped_colors(token: str) -> bool:
    """As in BYRBB. Every Wordle word with four letters that are colors has a vowel."""
    colors = sum(char in COLOR_OF for char in token.upper())
    return colors >= LENGTH - 1 and set(token.lower()).isdisjoint("aeiou")


def _not_five(colors: str, rows_before: int) -> WordparError:
    return WordparError(
        f"Row {rows_before + 1} needs five colors, not {excerpt(colors)}. {_EXAMPLE}"
    )


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def parse_puzzle(text: str) -> int:
    """From 2015, 2,015 or Wordle #2 015."""
    digits = re.sub(r"(?i)wordle|[\s#,.'’]", "", text)
    if not re.fullmatch(r"[0-9]{1,5}", digits):
        raise RequestError(f"{excerpt(text)} is not a puzzle's number. It is in Wordle's share.")
    return int(digits)
