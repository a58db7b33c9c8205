"""`seed-words`: Nisansa de Silva's openers, chosen by character statistics."""

import numpy as np
from numpy.random import Generator

from solver.position import Position
from solver.strategies.base import About, Choice, Floats, only_word, top_scorer
from solver.strategies.vectors import counts, distinct_sum
from solver.table import Bytes

SEEDS = ("raise", "clout", "nymph")
FEW = 2  # with no more candidates than this, trying one beats another seed

# A to Z, in the 21,952 five-letter words of the paper's corpus (dwyl/english-words).
LETTER_COUNTS = (
    *(12336, 2943, 3621, 3893, 10908, 1614, 2593, 3182, 7253, 630, 2462, 6108, 3455),
    *(5988, 7166, 2891, 164, 7107, 8280, 5384, 4380, 1247, 1485, 459, 3451, 760),
)


def values(letters: Bytes, letter_counts: tuple[int, ...] = LETTER_COUNTS) -> Floats:
    """Each word's value: the sum of the corpus counts of its different letters."""
    return distinct_sum(letters, letter_counts)


def derive_seeds(letters: Bytes, letter_counts: tuple[int, ...] = LETTER_COUNTS) -> list[list[int]]:
    """The paper's greedy search: take the most valuable word with no letter used yet, and repeat.

    Each step gives the rows of all the words that tie, and goes on from the first.
    """
    worth, held = values(letters, letter_counts), counts(letters)
    free = held.max(axis=1) == 1
    steps = []
    while free.any():
        tied = np.flatnonzero(free & (worth == worth[free].max()))
        steps.append(tied.tolist())
        free &= ~held[:, letters[tied[0]]].any(axis=1)
    return steps


class SeedWords:
    """Play the three seeds, then the candidate with the most common letters."""

    about = About(
        "seed-words",
        "Opens with RAISE, CLOUT and NYMPH, which test 15 common letters between them, and "
        "stops early once two words or fewer are left. Then it plays the fitting word with the "
        "most common letters.",
        'Nisansa de Silva, "Selecting Seed Words for Wordle using Character Statistics", 2022',
    )

    def choose(self, position: Position, rng: Generator) -> Choice:
        pool, words = position.pool, position.candidates
        if seed := _next_seed(position):
            guess = pool.index(seed)
            share = _share(values(pool.letters[[guess]])[0])
            why = (
                f"Seed word {SEEDS.index(seed) + 1} of 3, played to test common letters: "
                f"they make up {share} in five-letter words."
            )
            return Choice(guess, why)
        if words.size == 1:
            return only_word(position)
        why = (
            f"Of the {words.size:,} words left, its letters are the most common: "
            "they make up {} in five-letter words."
        )
        return top_scorer(words, values(pool.letters[words]), _share, why)


def _next_seed(position: Position) -> str | None:
    # The seeds share no letter, so hard mode has room for only the first.
    turns = 1 if position.hard else len(SEEDS)
    if len(position.moves) >= turns or position.candidates.size <= FEW:
        return None
    played = {position.pool.words[guess] for guess, _ in position.moves}
    return next((seed for seed in SEEDS if seed in position.pool and seed not in played), None)


def _share(value: float) -> str:
    return f"{value / sum(LETTER_COUNTS):.1%} of all letters"
