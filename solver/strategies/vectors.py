"""Words as vectors, and the linear algebra that strategies do on them."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.feedback import LENGTH
from solver.strategies.base import TIE, Floats
from solver.table import Bytes

ALPHABET = 26
_BLAS_LOCK = threading.Lock()


def positional(letters: Bytes) -> Floats:
    """One row of 130 for each word, with a 1 at `26 * slot + letter`."""
    return _tally(letters + ALPHABET * np.arange(LENGTH), ALPHABET * LENGTH)


def counts(letters: Bytes) -> Floats:
    """One row of 26 for each word: how often it has each letter."""
    return _tally(letters, ALPHABET)


def distinct_sum(letters: Bytes, weights: Sequence[int]) -> Floats:
    """For each word, the sum of the weights of its letters, with a repeat earning nothing."""
    ordered = np.sort(letters, axis=1)
    earned = np.array(weights, float)[ordered]
    earned[:, 1:] *= ordered[:, 1:] != ordered[:, :-1]
    sums: Floats = earned.sum(axis=1)
    return sums


def spectrum(matrix: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues of M·Mᵀ above zero, largest first, and their eigenvectors as columns.

    M·Mᵀ and Mᵀ·M share those eigenvalues, so only the smaller of the two is built.
    """
    matrix = matrix[:, matrix.any(axis=0)]
    tall = matrix.shape[0] > matrix.shape[1]
    with _one_blas_thread():
        values, vectors = np.linalg.eigh(matrix.T @ matrix if tall else matrix @ matrix.T)
        kept = np.flatnonzero(values > TIE)[::-1]
        values, vectors = values[kept], vectors[:, kept]
        return values, matrix @ (vectors / np.sqrt(values)) if tall else vectors


def _tally(entries: NDArray[np.integer], width: int) -> Floats:
    rows = len(entries)
    cells = entries + width * np.arange(rows)[:, None]
    return np.bincount(cells.ravel(), minlength=rows * width).reshape(rows, width).astype(float)


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    """On matrices this small, BLAS workers gain nothing, and then spin on every core.

    The limit is the whole process's, so the lock keeps two callers from undoing each other's.
    """
    with _BLAS_LOCK, _blas().limit(limits=1):
        yield


@cache
def _blas() -> Any:
    # Imported here, since most hints do no linear algebra.
    from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

    return ThreadpoolController().select(user_api="blas")
