"""Whether any parser slows down more than its input grows, on text made to be awkward."""

import itertools
import tempfile
import time
import timeit
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.core.errors import WordparError
from bot.reading import parse_recap, parse_shares, read_answers
from bot.reading.files.history import open_history
from bot.reading.shares.typed import parse_rows
from solver import SolverError

SHORT, LONG = 4_000, 40_000  # characters
PIECES = (
    *(" ", "\n", "*", "1", "a", "@", ":", '"', "[", "/", ",", "🟩", "🟩 ", "⬛⬛⬛⬛⬛\n", "<@1"),
    *("Wordle ", "Wordle 1 3/6 ", "3/6: @a ", "1/1/22, ", "1/1/22, 7:00 - a: ", "crane "),
)


def from_file(read: Callable[[Path], object], text: str) -> object:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "file").write_text(text, encoding="utf-8")
        return read(Path(folder, "file"))


def whole_chat(path: Path) -> object:
    return list(open_history(path, path.name).items)


# Each parser, and an opening that takes it past its first checks.
PARSERS: dict[str, tuple[Callable[[str], object], str]] = {
    "shares": (parse_shares, "Wordle 1,000 3/6\n"),
    "recaps": (parse_recap, "Here are yesterday's results:\n3/6: "),
    "rows": (parse_rows, "crane "),
    "WhatsApp": (partial(from_file, whole_chat), "1/1/22, 7:00 - a: "),
    "results CSV": (partial(from_file, whole_chat), "puzzle,name,guesses\n"),
    "Discord": (partial(from_file, whole_chat), "a — 7:00\n"),
    "Messages": (partial(from_file, whole_chat), "a:\n\t"),
    "Telegram": (partial(from_file, whole_chat), '{"messages": [{"type": "", "text": "'),
    "table": (partial(from_file, whole_chat), "sender,text\na,"),
    "wide sheet": (partial(from_file, whole_chat), "puzzle,a\n300,3\n"),
    "answers CSV": (partial(from_file, read_answers), "puzzle,word\n"),
}


def seconds(parse: Callable[[str], object], text: str) -> float:
    def once() -> None:
        with suppress(WordparError, SolverError):
            parse(text)

    return min(timeit.repeat(once, timer=time.process_time, number=1, repeat=5))


def main() -> None:
    print(f"The worst growth in CPU time, from {SHORT:,} characters to {LONG:,}")
    for name, (parse, opening) in PARSERS.items():
        growth = []
        for start, piece in itertools.product(("", opening), PIECES):
            short, long = (seconds(parse, start + piece * (n // len(piece))) for n in (SHORT, LONG))
            growth.append((long / max(short, 1e-4), long, piece))
        times, _, piece = max(growth)
        slowest = max(long for _, long, _ in growth)
        print(
            f"{name:12}{times:5.1f} times, on {piece!r}; the slowest took {1000 * slowest:.0f} ms"
        )


if __name__ == "__main__":
    main()
