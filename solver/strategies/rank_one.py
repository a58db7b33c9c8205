"""`rank-one` and `rank-one-counts`: Michael Bonthron's rank-one approximation."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from solver.position import Position
from solver.strategies.base import TIE, About, Choice, Floats, only_word, top_scorer
from solver.strategies.vectors import counts, positional, spectrum
from solver.table import Bytes


def dominant_direction(vectors: Floats) -> Floats:
    """The first singular vector of the words' vectors, which are the rows.

    It is taken as the projection of their sum on the top eigenspace. That fixes its sign, and
    picks one vector when the top eigenvalue repeats.
    """
    values, left = spectrum(vectors)
    top = left[:, values >= values[0] * (1 - TIE)]
    direction: Floats = np.einsum("w,we->e", (top * top.sum(axis=0)).sum(axis=1), vectors)
    return direction / math.hypot(*direction.tolist())


def cosines(vectors: Floats) -> Floats:
    """The cosine of each row's angle to the dominant direction."""
    along = np.einsum("we,e->w", vectors, dominant_direction(vectors))
    result: Floats = np.abs(along) / np.sqrt(np.einsum("we,we->w", vectors, vectors))
    return result


def degrees(cosine: float) -> float:
    return math.degrees(math.acos(min(cosine, 1)))


@dataclass(frozen=True)
class RankOne:
    """Play the candidate at the smallest angle to the candidates' dominant direction."""

    about: About
    encode: Callable[[Bytes], Floats]
    opener: str  # what the rule gives on `classic`; it is kept on other pools

    def choose(self, position: Position, rng: Generator) -> Choice:
        pool, words = position.pool, position.candidates
        if words.size == 1:
            return only_word(position)
        closeness = cosines(self.encode(pool.letters[words]))
        choice = top_scorer(
            words,
            closeness,
            lambda cosine: f"{degrees(cosine):.1f}°",
            f"It is the most typical of the {words.size:,} words left: "
            "its angle to their dominant direction, {}, is the smallest.",
        )
        if position.moves or self.opener not in pool or pool.words[choice.guess] == self.opener:
            return choice
        why = "It is the paper's opener: the most typical of the original 2,315 answers."
        for cosine in closeness[words == pool.index(self.opener)]:
            why += f" Its angle to the dominant direction of today's is {degrees(cosine):.1f}°."
        return Choice(pool.index(self.opener), why)


RANK_ONE = RankOne(
    About(
        "rank-one",
        "Turns each word into a vector of which letter stands where, finds the direction that "
        "the remaining words share most, and plays the word at the smallest angle to it.",
        'Michael Bonthron, "Rank One Approximation as a Strategy for Wordle", 2022',
    ),
    positional,
    "slate",
)
RANK_ONE_COUNTS = RankOne(
    About(
        "rank-one-counts",
        "Bonthron's other form of rank-one: its vectors count letters, wherever they stand.",
        on_boards=False,
    ),
    counts,
    "alert",
)
