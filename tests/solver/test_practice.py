import numpy as np

from solver.pool import Pool, load_pool
from solver.practice import letters_used, pick_secret


def secrets(pool):
    return {pick_secret(pool, np.random.default_rng(seed)) for seed in range(50)}


def test_a_secret_is_a_familiar_answer_and_never_a_slur():
    nyt = load_pool()
    slurs = [nyt.words[place] for place in np.flatnonzero(nyt.slurs)]
    pool = Pool.of("few", ["house", "water", "zoril", *slurs], ["table"])
    assert secrets(pool) == {"house", "water"}


def test_a_pool_with_no_familiar_answer_still_has_a_secret():
    assert secrets(Pool.of("rare", ["zoril"])) == {"zoril"}


def test_a_letter_keeps_its_best_color():
    history = [("spasm", "GBGBB"), ("tease", "YBGYG")]  # the answer is STAGE
    assert letters_used(history) == dict(zip("aempst", "GGBBGY", strict=True))
