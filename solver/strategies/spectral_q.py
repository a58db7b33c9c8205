"""`spectral-q`: Dan Schauder's spectral clustering, with a Q-learner to pick the cluster."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from numpy.random import Generator

from solver.position import Position
from solver.strategies.base import RUNNERS_UP, About, Choice, only_word
from solver.strategies.clusters import CLUSTERS, Cluster, find_clusters

State = tuple[int, ...]  # each cluster's share of the candidates, in fifths
Table = Mapping[State, Sequence[float]]  # the learned value of each cluster, by its rank in size

TABLE_FILE = Path(__file__).with_name("spectral_q.json")  # by scripts/train_spectral_q.py
UNTRIED = (0.0,) * CLUSTERS


def state_of(clusters: Sequence[Cluster]) -> State:
    """Five units shared out by size, with the odd ones going to the largest remainders."""
    sizes = [cluster.size for cluster in clusters] + [0] * (CLUSTERS - len(clusters))
    shares = [divmod(CLUSTERS * size, sum(sizes)) for size in sizes]
    spare = CLUSTERS - sum(units for units, _ in shares)
    lucky = sorted(range(CLUSTERS), key=lambda place: -shares[place][1])[:spare]
    return tuple(units + (place in lucky) for place, (units, _) in enumerate(shares))


def ranked_actions(table: Table, clusters: Sequence[Cluster]) -> list[int]:
    """The clusters' places, the most valued first, ties going to the larger cluster."""
    values = table.get(state_of(clusters), UNTRIED)
    return sorted(range(len(clusters)), key=lambda action: -values[action])


@cache
def trained_table() -> Table:
    rows = json.loads(TABLE_FILE.read_text(encoding="ascii"))
    return {tuple(map(int, state)): tuple(values) for state, values in rows.items()}


class SpectralQ:
    """Cluster the candidates, and play the representative of the cluster that the table favors."""

    about = About(
        "spectral-q",
        "Sorts the remaining words into five clusters of look-alikes. A Q-learner, trained on "
        "1,000 games, picks a cluster by the clusters' sizes, and plays its most central word.",
        'Dan Schauder, "WordleBot: Using Spectral Clustering and Reinforcement Learning to Win '
        'at Wordle", 2022',
    )

    def choose(self, position: Position, rng: Generator) -> Choice:
        if position.candidates.size == 1:
            return only_word(position)
        clusters = find_clusters(position.pool, position.candidates)
        best, *rest = (clusters[action] for action in ranked_actions(trained_table(), clusters))
        others = tuple((other.representative, f"cluster of {other.size:,}") for other in rest)
        return Choice(best.representative, _explain(clusters, best), others[:RUNNERS_UP])


def _explain(clusters: Sequence[Cluster], chosen: Cluster) -> str:
    left = sum(cluster.size for cluster in clusters)
    if left == len(clusters):
        return f"Each of the {left} words left is its own cluster, and training favors this one."
    *larger, smallest = (f"{cluster.size:,}" for cluster in clusters)
    return (
        f"The {left:,} words left fall into clusters of {', '.join(larger)} and {smallest}. "
        f"Training favors a cluster of {chosen.size:,} here, and this is its most central word."
    )
