"""How `spectral-q` learns its table."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from solver.feedback import WIN, to_colors
from solver.pool import Pool, Words
from solver.strategies.clusters import Cluster, find_clusters
from solver.strategies.spectral_q import UNTRIED, State, Table, ranked_actions, state_of

GAMES = 1000
WIN_BONUS = 1000
# These four are from the author's notebook; the article gives none.
LEARNING_RATE, DISCOUNT = 0.2, 0.9
FIRST_EXPLORATION, EXPLORATION_DECAY = 0.5, 0.99


class Clusterings:
    """One pool's clusters, remembered for as long as this is kept. Games meet the same sets."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._known: dict[bytes, tuple[Cluster, ...]] = {}

    def of(self, words: Words) -> tuple[Cluster, ...]:
        if (key := words.tobytes()) not in self._known:
            self._known[key] = find_clusters(self.pool, words)
        return self._known[key]


@dataclass(frozen=True)
class Training:
    table: Table
    guesses: tuple[int, ...]  # what each game took, while learning


def reward(before: int, after: int, pattern: int) -> float:
    """The factor by which the candidates shrank, 2 a green, 1 a yellow, and a bonus for a win."""
    colors = to_colors(pattern)
    bonus = WIN_BONUS if pattern == WIN else 0
    return before / after + 2 * colors.count("G") + colors.count("Y") + bonus


def train(clusterings: Clusterings, seed: int, games: int = GAMES) -> Training:
    """Learn from games on answers drawn with replacement, each played to the end."""
    learner = Learner(clusterings, seed)
    answers = learner.rng.choice(clusterings.pool.answers, games).tolist()
    guesses = tuple(learner.play(answer) for answer in answers)
    return Training(dict(learner.table), guesses)


class Learner:
    """Tabular Q-learning, exploring less with every guess."""

    def __init__(self, clusterings: Clusterings, seed: int) -> None:
        self.clusterings = clusterings
        self.rng = np.random.default_rng(seed)
        self.table: dict[State, list[float]] = defaultdict(lambda: list(UNTRIED))
        self.exploration = FIRST_EXPLORATION

    def play(self, answer: int) -> int:
        """Play one game, learning from each guess, and count the guesses."""
        pool = self.clusterings.pool
        words, pattern, guesses = pool.answers, 0, 0
        while pattern != WIN:
            clusters = self.clusterings.of(words)
            action = self._act(clusters)
            guess = clusters[action].representative
            patterns = pool.patterns(guess, words)
            pattern = int(patterns[words.searchsorted(answer)])
            before, words = words.size, words[patterns == pattern]
            future = 0 if pattern == WIN else self._value(words)
            target = reward(before, words.size, pattern) + DISCOUNT * future
            values = self.table[state_of(clusters)]
            values[action] += LEARNING_RATE * (target - values[action])
            guesses += 1
        return guesses

    def _act(self, clusters: tuple[Cluster, ...]) -> int:
        explores = self.rng.random() < self.exploration
        self.exploration *= EXPLORATION_DECAY
        if explores:
            return int(self.rng.integers(len(clusters)))
        return ranked_actions(self.table, clusters)[0]

    def _value(self, words: Words) -> float:
        clusters = self.clusterings.of(words)
        return max(self.table[state_of(clusters)][: len(clusters)])
