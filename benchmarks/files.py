"""The memory and CPU time of `wordpar league` on large files, under a 2 GB cap. Needs Linux.

Name cases to run only those: python benchmarks/files.py whatsapp telegram
"""

import itertools
import json
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import partial
from pathlib import Path

from openpyxl import Workbook

from bot.core.puzzles import day_of
from bot.reading.files.history import MAX_CHAT_BYTES
from bot.reading.files.text import MIB

CAP = 2_000_000_000  # bytes of address space
PUZZLES = range(200, 2000)
GRID = "⬛🟨⬛⬛⬛\n⬛🟩🟩⬛🟨\n🟩🟩🟩⬛🟨\n🟩🟩🟩🟩🟩"
TALK = "That one took my whole commute, and I had four letters from the second guess on 😅"


def messages(talk: int = 3) -> Iterator[tuple[date, str, str]]:
    """Days, senders and texts without end. Each result is new, with `talk` messages after it."""
    for player in itertools.count():
        for puzzle in PUZZLES:
            yield day_of(puzzle), f"Player {player}", f"Wordle {puzzle:,} 4/6\n\n{GRID}"
            yield from [(day_of(puzzle), f"Player {player}", TALK)] * talk


def whatsapp(talk: int = 3) -> Iterator[str]:
    return (f"{day:%m/%d/%y}, 7:00 PM - {name}: {text}\n" for day, name, text in messages(talk))


def table() -> Iterator[str]:
    yield "date,sender,text\n"
    yield from (f'{day} 19:00:00,{name},"{text}"\n' for day, name, text in messages())


def telegram() -> Iterator[str]:
    yield '{"name": "Ours", "messages": [\n'
    for day, name, text in messages():
        fields = {"type": "message", "date": f"{day}T19:00:00", "from": name, "text": text}
        yield json.dumps(fields, ensure_ascii=False, indent=1) + ",\n"


def write(parts: Callable[[], Iterable[str]], size: int, path: Path) -> None:
    ending = b"{}]}" if parts is telegram else b""
    with path.open("wb") as file:
        for part in map(str.encode, parts()):
            if file.tell() + len(part + ending) > size:
                break
            file.write(part)
        file.write(ending)


def write_zip(start: str, piece: str, path: Path) -> None:
    """A few MB that unpack to the size limit."""
    block = piece.encode() * (MIB // len(piece.encode()))
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("_chat.txt", "w") as chat,
    ):
        chat.write(start.encode())
        for _ in range(MAX_CHAT_BYTES // MIB - 1):
            chat.write(block)


def write_workbook(players: int, path: Path) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(["Puzzle", *(f"Player {number}" for number in range(players))])
    for puzzle in PUZZLES:
        sheet.append([puzzle, *[4] * players])
    book.save(path)


CASES: dict[str, Callable[[Path], None]] = {
    "whatsapp 10 MiB": partial(write, whatsapp, 10 * MIB),
    "whatsapp 100 MiB": partial(write, whatsapp, 100 * MIB),
    "results-only 100 MiB": partial(write, partial(whatsapp, 0), 100 * MIB),
    "table 10 MiB": partial(write, table, 10 * MIB),
    "table 100 MiB": partial(write, table, 100 * MIB),
    "telegram 10 MiB": partial(write, telegram, 10 * MIB),
    "telegram 100 MiB": partial(write, telegram, 100 * MIB),
    "workbook of 40 players": partial(write_workbook, 40),
    "workbook of 400 players": partial(write_workbook, 400),
    "limit of WhatsApp": partial(write, partial(whatsapp, 4), MAX_CHAT_BYTES),
    "zip of one message": partial(write_zip, "4/17/22, 7:00 PM - A: 🟩", "\n"),
    "zip of JSON lists": partial(write_zip, '{"messages": [{"text": [', "[],"),
    "zip of one row": partial(write_zip, "puzzle,name,guesses\n", '"\n",'),
}


def measure(path: Path) -> str:
    process = subprocess.Popen(
        [sys.executable, "-m", "bot", "league", str(path), "--json"],
        env=os.environ | {"WORDPAR_ANSWER_URL": "off", "WORDPAR_DB": str(path.parent / "none.db")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_AS, (CAP, CAP)),
    )
    said = process.stderr.read() if process.stderr else ""
    _, status, used = os.wait4(process.pid, 0)
    outcome = f"refused: {said.replace(str(path), 'FILE')[-150:].strip()}" if status else "read"
    return (
        f"{used.ru_maxrss * 1024 / 1e6:5.0f} MB {used.ru_utime + used.ru_stime:6.1f} s  {outcome}"
    )


def main() -> None:
    for name, make in CASES.items():
        if not sys.argv[1:] or name.split()[0] in sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder:
                make(path := Path(folder, "file"))
                print(f"{name:25}{measure(path)}", flush=True)


if __name__ == "__main__":
    main()
