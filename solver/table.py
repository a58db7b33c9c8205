"""The compiled scorer: many guesses against many answers at once."""

import numpy as np
from numpy.typing import NDArray

from solver.jit import kernel, leaf

Bytes = NDArray[np.uint8]

_FEW_ANSWERS = 64  # a loop over fewer does not fill a vector, so the loops change places


@leaf
def pattern_of(guess: tuple[int, ...], answer: tuple[int, ...]) -> np.uint8:
    """The pattern of one guess against one answer.

    A tile that is not green is yellow when the answer has more copies of its letter than the
    guess has earlier copies plus later green ones. That needs no branch, so a loop over words
    vectorizes, as a test checks; the casts keep it in 8-bit lanes.
    """
    u8 = np.uint8
    pattern = u8(0)
    for slot in range(5):
        copies = claimed = u8(0)
        for other in range(5):
            copies = u8(copies + (answer[other] == guess[slot]))
            ahead = (other < slot) | ((other > slot) & (guess[other] == answer[other]))
            claimed = u8(claimed + ((guess[other] == guess[slot]) & ahead))
        green = guess[slot] == answer[slot]
        pattern = u8(u8(3) * pattern + u8(green) + u8(green | (copies > claimed)))
    return pattern


@leaf
def word_at(columns: Bytes, i: int) -> tuple[int, ...]:
    """The letters of one column."""
    return columns[0, i], columns[1, i], columns[2, i], columns[3, i], columns[4, i]


@kernel
def score_by_guess(guesses: Bytes, answers: Bytes) -> Bytes:
    """A row of patterns for each guess (a row of letters), across the answers (columns)."""
    table = np.empty((guesses.shape[0], answers.shape[1]), np.uint8)
    for g in range(table.shape[0]):
        guess, row = word_at(guesses.T, g), table[g]
        for a in range(row.size):
            row[a] = pattern_of(guess, word_at(answers, a))
    return table


@kernel
def score_by_answer(guesses: Bytes, answers: Bytes, table: Bytes) -> None:
    """Fill a row of `table` for each answer, across the guesses. Both are columns of letters."""
    for a in range(table.shape[0]):
        answer, row = word_at(answers, a), table[a]
        for g in range(guesses.shape[1]):
            row[g] = pattern_of(word_at(guesses, g), answer)


def score_table(guesses: Bytes, answers: Bytes) -> Bytes:
    """The pattern of every guess (a row of letters) against every answer (a column of letters)."""
    shape = guesses.shape[0], answers.shape[1]
    if shape[1] < _FEW_ANSWERS < shape[0]:
        table = np.empty(shape[::-1], np.uint8)
        score_by_answer(np.ascontiguousarray(guesses.T), answers, table)
        return np.ascontiguousarray(table.T)
    return score_by_guess(guesses, answers)
