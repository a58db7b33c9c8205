"""Files in the forms that people really have: each gives the right scores, or names its fault."""

import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from bot.core.errors import FileError
from bot.core.models import WORDLE_APP_ID
from bot.features.files.filtering import FileReason
from bot.features.files.gathering import gather
from bot.features.results.intake import Reason
from bot.reading.files.history import open_history
from tests.reading.files.test_chats import discord, telegram_message, whatsapp
from tests.reading.histories import as_csv, filtered, scores
from tests.shares import share

SAMPLES = Path(__file__).parent.parent / "data" / "files"
TOTALS = json.loads((SAMPLES / "expected.json").read_text())
THREE = share(300, 3)


def gathered(data):
    data = data.encode() if isinstance(data, str) else data
    file = gather(open_history(data, "the-file"), 3000, None)
    return {p.name: {day: s.score for day, s in own.items()} for p, own in file.scores.items()}


@pytest.mark.parametrize("name", TOTALS)
def test_each_sample_gives_its_players_games_and_guesses(name):
    found = gathered((SAMPLES / name).read_bytes())
    assert {who: [len(own), sum(own.values())] for who, own in found.items()} == TOTALS[name]


def recap(streak, score):
    heading = f"Your group is on a {streak} day streak! Here are yesterday's results:"
    return f"{heading}\n{score}/6: @Bo\n"


def from_app(when, text):
    return f"Wordle\nAPP\n — {when}\n{text}"


A, B, C = (from_app(f"4/{16 + n}/22, 8:00 AM", recap(5 + n, 2 + n)) for n in range(3))
C_YESTERDAY = from_app("Yesterday at 8:00 AM", recap(7, 4))


@pytest.mark.parametrize(
    "parts",
    [
        (A, A, A, B, C),
        (A, B, A, B, C, C),
        (C, B, A),
        (C_YESTERDAY, A, B),
        (A, B, C_YESTERDAY, C_YESTERDAY),
        (A, B, C, C_YESTERDAY),
        (A, recap(5, 2), B, C),
        (A, B.replace("@Bo", "@Bo (edited)"), C),
        (
            A,
            B.replace(" day streak! Here are yesterday's ", "\xa0day\xa0streak! yesterday's\xa0"),
            C,
        ),
        (A, B.partition("3/6")[0], B, C),
    ],
    ids=range(10),
)
def test_copied_recaps_keep_their_days_in_any_order_and_however_often(parts):
    assert gathered("".join(parts)) == {"Bo": {300: 2, 301: 3, 302: 4}}


@pytest.mark.parametrize("sun", ["", " 🌞", " :sun_with_face:"])
@pytest.mark.parametrize(
    "stray", ["Image", "@Cy\nhello", "Cy\n pinned a message to this channel. — 4/17/22, 9:00 AM"]
)
def test_a_line_below_a_recap_of_failures_is_no_player(sun, stray):
    nobody = f"Nobody got yesterday's Wordle... but today is a new day @Bo{sun}\n{stray}\n"
    assert gathered(A + from_app("4/17/22, 8:00 AM", nobody)) == {"Bo": {300: 2, 301: 7}}


@pytest.mark.parametrize(
    "date", ["4/%d/2022 8:10 AM", "%d.04.2022 08:10", "%d-Apr-22 08:10 AM", "2022/04/%d 8:10"]
)
def test_recaps_in_a_table_may_have_local_dates(date):
    rows = [(WORDLE_APP_ID, "Wordle", date % (16 + n), recap(5 + n, 2 + n)) for n in (0, 1, 1)]
    table = as_csv([("AuthorID", "Author", "Date", "Content"), *rows])
    assert gathered(table) == {"Bo": {300: 2, 301: 3}}


def telegram(texts, **more):
    return json.dumps({"messages": [telegram_message("Ann", text, **more) for text in texts]})


def discord_json(texts):
    common = {"timestamp": "2022-04-15T11:00:00+00:00", "author": {"id": 9**18, "name": "Ann"}}
    return json.dumps({"messages": [{"id": n, "content": t} | common for n, t in enumerate(texts)]})


