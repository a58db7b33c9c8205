import json
from dataclasses import dataclass

import numpy as np
import pytest

from bot.cli.console import note, print_json, progress, show, table, write_file
from bot.core.errors import FileError
from bot.core.names import printable


@pytest.fixture(autouse=True)
def no_forced_color(monkeypatch):
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("text", ["[bold]x[/bold]", "[/x]", ":smile:", "=1+1", "word " * 99 + "."])
def test_text_is_printed_as_it_is_in_a_pipe(text, capsys):
    names = table("Name")
    names.add_row(text)
    show(text, style="red")
    show(names)
    assert capsys.readouterr().out == f"{text}\nName\n{text}\n"


def test_escapes_and_direction_marks_are_dropped_but_joined_emoji_stay():
    assert printable("a\x1b[2J\x9b\u202eb\tc\n👩\u200d💻") == "a[2Jb c 👩\u200d💻"


def test_a_note_goes_to_standard_error_without_escapes(capsys):
    note("one\x1b]0;title\x07\ntwo")
    assert capsys.readouterr() == ("", "one]0;title\ntwo\n")


def test_json_takes_dataclasses_and_numpy_values_and_is_ascii(capsys):
    @dataclass
    class Row:
        name: str
        counts: object

    print_json({"rows": (Row("Zoë", np.arange(2)),), "total": np.int64(3)})
    text = capsys.readouterr().out
    assert text.isascii()
    assert json.loads(text) == {"rows": [{"name": "Zoë", "counts": [0, 1]}], "total": 3}


def test_progress_is_silent_in_a_pipe(capsys):
    with progress("Working", 3) as advance:
        advance()
        advance(2)
    assert capsys.readouterr() == ("", "")


def test_a_file_that_cannot_be_written_is_named_with_the_cause(tmp_path):
    with pytest.raises(FileError, match=r"chart\.png: No such file or directory"):
        write_file(tmp_path / "missing" / "chart.png", b"")


def test_a_long_note_on_a_terminal_breaks_between_words(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    note(message := "Try rank-one-counts. " * 12)
    shown = capsys.readouterr().err
    assert max(map(len, shown.splitlines())) <= 80
    assert shown.split() == message.split()
