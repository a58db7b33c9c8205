import numpy as np
import pytest

from solver.bench import score
from solver.feedback import to_pattern
from solver.position import Position
from solver.strategies import spectral_q
from solver.strategies.clusters import Cluster, features, find_clusters, total_similarity
from solver.strategies.q_learning import Clusterings, Learner, reward
from solver.strategies.spectral_q import SpectralQ, state_of
from solver.strategies.vectors import spectrum
from tests.solver.strategies.playing import choice, classic, letters, only


def clusters(position):
    found = find_clusters(position.pool, position.candidates)
    return [(position.pool.words[cluster.representative], cluster.size) for cluster in found]


@pytest.mark.parametrize(
    ("pair", "similarity"),
    [
        ("crane crate", 8),
        ("crane crane", 10),
        ("geese geese", 8),
        ("geese these", 5),
        ("alert later", 5),
        ("crane moist", 0),
    ],
)
def test_similarity_is_places_agreed_on_plus_letters_shared(pair, similarity):
    one, other = features(letters(*pair.split()))
    assert one @ other == similarity


def test_the_answers_fall_into_the_known_clusters():
    rows = features(classic().letters[classic().answers])
    values, _ = spectrum(rows / np.sqrt(total_similarity(rows))[:, None])
    assert values[:6] == pytest.approx([1, 0.270937, 0.249307, 0.239165, 0.232198, 0.209427], 1e-5)
    assert clusters(Position.start(classic())) == [
        *(("stare", 585), ("shire", 479), ("arise", 468), ("arose", 393), ("early", 390))
    ]


def test_a_cluster_is_represented_by_the_word_most_like_all_candidates():
    words = "batch catch hatch bound found mound billy silly crane crate queue"
    degrees = total_similarity(features(letters(*words.split())))
    assert degrees.tolist() == [35, 32, 30, 33, 29, 29, 20, 16, 33, 30, 15]
    assert clusters(only(words)) == [
        *(("batch", 3), ("bound", 3), ("billy", 2), ("crane", 2), ("queue", 1))
    ]


@pytest.mark.parametrize(
    ("sizes", "state"),
    [
        ([585, 479, 468, 393, 390], (1, 1, 1, 1, 1)),
        ([6, 1, 1, 1, 1], (3, 1, 1, 0, 0)),
        ([1, 1], (3, 2, 0, 0, 0)),
        ([1, 1, 1], (2, 2, 1, 0, 0)),
        ([1], (5, 0, 0, 0, 0)),
    ],
)
def test_state_shares_out_five_units_by_size(sizes, state):
    assert state_of([Cluster(size, 0) for size in sizes]) == state


def test_the_table_decides_which_cluster_is_played(monkeypatch):
    monkeypatch.setattr(spectral_q, "trained_table", lambda: {(1, 1, 1, 1, 1): (1, 0, 3, 2, 0)})
    guess, why, others = choice(SpectralQ(), Position.start(classic()))
    assert (guess, others[0]) == ("arise", ("arose", "cluster of 393"))
    assert "585, 479, 468, 393 and 390" in why and "cluster of 468" in why


def test_reward_is_shrinkage_plus_tiles_plus_a_bonus_for_the_win():
    assert reward(100, 8, to_pattern("GYYBB")) == 12.5 + 2 + 2
    assert reward(3, 1, to_pattern("GGGGG")) == 3 + 10 + 1000


def test_an_update_looks_one_state_ahead_and_stops_at_a_win():
    pool = only("batch catch").pool
    learner = Learner(Clusterings(pool), seed=0)
    learner.exploration = 0
    assert [learner.play(pool.index("catch")) for _ in range(2)] == [2, 2]
    # By hand: the miss earns 2 + 8 and the win 1 + 10 + 1000, which is 202.2 after one game.
    assert learner.table[5, 0, 0, 0, 0][0] == pytest.approx(202.2 + 0.2 * (1011 - 202.2))
    assert learner.table[3, 2, 0, 0, 0][0] == pytest.approx(2 + 0.2 * (10 + 0.9 * 202.2 - 2))


def test_the_frozen_learner_is_within_the_range_of_an_independent_implementation():
    result = score(SpectralQ(), classic())
    assert 3.62 <= result.mean <= 3.95
    assert result.solved_in_6 >= 0.978
