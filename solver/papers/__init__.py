"""The published figures, computed afresh under each paper's own conditions.

Nothing that plays a game imports this package.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from solver.papers import bonthron, crayon, de_silva, schauder, trasko
from solver.papers.figures import Figure, Paper, Section

__all__ = ["Figure", "Paper", "Section", "reproductions"]


def reproductions(corpus: Path | None = None) -> list[Callable[[], Paper]]:
    """One job for each paper. The corpus is read first, so that a bad one fails at once."""
    words = None if corpus is None else de_silva.read_corpus(corpus)
    return [
        bonthron.reproduce,
        partial(de_silva.reproduce, words),
        partial(crayon.reproduce, words),
        schauder.reproduce,
        trasko.reproduce,
    ]
