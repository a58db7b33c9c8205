import numpy as np
import pytest

from solver import best_guess
from solver.bench import score
from solver.pool import load_pool
from solver.position import Position
from solver.strategies.rank_one import (
    RANK_ONE,
    RANK_ONE_COUNTS,
    cosines,
    degrees,
    dominant_direction,
)
from solver.strategies.vectors import counts, positional, spectrum
from tests.solver.strategies.playing import choice, classic, game, letters, only

EXAMPLE = ("crunk", "clump", "runny", "under", "clamp", "camps")


@pytest.mark.parametrize(
    ("strategy", "total", "histogram"),
    [
        (RANK_ONE, 8424, [1, 146, 889, 994, 238, 34, 10, 3]),
        (RANK_ONE_COUNTS, 8567, [1, 130, 894, 924, 287, 62, 15, 2]),
    ],
)
def test_totals_match_an_independent_implementation(strategy, total, histogram):
    result = score(strategy, classic())
    assert (result.total, list(result.histogram.values())) == (total, histogram)


@pytest.mark.parametrize(
    ("encode", "angles"),
    [
        (counts, [36.35, 43.54, 44.81, 48.70, 53.28, 56.94]),
        (positional, [54.13, 24.08, 83.86, 90.00, 31.66, 64.62]),
    ],
)
def test_angles_of_the_papers_example(encode, angles):
    measured = [degrees(cosine) for cosine in cosines(encode(letters(*EXAMPLE)))]
    assert measured == pytest.approx(angles, abs=0.01)


def test_dominant_direction_of_the_papers_example():
    vectors = positional(letters(*EXAMPLE))
    direction = dominant_direction(vectors)
    assert (direction > 1e-9).sum() == 17
    assert direction[[2, 128]] == pytest.approx([0.59275, 0.02280], abs=1e-5)
    assert spectrum(vectors)[0][0] == pytest.approx(10.48247, abs=1e-5)


@pytest.mark.parametrize("size", [7, 400])
def test_dominant_direction_agrees_with_a_plain_svd(size):
    vectors = positional(classic().letters[:size])
    assert dominant_direction(vectors) == pytest.approx(abs(np.linalg.svd(vectors)[2][0]), abs=1e-9)


def test_each_slot_has_its_own_block_of_26():
    assert np.flatnonzero(positional(letters("abbot"))).tolist() == [0, 27, 53, 92, 123]


def test_the_rule_itself_gives_the_published_openers():
    start = Position.start(classic())
    guess, why, others = choice(RANK_ONE, start)
    assert (guess, others[:2]) == ("slate", [("shale", "59.5°"), ("share", "59.7°")])
    assert "2,315 words" in why and "59.0°" in why
    guess, _, others = choice(RANK_ONE_COUNTS, start)
    assert (guess, others[:2]) == ("alert", [("alter", "38.9°"), ("later", "38.9°")])


def test_published_opener_is_kept_where_the_rule_gives_another():
    pool = load_pool("nyt")
    closest = pool.answers[cosines(positional(pool.letters[pool.answers])).argmax()]
    assert pool.words[closest] == "sated"
    assert choice(RANK_ONE, Position.start(pool))[0] == "slate"


def test_ties_go_to_the_alphabet():
    assert choice(RANK_ONE, only("match hatch catch batch"))[0] == "batch"


def test_words_with_nothing_in_common_share_the_direction_equally():
    angles = map(degrees, cosines(positional(letters("crane", "moist"))))
    assert list(angles) == pytest.approx([45, 45])


@pytest.mark.parametrize(
    ("strategy", "words"),
    [
        (RANK_ONE, "slate mangy augur cigar"),
        (RANK_ONE, "slate price rupee"),
        (RANK_ONE, "slate baste caste haste paste taste waste"),
        (RANK_ONE_COUNTS, "alert radar cigar"),
        (RANK_ONE_COUNTS, "alert refer rupee"),
    ],
)
def test_known_games(strategy, words):
    assert game(strategy, words[-5:]) == words


def test_a_tie_is_owned_up_to():
    hint = best_guess([("catch", "BGGGG")], strategy="rank-one", pool="classic")
    assert hint.guess == "batch"
    assert "6 words that tie" in hint.why
