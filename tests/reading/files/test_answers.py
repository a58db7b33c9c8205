from pathlib import Path

import pytest

from bot.core.errors import FileError
from bot.reading import read_answers


def read(text):
    Path("answers").write_text(text, encoding="utf-8")
    return read_answers(Path("answers"))


# Puzzle 2015 is 2026-12-25, so 2001 is 2026-12-11.
@pytest.mark.parametrize(
    "text",
    [
        "puzzle,word\n2001,false\n2.0150E+03,cigar",
        'Our answers\n\nWord;Puzzle\n"FALSCH";2.001\n;\nCIGAR;2015,0\n;2016\nSource: us',
        "Puzzle #\tDate\tAnswer\n2,001\t12/11/2026\tFALSE\n\t2026-12-25\t cigar ",
        *(
            f'date,word\n"{first}",false\n"{second}",cigar'
            for first, second in [
                ("2026-12-11", "2026-12-25T00:00:00"),
                ("11/12/2026", "25/12/2026"),
                ("12/11/26 12:00 AM", "12/25/26"),
                ("11.12.2026", "25.12.2026"),
                ("11.12.2026", "20261225"),
                ("20261211", "20261225"),
                ("vendredi 11 décembre 2026", "25. Dez. 2026"),
                ("46367", "46381"),
                ("11-Dec-26", "Friday, December 25, 2026"),
            ]
        ),
    ],
)
def test_answers_as_spreadsheets_save_them(text):
    assert read(text) == {2001: "false", 2015: "cigar"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,cigar", "no header row"),
        ("puzzle,word", "no words"),
        ("Title\npuzzle,word\n0,cigars", 'line 3: the word cell is "cigars"'),
        ("puzzle,word\n2.02E+03,cigar", "the puzzle cell is"),
        ("puzzle,word\n,cigar", "the puzzle cell is empty"),
        ("puzzle,word\n0,cigar\n0,rebut", "line 3: puzzle 0 already has a different word"),
        ("puzzle,date,word\n1,2021-06-19,cigar", "puzzle 1 was on 2021-06-20"),
        ("date,word\n01/02/2024,cigar", "could be 2024-02-01 or 2024-01-02"),
        ("date,word\n04.05.2022,cigar", "ambiguous: it could be 2022-05-04 or 2022-04-05"),
        ("date,word\n23/06/25,cigar", "ambiguous: it could be 2025-06-23 or 2023-06-25"),
        ("date,word\n13/02/2024,cigar\n02/14/2024,rebut", "some dates put the day first"),
        ("date,word\n2020-01-01,cigar", "a date from 2021-06-19 on"),
    ],
)
def test_nothing_is_guessed(text, cause):
    with pytest.raises(FileError, match=cause):
        read(text)


# Puzzle 716 is Monday, 5 June 2023.
@pytest.mark.parametrize(
    "form",
    [
        "0{}.06.2023",
        "06.0{}.2023",
        "23/06/0{}",
        "{}/6/23",
        "martes, {} de junio de 2023",
        "mardi {} juin 2023",
        "mar. {} giu 2023",
        "{} czerwca 2023",
    ],
)
def test_days_that_follow_one_another_settle_the_order_in_any_language(form):
    words = {716: "ennui", 717: "scout", 718: "hater"}
    lines = (f"{form.format(puzzle - 711)};{word}" for puzzle, word in words.items())
    assert read("\n".join(["date;word", *lines])) == words


@pytest.mark.parametrize("days", [("11.12.2026", "12.12.2026"), ("11/12/26", "12/12/26")])
def test_two_days_in_a_row_settle_the_order_of_a_file_of_two(days):
    assert read("date,word\n{},false\n{},cigar".format(*days)) == {2001: "false", 2002: "cigar"}
