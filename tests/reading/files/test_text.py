import os
import random

import pytest

from bot.core.errors import FileError
from bot.reading.files.text import MAX_TEXT_BYTES, read_text

TEXT = "# café – “ours”\nDISCORD_TOKEN=abc\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_and_line_end_reads_the_same(tmp_path, encoding, line_end):
    (tmp_path / "f").write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert read_text(tmp_path / "f") == TEXT


def test_utf8_that_is_cut_off_inside_a_character_is_refused(tmp_path):
    (tmp_path / "f").write_bytes("a 🟩🟩".encode()[:-1])
    with pytest.raises(FileError, match="cut off in the middle of a character"):
        read_text(tmp_path / "f")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
def test_wide_text_that_has_lost_a_byte_is_refused(tmp_path, encoding):
    data = ("Wordle 300 2/6\n⬛🟨⬛🟨⬛\n🟩🟩🟩🟩🟩\n" * 20).encode(encoding)
    (tmp_path / "f").write_bytes(data[:501] + data[502:])
    with pytest.raises(FileError, match="damaged"):
        read_text(tmp_path / "f")


@pytest.mark.parametrize("encoding", ["utf-32-le", "utf-32-be"])
def test_utf32_needs_no_byte_order_mark(tmp_path, encoding):
    (tmp_path / "f").write_bytes(TEXT.encode(encoding))
    assert read_text(tmp_path / "f") == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_encoding_may_first_show_after_a_megabyte_of_ascii(tmp_path, encoding):
    (tmp_path / "f").write_bytes(("plain talk\n" * 100_000 + TEXT).encode(encoding))
    assert read_text(tmp_path / "f")[-len(TEXT) :] == TEXT


@pytest.mark.parametrize(
    "text",
    ["", "a", "José", "«\xa0café\xa0» „Spaß“\n", "MZ,1\n", "ID3,1\n"],
)
def test_short_or_odd_text_is_not_taken_for_something_else(tmp_path, text):
    (tmp_path / "f").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "f") == text


def test_utf8_that_quotes_another_charset_is_still_utf8(tmp_path):
    text = 'A: try <meta charset="windows-1252">\nB: 🟩🟩\n'
    (tmp_path / "f").write_bytes(text.encode())
    assert read_text(tmp_path / "f") == text


def test_a_picture_is_named_as_such(tmp_path):
    (tmp_path / "f").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    with pytest.raises(FileError, match="is a picture"):
        read_text(tmp_path / "f")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(random.Random(1).randbytes(2000), "binary"), (bytes(500), "binary"), (b"%PDF-1.7", "a PDF")],
    ids=["random", "zeros", "pdf"],
)
def test_a_file_that_is_not_text_is_named_as_such(tmp_path, data, cause):
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(FileError, match=cause):
        read_text(tmp_path / "f")


@pytest.mark.parametrize(
    ("name", "cause"), [("gone", "does not exist"), ("", "is a folder"), ("x" * 999, "cannot be")]
)
def test_a_path_that_cannot_be_read_says_why(tmp_path, name, cause):
    with pytest.raises(FileError, match=cause):
        read_text(tmp_path / name)


def test_a_file_over_the_limit_is_refused(tmp_path):
    (tmp_path / "f").touch()
    os.truncate(tmp_path / "f", MAX_TEXT_BYTES + 1)
    with pytest.raises(FileError, match="limit of 16 MiB"):
        read_text(tmp_path / "f")