def table(date):
    return lambda texts: as_csv([("date", "sender", "text"), *((date, "Ann", t) for t in texts)])


def typed(writer):
    return lambda texts: writer([("Ann", texts)])


@pytest.mark.parametrize(
    "write",
    [
        typed(whatsapp("4/15/22, 7:00 PM - ")),
        typed(whatsapp("15.04.22, 19.00 - ")),
        typed(whatsapp("[15/04/2022, 19:00:05] ")),
        typed(whatsapp("[7:09 am, 15/04/2022] ")),
        typed(whatsapp("2022. 4. 15. 오후 7:00 - ")),
        typed(discord(" — 04/15/2022 7:01 AM")),
        telegram,
        lambda texts: telegram(texts, date="", date_unixtime="1650020400"),
        discord_json,
        table("2022-04-15 07:00:00"),
        table("4/15/2022 7:00 AM"),
    ],
)
def test_a_chats_results_are_judged_by_their_dates_as_pastes_are(write):
    found, file_filter = filtered(write([share(puzzle, 3) for puzzle in (296, 297, 301, 302)]))
    assert found == {("Ann", 297): 3, ("Ann", 301): 3}
    assert file_filter.reasons == {Reason.OLD: 1, Reason.FUTURE: 1}


def test_an_unclear_date_allows_either_day_until_another_settles_the_order():
    march_4, april_3 = 258, 288
    unclear = "".join(f"3/4/22, 7:00 - Ann: {share(p, 3)}\n" for p in (march_4, april_3, 100))
    assert scores(unclear).keys() == {("Ann", march_4), ("Ann", april_3)}
    settled = scores(f"31/3/22, 7:00 - Bo: {share(285, 3)}\n{unclear}")
    assert settled.keys() == {("Bo", 285), ("Ann", april_3)}


@pytest.mark.parametrize("stamp", ["[15/4, 7:09] ", "15/4/65 07:00 - ", "15/4/2565 07:00 - "])
def test_a_date_with_no_year_of_ours_refuses_nothing(stamp):
    assert scores(f"{stamp}Ann: {THREE}") == {("Ann", 300): 3}


def test_talk_is_listed_but_an_apps_own_note_is_no_talk():
    said = ["Congrats on Wordle 299 2/6!", "Wordle 300 4/6 <This message was edited>"]
    found, file_filter = filtered(whatsapp("4/15/22, 7:00 PM - ")([("Ann", said)]))
    assert (found, file_filter.reasons) == ({("Ann", 300): 4}, {FileReason.QUOTED: 1})


def test_telegrams_hex_escapes_are_read_and_a_typed_backslash_is_kept():
    export = json.dumps({"messages": [telegram_message("A\\x41", f"page\f\n{THREE}")]})
    assert scores(export.replace("\\f", "\\x0C")) == {("A\\x41", 300): 3}


def test_a_telegram_rich_message_may_come_first_and_hold_a_result():
    lines = [{"type": "paragraph", "text": line} for line in THREE.split("\n")]
    quote = {"type": "blockquote", "blocks": [{"type": "paragraph", "text": share(299, 2)}]}
    message = {"type": "message", "from": "Ann", "rich_message": {"blocks": [quote, *lines]}}
    assert scores(json.dumps({"messages": [message]})) == {("Ann", 300): 3}


PLAYED = {
    "Ann": "crane slant plant",
    "Bo": "audio crane slant giant grant chant",
    "Cy": "plant",
    "Di": "crane slant",
}
GUESSES = [
    (300, "plant", word, turn, name)
    for name, words in PLAYED.items()
    for turn, word in enumerate(words.split(), start=1)
]


def guess_sheet(titles, rows=GUESSES):
    """A column whose title is - is left out."""
    kept = [column for column, title in enumerate(titles.split()) if title != "-"]
    return as_csv([[row[column] for column in kept] for row in (titles.split(), *rows)])


