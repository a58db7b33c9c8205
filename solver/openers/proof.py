"""The best openers of all: each is priced against the best so far, on several threads."""

import threading
from pathlib import Path

import numpy as np

from solver.bench import Progress
from solver.openers.journal import Journal
from solver.openers.threads import on_threads
from solver.openers.values import Opener, opener_of
from solver.position import Position
from solver.search.kernels import GUESS, NEVER, PLACES
from solver.search.root import Root, lay_out

CACHE_BITS = 21  # 32 MB a thread. Openers that share letters share many of their groups.
NOTES = 1024  # a byte for each answer: 3 MB a thread. Groups that differ still overlap.


def prove(
    start: Position, keep: int, jobs: int, folder: Path | None, progress: Progress
) -> list[Opener]:
    """The `keep` best of those that win every game, or by mean score if none does.

    Openers are in a strict order of cost and then liking, and every cost is exact. So the result
    is the same in whatever order the threads reach them.
    """
    found = Proof(start, keep, folder, sure=True).run(jobs, progress)
    return found or Proof(start, keep, folder, sure=False).run(jobs, lambda _: None)


def root_of(start: Position, *, sure: bool) -> Root:
    others = np.setdiff1d(start.legal, start.candidates, assume_unique=True)
    return lay_out(start, others, start.turns_left, sure=sure)


class Proof:
    """One pass over every opener: for a sure win, or else for the best mean score."""

    def __init__(self, start: Position, keep: int, folder: Path | None, *, sure: bool) -> None:
        self.start, self.keep, self.root = start, keep, root_of(start, sure=sure)
        self.journal = Journal(folder, start, sure=sure, keep=keep)
        self.best: list[int] = []  # each is cost * PLACES + liking
        self.lock, self.local = threading.Lock(), threading.local()

    def run(self, jobs: int, progress: Progress) -> list[Opener]:
        settled, columns = self.journal.read(), []
        for column in self.root.alike_together().tolist():
            if (word := self._word(column)) in settled:
                self._rank(column, settled[word])
            else:
                columns.append(column)
        progress(len(self.start.pool.words) - len(columns))
        on_threads(self._settle, columns, jobs, progress)
        self.journal.discard()
        return [self._opener(key) for key in self.best]

    def _settle(self, column: int) -> None:
        if not hasattr(self.local, "root"):
            self.local.root = self.root.for_thread(CACHE_BITS, NOTES)
        best = self.best
        cost = self.local.root.price(column, best[-1] if len(best) == self.keep else NEVER * PLACES)
        with self.lock:  # a cost is in the journal before any opener is dropped because of it
            self.journal.add(self._word(column), cost)
            self._rank(column, cost)

    def _rank(self, column: int, cost: int | None) -> None:
        if cost is not None:
            key = cost * PLACES + int(self.root.likings[column])
            self.best = sorted([*self.best, key])[: self.keep]

    def _word(self, column: int) -> str:
        return self.start.pool.words[int(self.root.node.sheet.words[column])]

    def _opener(self, key: int) -> Opener:
        cost, liking = divmod(key, PLACES)
        return opener_of(self.start, self.root.word(liking), *divmod(cost, GUESS), proven=True)
