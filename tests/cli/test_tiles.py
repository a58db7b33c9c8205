import pytest

from bot.cli.console import grid, keyboard, show

GAME = [("crane", "BYBBG"), ("horse", "BBGYG")]
GREEN, YELLOW, GRAY = ";42m", ";103m", ";100m"  # ANSI backgrounds


@pytest.fixture(autouse=True)
def color_terminal(monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)


def test_each_tile_is_on_its_color(capsys):
    show(grid(GAME[:1]))
    shown = capsys.readouterr().out
    assert all(tile in shown for tile in (f"{GRAY} C ", f"{YELLOW} R ", f"{GREEN} E "))


def test_a_key_has_the_best_color_that_its_letter_has_had(capsys):
    show(keyboard(GAME))
    shown = capsys.readouterr().out
    assert all(key in shown for key in (f"{GREEN} R ", f"{YELLOW} S ", f"{GRAY} H ", "\n Q  W "))


def test_without_color_the_same_facts_are_spelled_out(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert grid(GAME).plain == "1 CRANE BYBBG\n2 HORSE BBGYG"
    assert keyboard(GAME).plain == "Green: ER  Yellow: S  Gray: ACHNO  Unused: BDFGIJKLMPQTUVWXYZ"
