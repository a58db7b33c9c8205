"""The games behind Bonthron's Table 3, in which every allowed guess is a candidate."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from solver.bench import Score
from solver.feedback import WIN, to_colors
from solver.pool import ANSWER, Pool, Words

Pick = Callable[[Words], int]  # chooses among candidates, given in the order that breaks ties


def exact_filter(pool: Pool, words: Words, guess: int, pattern: int) -> Words:
    """The words that would have given these colors."""
    kept: Words = words[pool.patterns(guess, words) == pattern]
    return kept


def weak_filter(pool: Pool, words: Words, guess: int, pattern: int) -> Words:
    """The words that agree with each tile by itself, with no count of a letter inferred."""
    tiles = list(zip(pool.letters[guess].tolist(), to_colors(pattern), strict=True))
    present = {letter for letter, color in tiles if color != "B"}
    columns, kept = pool.columns(words), np.ones(words.size, np.bool_)
    for slot, (letter, color) in enumerate(tiles):
        found = columns == letter
        kept &= (found[slot] == (color == "G")) & (found.any(axis=0) == (letter in present))
    return words[kept]


@dataclass(frozen=True)
class Reading:
    """One way to fill in what the paper leaves unsaid."""

    pool: Pool
    narrow: Callable[[Pool, Words, int, int], Words]
    answers_first: bool  # whether ties go to real answers before the alphabet

    @property
    def candidates(self) -> Words:
        if not self.answers_first:
            return self.pool.everything
        return np.argsort(self.pool.tiers != ANSWER, kind="stable")

    def score(self, pick: Pick, opener: str) -> Score:
        """Every answer's game, for a `pick` with no chance in it."""
        games = self._lengths(pick, self.pool.index(opener), self.candidates, self.pool.answers)
        return Score.of(list(games))

    def random_score(self, seed: int) -> Score:
        """Every answer's game, for a player who draws any candidate on every turn."""
        rng, words = np.random.default_rng(seed), self.candidates

        def pick(words: Words) -> int:
            return int(words[rng.integers(words.size)])

        games = (self._lengths(pick, pick(words), words, one) for one in self.pool.answers[:, None])
        return Score.of([length for game in games for length in game])

    def _lengths(self, pick: Pick, guess: int, words: Words, answers: Words) -> Iterator[int]:
        patterns = self.pool.patterns(guess, answers)
        for pattern in sorted(set(patterns.tolist())):
            if pattern == WIN:
                yield 1
                continue
            left = self.narrow(self.pool, words, guess, pattern)
            further = self._lengths(pick, pick(left), left, answers[patterns == pattern])
            yield from (1 + length for length in further)
