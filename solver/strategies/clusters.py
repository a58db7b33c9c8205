"""Spectral clustering of words by their likeness, with no chance in it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solver.pool import Pool, Words
from solver.strategies.base import TIE, Floats, first_best
from solver.strategies.vectors import counts, positional, spectrum
from solver.table import Bytes

CLUSTERS = 5
MAX_ROUNDS = 100

Labels = NDArray[np.intp]


@dataclass(frozen=True)
class Cluster:
    size: int
    representative: int  # the member most like all the candidates, in this cluster or not


def features(letters: Bytes) -> Floats:
    """Rows whose dot product is two words' similarity: places agreed on, plus letters shared."""
    return np.hstack([positional(letters), counts(letters) > 0])


def total_similarity(rows: Floats) -> Floats:
    """Each word's degree in the similarity graph, its likeness to itself included."""
    degrees: Floats = np.einsum("we,e->w", rows, rows.sum(axis=0))
    return degrees


def find_clusters(pool: Pool, words: Words) -> tuple[Cluster, ...]:
    """Up to five clusters of `words`, the largest first, and then by the alphabet."""
    if words.size <= CLUSTERS:
        return tuple(Cluster(1, word) for word in words.tolist())
    rows = features(pool.letters[words])
    degrees = total_similarity(rows)
    labels = _k_means(_embed(rows, degrees), first=first_best(degrees))
    members = [labels == label for label in set(labels.tolist())]
    clusters = [Cluster(int(its.sum()), int(words[first_best(degrees * its)])) for its in members]
    return tuple(sorted(clusters, key=lambda cluster: (-cluster.size, cluster.representative)))


def _embed(rows: Floats, degrees: Floats) -> Floats:
    """Unit points from the top eigenvectors of the normalized graph, which is never built.

    Eigenvalues that tie with the fifth stay too, or the result would hang on LAPACK's basis.
    """
    values, vectors = spectrum(rows / np.sqrt(degrees)[:, None])
    points = vectors[:, values >= values[:CLUSTERS][-1] - TIE]
    unit: Floats = points / np.sqrt((points**2).sum(axis=1, keepdims=True))
    return unit


def _k_means(points: Floats, first: int) -> Labels:
    """Lloyd's algorithm, from centers that are each the farthest point from those before."""
    centers = points[[first]]
    while len(centers) < CLUSTERS:
        farthest = first_best(_squared_distances(points, centers).min(axis=0))
        centers = np.vstack([centers, points[farthest]])
    labels = np.full(len(points), -1)
    for _ in range(MAX_ROUNDS):
        distances = _squared_distances(points, centers)
        nearest = (distances <= distances.min(axis=0) + TIE).argmax(axis=0)
        if (nearest == labels).all():
            break
        labels = nearest
        for label in set(labels.tolist()):
            centers[label] = points[labels == label].mean(axis=0)
    return labels


def _squared_distances(points: Floats, centers: Floats) -> Floats:
    gaps = centers[:, None] - points
    distances: Floats = np.einsum("cpd,cpd->cp", gaps, gaps)
    return distances
