"""Schauder's 1,000 games, and what is left of the result as each part is taken away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean, stdev

from numpy.random import Generator

from solver.bench import Score, score
from solver.papers.figures import Figure, Paper, Section, number, ours
from solver.pool import load_pool
from solver.position import Position
from solver.strategies.base import About, Choice, first_best
from solver.strategies.clusters import CLUSTERS, Cluster, features, total_similarity
from solver.strategies.q_learning import GAMES, Clusterings, Training, train
from solver.strategies.spectral_q import SpectralQ, Table, ranked_actions

MEAN, PERCENT_WON = 3.767, 99.2
SEEDS = 20
RANDOM_SEEDS = 5
QUARTER = GAMES // 4


@dataclass(frozen=True)
class ClusterPlayer:
    """`spectral-q`, with some other way to pick the cluster."""

    clusterings: Clusterings
    act: Callable[[Sequence[Cluster], Generator], int]
    about: About = SpectralQ.about

    def choose(self, position: Position, rng: Generator) -> Choice:
        clusters = self.clusterings.of(position.candidates)
        return Choice(clusters[self.act(clusters, rng)].representative)


class MostCentral:
    about = About("most-central", "Plays the candidate most like the others, with no clusters.")

    def choose(self, position: Position, rng: Generator) -> Choice:
        degrees = total_similarity(features(position.pool.letters[position.candidates]))
        return Choice(int(position.candidates[first_best(degrees)]))


def fixed_action(clusterings: Clusterings, action: int) -> ClusterPlayer:
    """Always the cluster of this rank in size, or the last that there is."""
    return ClusterPlayer(clusterings, lambda clusters, _: min(action, len(clusters) - 1))


def reproduce() -> Paper:
    clusterings = Clusterings(load_pool("classic"))
    trainings = [train(clusterings, seed) for seed in range(SEEDS)]
    sections = _while_learning(trainings), _ablation(clusterings, trainings)
    return Paper(SpectralQ.about.key, SpectralQ.about.credit, sections)


def _while_learning(trainings: Sequence[Training]) -> Section:
    scores = [Score.of(training.guesses) for training in trainings]
    means, won = [s.mean for s in scores], [100 * s.solved_in_6 for s in scores]
    figures = (
        number("mean", MEAN, fmean(means), round(stdev(means), 3)),
        number("% won", PERCENT_WON, fmean(won), round(stdev(won), 2), digits=2),
        ours(f"mean of the first {QUARTER}", fmean(fmean(t.guesses[:QUARTER]) for t in trainings)),
        ours(f"mean of the last {QUARTER}", fmean(fmean(t.guesses[-QUARTER:]) for t in trainings)),
    )
    note = (
        "The article reports one run, so the tolerance is one seed's standard deviation. The "
        "learning rates and the choice of representative come from the author's notebook; the "
        "states and the order of the clusters are our reading."
    )
    title = f"{GAMES:,} games scored while learning, over {SEEDS} seeds"
    return Section(title, figures, note, inferred=True)


def _ablation(clusterings: Clusterings, trainings: Sequence[Training]) -> Section:
    pool = clusterings.pool
    chance = About("any-cluster", "Plays a cluster at random.", has_chance=True)
    drawing = ClusterPlayer(clusterings, lambda some, rng: int(rng.integers(len(some))), chance)
    frozen = [ClusterPlayer(clusterings, partial(_greedy, t.table)) for t in trainings]
    runs = {
        "the learner as shipped (seed 0)": [score(SpectralQ(), pool)],
        f"the learner, {SEEDS} seeds": [score(player, pool) for player in frozen],
        f"any cluster, {RANDOM_SEEDS} seeds": [
            score(drawing, pool, seed=seed) for seed in range(RANDOM_SEEDS)
        ],
        **{
            f"always cluster {action + 1} by size": [score(fixed_action(clusterings, action), pool)]
            for action in range(CLUSTERS)
        },
        "no clusters: the most central word": [score(MostCentral(), pool)],
    }
    figures: list[Figure] = [ours(name, fmean(s.mean for s in runs[name])) for name in runs]
    note = (
        "The learner adds almost nothing: always taking the largest cluster beats it, and so does "
        "not clustering at all."
    )
    return Section("Ablation: mean guesses on the 2,315 answers", tuple(figures), note)


def _greedy(table: Table, clusters: Sequence[Cluster], _: Generator) -> int:
    return ranked_actions(table, clusters)[0]
