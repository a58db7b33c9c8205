import pytest

from bot.core.errors import WordparError
from bot.reading.shares.typed import parse_rows, parse_words
from solver import SolverError
from tests.reading.cases import squares


@pytest.mark.parametrize(
    "text",
    [
        "crane BYBBB split GBBBY",
        "CRANE, SPLIT, bybbb, gbbby",
        "bybbb gbbby crane split",
        "crane b y b b b split g b b b y",
        "crane:01000;split=20001",
        "crane01000 split-GBBBY",
        "crane -y--- split g...y",
        "crane -y—- split g…y",
        "crane -> xyxxx / split - g___y",
        "crane split BYBBBGBBBY",
        "crane{bybbb}split{gbbby}",
        "crane split {bybbbgbbby}",
        "Wordle 1,702 X/6*  {bybbb gbbby} crane split",
        "{bybbb} ||crane||\n{gbbby} ||split||",
        "crane ⬜️🟦⬜️⬜️⬜️ split :orange_square:{bbb}:blue_square:",
    ],
)
def test_words_and_colors_in_any_order_and_spelling(text):
    assert parse_rows(squares(text)) == [("crane", "BYBBB"), ("split", "GBBBY")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("crane split BYBBB", "2 words but 1 row of colors"),
        ("{bybbb ggggg}", "0 words but 2 rows of colors"),
        ("crane BYBB split GBBBY", 'Row 1 needs five colors, not "BYBB"'),
        ("crane split BYBB GBBBYB", 'Row 1 needs five colors, not "BYBB"'),
        ("crane BYBBB split GBBBYB", 'Row 2 needs five colors, not "GBBBYB"'),
        ("cran BYBBB", '"cran" is not a Wordle word'),
        ("crane BYRBB", '"BYRBB" is not five colors'),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises((WordparError, SolverError), match=cause):
        parse_rows(squares(text))


def test_words_are_split_at_spaces_commas_lines_and_spoiler_bars():
    assert parse_words(" Crane,SPLIT\n||zzzzz||||moist||, ") == ["crane", "split", "zzzzz", "moist"]


def test_a_short_word_is_named():
    with pytest.raises(SolverError, match='"spit"'):
        parse_words("crane spit")
