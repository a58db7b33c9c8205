"""The pastes that spell out a game's words."""

import pytest

from bot.reading import parse_shares

TILES = ":sgrey::lgrey::agrey::tgrey::egreen:\n:cgreen::rgreen::ugreen::dgreen::egreen:"
STATUS = "Wordle 1836 2/6\n29.6.2026\n\nThe word is crude\n\n"
SHARE = "Wordle 1,836 2/6\n\n⬛⬛⬛⬛🟩\n🟩🟩🟩🟩🟩\n\n"
SCOREDLE = "Scoredle 2/6\n\n14,855\n||⬛⬛⬛⬛🟩 SLATE (506)\n🟩🟩🟩🟩🟩 CRUDE||"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (STATUS + TILES, ("slate", "crude")),
        (STATUS.replace("crude", "||crude||") + f"||{TILES}||", ("slate", "crude")),
        (STATUS + TILES.replace(":egreen:", "<:egreen:123>"), ("slate", "crude")),
        (STATUS + TILES.replace(":sgrey:", ":cgrey:"), ()),
        (SHARE + SCOREDLE, ("slate", "crude")),
        (SHARE + SCOREDLE.replace("||", ""), ("slate", "crude")),
        (f"{SCOREDLE}\n\n{SHARE}", ("slate", "crude")),
        (SHARE + SCOREDLE.replace(" CRUDE", ""), ("slate", "")),
        (SHARE + SCOREDLE.replace("SLATE", "CRATE"), ()),
        (SHARE + SCOREDLE.replace("⬛🟩 SLATE", "🟨🟩 SLICE"), ()),
    ],
)
def test_words_are_taken_only_if_they_give_the_grids_colors(text, words):
    [share] = parse_shares(text)
    assert (share.rows, share.words) == (("BBBBG", "GGGGG"), words)


def test_scoredle_alone_is_no_result():
    assert parse_shares(SCOREDLE) == []
