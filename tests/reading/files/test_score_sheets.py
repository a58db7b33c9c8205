import io
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bot.core.errors import FileError
from bot.core.puzzles import day_of
from bot.reading.files import workbooks
from tests.reading.histories import GAMES, as_csv, filtered, scores

# Puzzle 1900 is 2026-09-01.
WEEK = {("Ann", 1900): 3, ("Bo", 1900): 7, ("Ann", 1901): 4, ("Bo", 1902): 5}
DELIMITERS = st.sampled_from(",;\t")
DAYS = st.sampled_from(
    [("Wordle #", "{:,}".format), ("Date", day_of), ("date", lambda n: f"{day_of(n):%d %b %Y}")]
)


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def wide(games, title, spell):
    names = sorted({name for name, _ in games})
    puzzles = sorted({puzzle for _, puzzle in games})
    days = ([spell(p), *(games.get((name, p), "") for name in names)] for p in puzzles)
    return [[title, *names], *days, ["Total", *[3] * len(names)]]


@given(GAMES, DAYS, DELIMITERS, st.permutations(range(3)))
def test_any_long_sheet_is_read_back(games, day, delimiter, order):
    title, spell = day
    rows = [(title, "Player", "Score"), *((spell(p), name, n) for (name, p), n in games.items())]
    assert scores(as_csv([[row[i] for i in order] for row in rows], delimiter)) == games


@given(GAMES, DAYS, DELIMITERS)
def test_any_wide_sheet_is_read_back(games, day, delimiter):
    assert scores(as_csv(wide(games, *day), delimiter)) == games


@settings(max_examples=15)
@given(GAMES, DAYS)
def test_any_workbook_is_read_back(games, day):
    assert scores(workbook(Scores=wide(games, *day))) == games


@pytest.mark.parametrize(
    "text",
    [
        "author_name,wordleNumber,attempts\nAnn,1900,3/6\nBo,1900,X/6\nann,1901,4*\nBo,#1902,5.0",
        "id,user,game,day,tries\n1,Ann,Wordle,1900,3\n2,Bo,Wordle,1900,x\n3,Bo,Nerdle,1900,2\n"
        "4,Ann,Wordle,1901,4\n5,Bo,Wordle,1901,-\n6,Bo,Wordle,1902,5",
        "name,puzzle,guesses,solved\nAnn,1900,3,yes\nBo,1900,6,no\nAnn,1901,4,yes\nBo,1902,5,yes",
        "name,puzzle,guesses,won\nAnn,1900,3,1\nBo,1900,7,0\nAnn,1901,4,0\nBo,1902,5,1\nTotal,,19,",
        "Day,Date,Ann,Bo,Avg,Winner\n1,9/1/26,3,X,5,Ann\n2,9/2/26,4,-,4,Ann\n3,9/3/26,,5,5,Bo",
        "Date:,2026-09-05\n\n#,Ann's score,Bo's score,Min,Max\n1900,3,7,3,7\n1901,4,,4,4\n"
        "Week 1 total,7,7\n1902,,5,5,5\nGames,2,2\n3,1,0\n4,1,0",
        ",Ann,Bo\nAverage,3.5,6\n2026-09-01,3,X\n2026-09-02,4,\n2026-09-03,,5\n2026-09-04,,\n,7,12",
        "Datum;Ann;Bo\n01.09.2026;3;7\n02.09.2026;4;\n03.09.2026;;5\nSchnitt;3,5;6",
        "Who is it?,Which Wordle?,How many guesses?\nAnn,1900,3\nBo,1900,X\nAnn,1901,4\nBo,1902,5",
        "Name,Wordle,Rows\nAnn,1900,3\nBo,1900,F\nAverage,1900,5\nAnn,1901,4\nBo,1902,5",
        "user_id,name,puzzle,guesses\nU1,Ann,1900,3\nU2,Bo,1900,7\nU1,Ann,1901,4\nU2,Bo,1902,5",
        'name,puzzle,score,note\nAnn,1900,3,"a\nb, c, d, e"\nBo,1900,7\nAnn,1901,4\nBo,1902,5',
        "Jour,Ann,Bo\n1788264000,3,X\nWed Sep 2 08:00:00 2026,4,\n2026-09-03,,5\nSep 2026,3.5,6",
        "N°,Ann,Bo\n1900,6-Mar,X/6\n1901,04-Jun,\n1902,,2026-05-06 00:00:00\n7 = fail,,",
        "#,Ann,Bo,Low,Day of week,Ann points\n1900,3,7,3,2,1\n1901,4,,4,3,1\n1902,,5,5,4,2",
        "#,Ann,Bo,Winner,Score\n1900,3,7,Ann,3\n1901,4,,Ann,4\n1902,,5,Bo,5",
        "#,Ann,Bo,,Name,Score\n1900,3,7,,Ann,7\n1901,4,,,Bo,12\n1902,,5,,,",
        "Puzzle,Ann,Bo\n" + "".join(f"{n},,\n" for n in range(1900)) + "1900,3,7\n1901,4,\n1902,,5",
    ],
    ids=lambda text: text[:30],
)
def test_sheets_as_people_keep_them(text):
    assert scores(text) == WEEK


