"""The compiled scorer: many guesses against many answers at once."""

import numpy as np
from numpy.typing import NDArray

from solver.jit import kernel

Bytes = NDArray[np.uint8]


@kernel
def score_table(guesses: Bytes, answers: Bytes) -> Bytes:
    """The pattern of every guess (a row of letters) against every answer (a column of letters).

    A tile that is not green is yellow when the answer has more copies of its letter than the
    guess has earlier copies plus later green ones. That needs no branch, so the loop over answers
    vectorizes; the casts keep it in 8-bit lanes.
    """
    u8 = np.uint8
    table = np.empty((guesses.shape[0], answers.shape[1]), u8)
    first, second, third, fourth, fifth = answers[0], answers[1], answers[2], answers[3], answers[4]
    for g in range(guesses.shape[0]):
        guess = (guesses[g, 0], guesses[g, 1], guesses[g, 2], guesses[g, 3], guesses[g, 4])
        row = table[g]
        for a in range(row.size):
            answer = (first[a], second[a], third[a], fourth[a], fifth[a])
            pattern = u8(0)
            for slot in range(5):
                copies = claimed = u8(0)
                for other in range(5):
                    copies = u8(copies + (answer[other] == guess[slot]))
                    ahead = (other < slot) | ((other > slot) & (guess[other] == answer[other]))
                    claimed = u8(claimed + ((guess[other] == guess[slot]) & ahead))
                green = guess[slot] == answer[slot]
                pattern = u8(u8(3) * pattern + u8(green) + u8(green | (copies > claimed)))
            row[a] = pattern
    return table
