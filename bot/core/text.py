"""Small pieces of text, most of them in Discord's markdown."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from bot.core.names import isolated
from bot.core.puzzles import day_of
from solver.feedback import FAILURE
from solver.pool import masked

_SQUARES = str.maketrans("GYB", "🟩🟨⬛")

INTENT_OFF = (
    "Wordpar cannot read chat, because its Message Content intent is off. Whoever runs it can turn "
    "that on under Bot in Discord's developer portal, and restart it. Until then, use `/submit`."
)


def code_block(lines: Iterable[str]) -> str:
    """Only a backtick could end the block early, so each becomes a look-alike."""
    return "```\n" + "\n".join(lines).replace("`", "ˋ") + "\n```"


def columns(rows: Sequence[Sequence[str]], left: Iterable[int] = (0,)) -> list[str]:
    """Rows in a fixed-width font. The columns in `left` hold words, and the rest figures."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    words = set(left)

    def padded(place: int, cell: str) -> str:
        gap = " " * (widths[place] - cell_len(cell))
        return isolated(cell) + gap if place in words else gap + cell

    return [" ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]


def small(*lines: str) -> str:
    """Discord's small print."""
    return "\n".join(f"-# {line}" for line in lines if line)


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def listed(items: Sequence[str], most: int = 5) -> str:
    """A, B and C; or past `most`, A, B and 7 more."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def shown(word: str) -> str:
    """A word that Wordpar volunteers, in markdown. A slur is masked."""
    return masked(word).upper().replace("*", "•")


def squares(colors: str) -> str:
    return colors.translate(_SQUARES)


def score(guesses: float) -> str:
    """X for a failure, and decimals only for a mean."""
    if guesses == FAILURE:
        return "X"
    return f"{guesses:.0f}" if guesses == int(guesses) else f"{guesses:.2f}"


def signed(figure: float) -> str:
    return f"{figure:+z.2f}"


def dashed(record: Iterable[int]) -> str:
    return "-".join(map(str, record))


def dated(puzzle: int) -> str:
    day = day_of(puzzle)
    return f"{day.day} {day:%b %Y}"
