from collections import Counter
from string import ascii_lowercase

import pytest

from solver.bench import bench
from solver.pool import read_list
from solver.strategies.frequency import LETTER_COUNTS, Frequency, scores
from tests.solver.strategies.playing import after, choice, classic, game, letters


def test_total_matches_an_independent_implementation():
    result = bench(Frequency(), classic())
    assert (result.opener, result.score.total) == ("drant", 8802)
    assert result.score.histogram == {2: 121, 3: 764, 4: 986, 5: 363, 6: 64, 7: 11, 8: 6}


def test_stored_counts_are_those_of_web2():
    counted = Counter("".join(read_list("web2.txt")))
    assert tuple(counted[letter] for letter in ascii_lowercase) == LETTER_COUNTS


def test_six_letters_count_tenfold_and_repeats_earn_nothing():
    words = letters("drant", "trend", "learn", "crane", "super", "geese")
    assert scores(words).tolist() == [94834, 94624, 84958, 62844, 40248, 7738]


@pytest.mark.parametrize(
    "words",
    [
        "drant ralph smear cigar",
        "drant lurch super rupee",
        "drant lathe saute caste paste baste waste",
    ],
)
def test_known_games(words):
    assert game(Frequency(), words[-5:]) == words


def test_the_hint_gives_the_score():
    guess, why, _ = choice(Frequency(), after("drant lurch", "rupee"))
    assert guess == "super"
    assert "40,248 points" in why
