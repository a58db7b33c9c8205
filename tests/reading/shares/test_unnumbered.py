import pytest

from bot.reading.shares.unnumbered import is_unnumbered_grid

WON = "⬛🟨⬛⬛⬛\n🟩⬛🟨⬛⬛\n🟩🟩🟩🟩🟩"
LOST = "\n".join(["⬛🟩🟩🟩🟩"] * 6)


@pytest.mark.parametrize(
    "text", [WON, f"Wordle 3/6\n\n{WON}", f"phew!\n{WON}", f"X/6\n{LOST}", f"||{WON}||"]
)
def test_a_finished_game_without_its_number_is_noticed(text):
    assert is_unnumbered_grid(text)


@pytest.mark.parametrize(
    "text",
    [
        "🟩🟩🟩🟩🟩",
        "🟩🟩🟩🟩🟩\n🟩🟩🟩🟩🟩",
        "⬛⬛🟩⬛⬛\n⬛🟩🟩🟩⬛\n🟩🟩🟩🟩🟩",
        "🟦🟦🟦🟦🟨\n🟦⬜🟦🟦🟦\n🟩🟩🟩🟩🟩",
        LOST,
        f"Swordle\n{WON}",
        f"Anti-Wordle 3/6\n{WON}",
        f"Termo #12 3/6\n{WON}",
        f"{WON}\nwordplay.example",
        f"{WON}\n\n{WON}",
        "> " + WON.replace("\n", "\n> "),
    ],
)
def test_art_other_games_and_quotations_are_not(text):
    assert not is_unnumbered_grid(text)
