"""Guesses and the keyboard, in color where the terminal has any."""

from rich.text import Text

from bot.terminal.console import console
from solver.clues import History
from solver.practice import letters_used

# The terminal's own colors: on one with only 16, the game's exact green would come out gray.
STYLES = {"G": "black on green", "Y": "black on bright_yellow", "B": "bright_white on bright_black"}
KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
KEY_GROUPS = {"G": "Green", "Y": "Yellow", "B": "Gray", None: "Unused"}


def tiles(word: str, colors: str, *, wide: bool = False) -> Text:
    """A guess with each letter on its color. Without color, it is just the word."""
    pad = " " if wide and _has_color() else ""
    pairs = zip(word.upper(), colors, strict=True)
    return Text.assemble(*((pad + letter + pad, STYLES[color]) for letter, color in pairs))


def row(word: str, colors: str, *, wide: bool = False) -> Text:
    """Tiles with their colors spelled out too, for pipes and for people who confuse them."""
    return Text.assemble(tiles(word, colors, wide=wide), " ", (colors, "dim"))


def grid(history: History) -> Text:
    """The rows so far, numbered."""
    lines = (Text(f"{turn} ") + row(*played, wide=True) for turn, played in enumerate(history, 1))
    return Text("\n").join(lines)


def keyboard(history: History) -> Text:
    """Each letter's best color so far: as a keyboard, or without color as lists."""
    used = letters_used(history)
    if not _has_color():
        return Text(_letter_lists(used))
    keys = Text()
    for indent, letters in enumerate(KEY_ROWS):
        keys.append("\n" + " " * 2 * indent)
        for letter in letters:
            keys.append(f" {letter.upper()} ", STYLES[used[letter]] if letter in used else None)
    return keys


def _letter_lists(used: dict[str, str]) -> str:
    alphabet = sorted("".join(KEY_ROWS))
    groups = {
        name: "".join(letter for letter in alphabet if used.get(letter) == color)
        for color, name in KEY_GROUPS.items()
    }
    return "  ".join(f"{name}: {letters.upper()}" for name, letters in groups.items() if letters)


def _has_color() -> bool:
    screen = console()
    return screen.color_system is not None and not screen.no_color