@pytest.mark.parametrize("rows", [GUESSES, GUESSES[::-1], GUESSES * 2])
@pytest.mark.parametrize(
    "titles",
    [
        "puzzle answer guess attempt player",
        "puzzle solution word guess_number name",
        "puzzle word guess - player",
    ],
)
def test_a_sheet_with_a_row_for_each_guess_gives_each_finished_game(titles, rows):
    found, file_filter = filtered(guess_sheet(titles, rows))
    assert found == {("Ann", 300): 3, ("Bo", 300): 7, ("Cy", 300): 1}
    assert file_filter.words == {300: "plant"}
    assert "not finished" in file_filter.remarks[0]


@pytest.mark.parametrize(
    "titles",
    ["puzzle - guess attempt player", "puzzle answer - guess player", "puzzle - word - name"],
)
def test_one_that_does_not_show_how_games_ended_is_refused_for_what_it_is(titles):
    with pytest.raises(FileError, match="a row for each guess"):
        scores(guess_sheet(titles))


@pytest.mark.parametrize(
    "sheet",
    [
        "puzzle,player,attempt,colors\n300,Ann,1/6,BYBBB\n300,Ann,2/6,GGGGG\n",
        "puzzle,player,guess,score\n300,Ann,crane,2\n300,Ann,slant,4\n300,Ann,plant,5\n",
    ],
)
def test_a_figure_that_changes_with_each_guess_is_not_taken_for_the_score(sheet):
    with pytest.raises(FileError, match="a row for each guess"):
        scores(sheet)


def test_a_replay_in_a_sheet_of_guesses_does_not_replace_the_first_game():
    rows = ["crane,1", "slant,2", "plant,3", "plant,1"]
    sheet = "puzzle,player,answer,guess,attempt\n" + "".join(f"300,Ann,plant,{r}\n" for r in rows)
    assert scores(sheet) == {("Ann", 300): 3}


def workbook(rows, change=lambda sheet: None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(data := io.BytesIO())
    return data.getvalue()


SHEET = [("puzzle", "Ann"), (300, 3)]
WIDE = [("puzzle", *(f"p{n}" for n in range(2000))), (300, *[3] * 2000)]
LOW = [("a note",)] * 50 + SHEET


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (as_csv(WIDE), "2,000 columns"),
        (workbook(WIDE), "2,000 columns"),
        (workbook(SHEET, lambda sheet: sheet.cell(2, 16_384, "x")), "2,000 columns"),
        (as_csv(LOW), "49 lines"),
        (workbook(LOW), "49 lines"),
    ],
    ids=range(5),
)
def test_a_table_past_a_limit_is_told_which(data, limit):
    with pytest.raises(FileError, match=f"limit of {limit}"):
        scores(data)


def test_a_table_at_its_limits_is_read():
    def format_the_last_column(sheet):
        sheet["XFD2"].number_format = "0.0"

    assert scores(as_csv(LOW[1:])) == {("Ann", 300): 3}
    assert scores(workbook(SHEET, format_the_last_column)) == {("Ann", 300): 3}
    assert len(scores(as_csv([row[:-1] for row in WIDE]))) == 1999


@pytest.mark.parametrize("stray", [b"\xe9", b"\x81", b"\xff"])
@pytest.mark.parametrize(
    "text",
    [
        f"Ann — 7:01\n{THREE}\n",
        f"Ann:\n\t{THREE}\n",
        as_csv([("sender", "text"), ("Ann", THREE)]),
        *(f"puzzle,{name}\n300,3\n" for name in ("Zoë", "Łukasz", "Иван", "山田")),
    ],
)
def test_one_stray_byte_in_utf8_is_named_and_garbles_nothing(text, stray):
    with pytest.raises(FileError, match="UTF-8 text with bytes that do not belong"):
        scores(text.encode() + stray + b"\n")


@pytest.mark.parametrize("name", ["Zoë", "„Spaß“", "«\xa0café\xa0»", "“IRMÃ”", "Åsa"])
def test_true_windows_1252_is_not_taken_for_damage(name):
    assert list(scores(f"puzzle,{name},Zoé\n300,3,4\n".encode("cp1252")).values()) == [3, 4]