def test_a_column_of_words_gives_the_answers_and_what_is_passed_over_is_named():
    _, file_filter = filtered(
        "Wordle,Word,Ann,Notes\n1900,CRANE,3,hi\n1901,cran,4,\n1902,false,,\nMean,,3"
    )
    assert file_filter.words == {1900: "crane", 1902: "false"}
    assert re.findall('"(.*?)"', " ".join(file_filter.remarks)) == ["Mean", "cran", "Notes"]


def test_scores_with_no_name_above_them_are_reported():
    found, file_filter = filtered("Puzzle,Ann,\n1900,3,7")
    assert found == {("Ann", 1900): 3}
    assert file_filter.remarks == ['Passed over scores with no name above them: "column 3".']


def test_rows_typed_into_an_export_join_their_player_but_an_unlinked_name_does_not():
    text = "puzzle,user_id,name,guesses,source\n1,,ann,2,\n2,9,Ann,3,paste\n3,,ANN,4,recap\n"
    assert scores(text) == {("Ann", 1): 2, ("Ann", 2): 3, ("ANN", 3): 4}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("puzzle,Ann\n1900,3\n1901,8\n1902,4", 'line 3: the “Ann” cell is "8"'),
        ("date,Ann\n2026-09-01,3\n2026-09-31,4\n2026-10-01,4", "line 3: the date cell"),
        ("date,Ann\n2026-09-01,3\n,4", "line 3: the date cell is empty"),
        ("date,name,score\n2026-09-01,Ann,3\nyesterday,Ann,4", "line 3: the date cell"),
        ("date,Ann\n04/05/2024,3", "ambiguous"),
        ("date,Ann\n1-Sep,3\n2-Sep,4", 'line 2: the date "1-Sep" has no year'),
        ("puzzle,Ann,Bo\n1900,3,7\npuzzle,Bo,Ann\n1901,4,5", "line 3: the header comes again"),
        ("name,puzzle,took\nAnn,1900,3\nBo,1900,4", "no column called guesses"),
        ("Player,1900,1901,1902\nAnn,3,4,\nBo,X,,5", "a column for each day"),
        ("order,item,boxes\n1001,tea,3\n1002,jam,4", "is no score sheet"),
        ("date,guesses\n2026-09-01,3", "does not say whose"),
        ("puzzle,Ann,ann\n1900,3,4", "2 columns of scores"),
        ("day,Ann,Bo\n1,3,4\n2,4,4\n", "needs a column called puzzle or date"),
        ("puzzle,name,score,word\n1,A,3,crane\n1,B,3,slate", "two words for Wordle 1"),
    ],
)
def test_nothing_in_a_sheet_is_guessed(text, cause):
    with pytest.raises(FileError, match=cause):
        scores(text)


def test_every_sheet_of_scores_in_a_workbook_is_read():
    found, file_filter = filtered(
        workbook(
            Rules=[["Lowest wins"]],
            First=[["Date", "Ann", "Bo"], [day_of(1900), 3.0, "X"]],
            Then=[["Player", "Puzzle", "Guesses"], ["ANN", 1901, 4], ["Bo", 1902, 5]],
        )
    )
    assert found == WEEK
    assert "sheet Rules" in file_filter.remarks[0]


def test_a_formula_is_never_run_nor_taken_for_a_day_off():
    rows = [["Puzzle", "=1+1"], [1900, 3], [1901, 4]]
    assert scores(workbook(Scores=rows)) == {("=1+1", 1900): 3, ("=1+1", 1901): 4}
    with pytest.raises(FileError, match=r'line 4: .* is "=B2\+1"'):
        scores(workbook(Scores=[*rows, [1902, "=B2+1"]]))


def edited(data, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as given,
        zipfile.ZipFile(out := io.BytesIO(), "w") as to,
    ):
        for name in given.namelist():
            to.writestr(name, re.sub(old, new, given.read(name)))
    return out.getvalue()


def test_a_formula_gives_the_value_that_was_saved_with_it():
    data = workbook(Scores=[["Puzzle", "Ann"], [1900, "=2+2"]])
    assert scores(edited(data, rb"</f><v ?/>|</f><v></v>", b"</f><v>5</v>")) == {("Ann", 1900): 5}


def test_a_damaged_workbook_is_named_as_such():
    with pytest.raises(FileError, match="workbook that is damaged"):
        scores(edited(workbook(Scores=[["Puzzle", "Ann"], [1900, 3]]), b"</row>", b""))


@pytest.mark.parametrize("limit", ["MAX_WORKBOOK_BYTES", "MAX_ELEMENTS"])
def test_a_workbook_is_limited_by_what_it_unpacks_to(monkeypatch, limit):
    data = workbook(Scores=[["Puzzle", "Ann"], *([n, 3] for n in range(200, 2200))])
    monkeypatch.setattr(workbooks, limit, {"MAX_ELEMENTS": 5000}.get(limit, 3 * len(data)))
    with pytest.raises(FileError, match="limit"):
        scores(data)
