"""Wordpar's half of peers.py. Kernels are loaded off the clock; tables are built on it."""

import gc
import sys
import time

from solver.bench import bench
from solver.openers import rank_openers
from solver.pool import load_pool
from solver.position import Position
from solver.search import UNLIMITED, line_from
from solver.search.stages import search
from solver.strategies import STRATEGIES


def tree(name: str, opener: str, mode: str = "normal") -> None:
    pool = load_pool(name)
    search(Position.of(pool, [("stale", "BBYBY")]), sure=True)
    gc.collect()  # or the garbage of start-up would be collected on the clock
    began = time.process_time()
    start = Position.start(pool, hard=mode == "hard")
    (line,) = line_from(start, pool.index(opener), sure=True, budget=UNLIMITED).lines
    print(f"seconds = {time.process_time() - began}\ntotal = {line.total}")


def proof(name: str, mode: str = "normal") -> None:
    search(Position.of(load_pool(name), [("stale", "BBYBY")]), sure=True)
    began = time.process_time()
    (best,) = rank_openers(prove=True, pool=name, hard=mode == "hard", jobs=1).openers
    print(f"seconds = {time.process_time() - began}\ntotal = {best.total}")


def entropy() -> None:
    pool = load_pool("classic")
    pool.patterns(0, pool.answers)
    began = time.process_time()
    pool.table(pool.everything, pool.answers)
    print(f"table = {time.process_time() - began}")
    walked = bench(STRATEGIES["entropy"], pool)
    print(f"walk = {walked.cpu_seconds}\ntotal = {walked.score.total}")


if __name__ == "__main__":
    if sys.argv[1] == "tree":
        tree(*sys.argv[2:])
    elif sys.argv[1] == "proof":
        proof(*sys.argv[2:])
    else:
        entropy()
