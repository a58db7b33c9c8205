"""What rows of colors say about the answer, put into words."""

from collections import Counter
from collections.abc import Sequence

Row = tuple[str, str]  # a guess and its colors
History = Sequence[Row]

_PLACES = ("first", "second", "third", "fourth", "fifth")
_TIMES = ("no", "one", "two", "three", "four", "five")


def revealed(row: Row) -> Counter[str]:
    """How many copies of each letter a row proves the answer to have."""
    return Counter(letter for letter, color in zip(*row, strict=True) if color != "B")


def hard_mode_breach(history: History, word: str) -> str | None:
    """The rule of hard mode that `word` breaks, if any."""
    for guess, colors in history:
        for slot, letter in enumerate(guess):
            if colors[slot] == "G" and word[slot] != letter:
                return f"the {_PLACES[slot]} letter must be {letter.upper()}"
        for letter, count in revealed((guess, colors)).items():
            if word.count(letter) < count:
                return f"it must contain {_copies(count, letter)}"
    return None


def ignored_clue(history: History, word: str) -> str | None:
    """The first clue that rules `word` out as the answer, such as "CRANE showed no E"."""
    for guess, colors in history:
        shown = revealed((guess, colors))
        for slot, letter in enumerate(guess):
            if word.count(letter) < shown[letter]:
                return f"{guess.upper()} showed {_copies(shown[letter], letter)}"
            if colors[slot] == "B" and word.count(letter) > shown[letter]:
                return f"{guess.upper()} showed {_at_most(shown[letter], letter)}"
            if (colors[slot] == "G") != (word[slot] == letter):
                return f"{guess.upper()} showed {_place(letter, slot, colors[slot])}"
    return None


def clash(earlier: Row, row: Row) -> str | None:
    """Why no letters at all could give both rows, if one clue of each says so."""
    before, now = revealed(earlier), revealed(row)
    name = earlier[0].upper()
    for slot, (old, old_color, new, new_color) in enumerate(zip(*earlier, *row, strict=True)):
        if new_color == "B" and before[new] > now[new]:
            has = _at_most(now[new], new)
            return f"{name} showed {_copies(before[new], new)}, but this row shows {has}"
        if old_color == "B" and now[old] > before[old]:
            had = _at_most(before[old], old)
            return f"{name} showed {had}, but this row shows {_copies(now[old], old)}"
        greens = (old_color == "G") + (new_color == "G")
        if greens == (1 if old == new else 2):
            had, has = _place(old, slot, old_color), _place(new, slot, new_color)
            return f"{name} showed {had}, but this row shows {has}"
    return None


def _copies(count: int, letter: str) -> str:
    if count > 1:
        return f"{_TIMES[count]} {letter.upper()}s"
    return f"{'an' if letter in 'aefhilmnorsx' else 'a'} {letter.upper()}"


def _at_most(count: int, letter: str) -> str:
    return f"{'only ' * bool(count)}{_TIMES[count]} {letter.upper()}{'s' * (count > 1)}"


def _place(letter: str, slot: int, color: str) -> str:
    return f"that {letter.upper()} is {'not ' * (color != 'G')}the {_PLACES[slot]} letter"
