import pytest

from solver.bench import bench, score
from solver.strategies import seed_words
from solver.strategies.seed_words import SeedWords, values
from tests.solver.strategies.playing import after, choice, classic, game, letters


def test_total_matches_an_independent_implementation():
    result = score(SeedWords(), classic())
    assert result.total == 9058
    assert list(result.histogram.values()) == [1, 40, 667, 1146, 385, 66, 9, 1]


def test_always_playing_all_three_seeds_costs_guesses(monkeypatch):
    monkeypatch.setattr(seed_words, "FEW", 0)
    assert score(SeedWords(), classic()).total == 9843


def test_hard_mode_plays_only_the_first_seed():
    result = bench(SeedWords(), classic(), hard=True).score
    assert (round(result.mean, 3), round(result.solved_in_6, 4)) == (3.827, 0.9857)


def test_a_word_is_worth_the_counts_of_its_different_letters():
    words = letters("raise", "nould", "donut", "clout", "lymph", "nymph", "mamma")
    assert values(words).tolist() == [45884, 27535, 26811, 26659, 19087, 18967, 3455 + 12336]


@pytest.mark.parametrize(
    "words",
    [
        "raise clout nymph cigar",
        "raise clout rupee",
        "raise clout nymph baste waste",
        "raise clout nymph bawdy jazzy",
    ],
)
def test_known_games(words):
    assert game(SeedWords(), words[-5:]) == words


def test_after_a_persons_own_rows_it_plays_the_first_seed_not_yet_played():
    assert choice(SeedWords(), after("clout", "jazzy"))[0] == "raise"
    guess, why, _ = choice(SeedWords(), after("fuzzy raise", "night"))
    assert guess == "clout"
    assert "Seed word 2 of 3" in why and "24.3%" in why  # 26,659 of 109,760
