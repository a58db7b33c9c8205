"""Words as sets of features: "has E third", "has an E", "has a second E".

Colors say exactly which of a guess's ten features the answer shares, and hard mode demands those
of every later guess. That turns "tells at least as much" and "is legal" into tests on bitsets.
"""

import numpy as np
from numpy.typing import NDArray

from solver.feedback import LENGTH
from solver.table import Bytes

Features = NDArray[np.uint16]

LETTERS = 26
PER_WORD = 2 * LENGTH
FEATURES = PER_WORD * LETTERS  # kind * LETTERS + letter, for five slots and then five copies


def features_of(letters: Bytes) -> Features:
    """The ten features of each word (a row of letters)."""
    features = np.empty((len(letters), PER_WORD), np.uint16)
    for slot in range(LENGTH):
        earlier = sum(letters[:, other] == letters[:, slot] for other in range(slot))
        features[:, slot] = slot * LETTERS + letters[:, slot]
        features[:, LENGTH + slot] = (LENGTH + earlier) * LETTERS + letters[:, slot]
    return features


def rule_bits() -> NDArray[np.int64]:
    """One of 60 bits for each feature, such that no two features of one word share a bit.

    Any candidate has all the features that hard mode demands, so given the candidates, these bits
    name the rules. Only first and second copies need a bit for each letter.
    """
    kind, letter = np.divmod(np.arange(FEATURES, dtype=np.int64), LETTERS)
    copy = kind - LENGTH
    by_letter = PER_WORD - 2 + copy * LETTERS + letter
    bits: NDArray[np.int64] = 1 << np.select([copy < 0, copy < 2], [kind, by_letter], kind - 2)
    return bits
