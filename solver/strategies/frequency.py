"""`frequency`: Sergey Trasko's weighted letter frequency, with exclusion."""

from string import ascii_lowercase

from numpy.random import Generator

from solver.position import Position
from solver.strategies.base import About, Choice, Floats, only_word, top_scorer
from solver.strategies.vectors import distinct_sum
from solver.table import Bytes

OPENER = "drant"  # the best word of web2. The game allows it, but it is no answer.
BOOSTED, BOOST = "tnrhdl", 10  # from the author's code; the article gives no weights

# A to Z, in the 8,494 five-letter words of web2, the author's dictionary.
LETTER_COUNTS = (
    *(4464, 1160, 1546, 1398, 4254, 662, 1102, 1323, 2578, 163, 881, 2366, 1300),
    *(2214, 2801, 1291, 84, 3044, 2382, 2381, 1881, 466, 685, 189, 1605, 250),
)


def scores(letters: Bytes) -> Floats:
    """Each word's score: the sum of the weights of its different letters."""
    pairs = zip(ascii_lowercase, LETTER_COUNTS, strict=True)
    weights = [count * BOOST if letter in BOOSTED else count for letter, count in pairs]
    return distinct_sum(letters, weights)


class Frequency:
    """Exclude the words that the colors rule out, and play the highest score of the rest."""

    about = About(
        "frequency",
        "Scores a word by how common its letters are, with T, N, R, H, D and L counting tenfold "
        "and repeats counting nothing. It opens with DRANT, then plays the best word that fits.",
        'Sergey Trasko, "How it works?", Bot Plays Wordle, 2022',
    )

    def choose(self, position: Position, rng: Generator) -> Choice:
        pool, words = position.pool, position.candidates
        if words.size == 1:
            return only_word(position)
        if not position.moves and OPENER in pool:
            guess = pool.index(OPENER)
            points = _points(scores(pool.letters[[guess]])[0])
            why = f"No word in the author's dictionary has more common letters: it scores {points}."
            return Choice(guess, why)
        why = (
            f"Of the {words.size:,} words left, it has the top score for common letters: {{}}. "
            "T, N, R, H, D and L count tenfold."
        )
        return top_scorer(words, scores(pool.letters[words]), _points, why)


def _points(score: float) -> str:
    return f"{score:,.0f} points"
