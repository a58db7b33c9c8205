"""`letter-chain`: Crayon Data's chain of conditional letter probabilities."""

import numpy as np
from numpy.random import Generator

from solver.pool import Pool, Words
from solver.position import Position
from solver.strategies.base import RUNNERS_UP, About, Choice, only_word

LINKS = 3


def follow_chain(pool: Pool, words: Words) -> tuple[Words, list[tuple[str, int]]]:
    """The words with the likeliest first letter, then second, then third; and each link's count."""
    letters, links = pool.letters.take(words, axis=0), []
    start, stop = 0, words.size
    for slot in range(LINKS):
        # The words are in alphabetical order, so those that share a beginning are one run.
        tally = np.bincount(letters[start:stop, slot]).tolist()
        letter = tally.index(count := max(tally))
        start += sum(tally[:letter])
        stop = start + count
        links.append((chr(ord("A") + letter), count))
    return words[start:stop], links


class LetterChain:
    """Follow the likeliest first, second and third letter, and draw a word that has them."""

    about = About(
        "letter-chain",
        "Finds the likeliest first letter among the remaining words, the likeliest second letter "
        "after it, and the likeliest third after those. Then it draws a word that starts that way.",
        'Crayon Data, "A data science approach to solving Wordle", 2022',
        has_chance=True,
    )

    def choose(self, position: Position, rng: Generator) -> Choice:
        left = position.candidates.size
        if left == 1:
            return only_word(position)
        words, links = follow_chain(position.pool, position.candidates)
        others = words.tolist()
        guess = others.pop(rng.integers(words.size))
        why = _explain(left, links)
        return Choice(guess, why, tuple((word, "same chain") for word in others[:RUNNERS_UP]))


def _explain(left: int, links: list[tuple[str, int]]) -> str:
    steps: list[str] = []
    for letter, count in links:
        if left > 1:
            steps.append(f"{letter} ({count:,} of {left:,}{'' if steps else ' words'})")
        left = count
    end = f"It was drawn from those {left}." if left > 1 else "It is that one word."
    return f"The likeliest first letter is {', then '.join(steps)}. {end}"
