import pytest

from solver.strategies import STRATEGIES
from tests.cli.running import complaints, printed, wordpar

PLAY = ("play", "--pool", "classic")


@pytest.fixture
def secret_is_watch(monkeypatch):
    monkeypatch.setattr("bot.cli.interactive.pick_secret", lambda pool, rng: "watch")


def test_a_win_ends_with_the_strategies_and_a_review(secret_is_watch):
    game, ending = printed(*PLAY, typed=["salet", "WATCH"]).split("You found WATCH in 2.")
    assert "1 SALET BGBBY\nGreen: A  Yellow: T  Gray: ELS  Unused: BCD" in game
    assert all(f"\n{key} " in ending for key in STRATEGIES)
    assert "Best play averages 3.42" in ending.splitlines()[-1]  # 7920 / 2315


def test_a_loss_shows_the_word_only_at_the_end(secret_is_watch):
    typed = ["salet", "catch", "hatch", "latch", "match", "patch"]
    game, ending = printed(*PLAY, typed=typed).split("The word was WATCH.")
    assert "WATCH" not in game
    assert "Best play averages" in ending


def test_a_refused_guess_gets_its_reason_and_uses_no_turn(secret_is_watch):
    result = wordpar(*PLAY, "--hard", typed=["salet", "crane", "", "qqqqq", "habit"])
    hard, unknown = complaints(result)
    assert hard == "Hard mode does not allow CRANE: the second letter must be A."
    assert "QQQQQ is not in" in unknown
    assert "2 HABIT YGBBY" in result.stdout


def test_hints_and_candidates_follow_the_game(secret_is_watch):
    shown = printed(*PLAY, typed=["hatch", "climb", "patch", "candidates", "hint"])
    assert "1 candidate:\nWATCH" in shown
    assert "Try WATCH" in shown


def test_the_end_of_input_shows_the_word_and_a_seed_fixes_it():
    first, again, other = (printed(*PLAY, "--seed", seed).splitlines()[-1] for seed in "112")
    assert first.startswith("The word was ")
    assert first == again != other
