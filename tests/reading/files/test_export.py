import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.errors import FileError
from bot.core.models import ExportRow
from bot.reading.files.export import export_file, export_lines
from tests.reading.histories import posts_and_rows

HEADER = "puzzle,user_id,name,guesses,hard,assisted,source\r\n"
ROWS = [
    ExportRow(1702, 900000000000001111, "Player A", 4, True, False, "paste"),
    ExportRow(1703, None, "B, the second", None, False, True, "recap"),
]


def read(data):
    Path("export").write_bytes(data.encode() if isinstance(data, str) else data)
    return posts_and_rows(Path("export"))


def write_export(rows):
    return export_file([export_lines(rows)])


def named(name):
    return ExportRow(1702, 7, name, 4, False, False, "paste")


def test_the_export_is_plain_csv_with_x_for_a_failure():
    assert write_export(ROWS).decode() == (
        f"{HEADER}1702,900000000000001111,Player A,4,true,false,paste\r\n"
        '1703,,"B, the second",X,false,true,recap\r\n'
    )


def test_an_export_beyond_ascii_tells_excel_that_it_is_utf8():
    assert write_export([named("山田")]).startswith(b"\xef\xbb\xbfpuzzle,")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "'@SUM(A1)"),
        ("+1 555", "'+1 555"),
        ("a;=1+1", "a;'=1+1"),
        ("007", "'007"),
        ("True", "'True"),
        ("a\x1b[2J", "a [2J"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    assert list(csv.reader(write_export([named(name)]).decode().splitlines()))[1][2] == cell


@given(st.text("ab1 ,;'\"=-@é🦊", min_size=1).map(str.strip))
def test_any_name_survives_the_round_trip(name):
    assert read(write_export([*ROWS, named(name)])) == [*ROWS, named(name)]


def test_an_export_that_a_german_spreadsheet_saved_reads_the_same():
    saved = (
        "sep=;\n25.12.2026, 09:00 - Stand;;\n\nPuzzle;User ID;Name;Guesses;Hard;Assisted;Source;\n"
        "1.702;900000000000001111;Player A;4,00;WAHR;FALSCH;paste;\n;;;;;;;\n"
        "1703;;B, the second;x;FALSCH;WAHR;recap;\n"
    )
    assert read(saved.encode("utf-16")) == ROWS


@pytest.mark.parametrize("rounded", ["9E+17", '"9,00E+17"', "900000000000001000"])
def test_players_whose_ids_were_rounded_are_told_apart_by_name(rounded):
    lines = [f"{n},{rounded},{name},4,,,\n" for n, name in [(1, "A"), (1, "B"), (2, "A")]]
    a, b, a_again = (row.user_id for row in read(HEADER + "".join(lines)))
    assert a == a_again != b


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("1,7,A,9,,,", 'line 2: the guesses cell is "9"'),
        ("1,7,A", "line 2: the guesses cell is empty"),
        ("one,7,A,4,,,", "the puzzle cell"),
        ("1,me,A,4,,,", "the user_id cell"),
        ("1,7,A,4,maybe,,", "the hard cell"),
        ('1,7,A,4,,,"paste\n2,7,A,4,,,', "never closed"),
        ("1,9E+17,A,4,,,\n1,9E+17,A,5,,,", "line 3: a spreadsheet has rounded the ids"),
    ],
)
def test_a_bad_cell_is_named_with_its_line(lines, cause):
    with pytest.raises(FileError, match=cause):
        read(f"{HEADER}{lines}\n")
