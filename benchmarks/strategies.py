"""CPU time of a comparison, of a whole bench and of training, each beside its target."""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import fmean, quantiles

import numpy as np

from solver.par import par
from solver.pool import load_pool
from solver.simulate import run_strategy
from solver.strategies import STRATEGIES
from solver.strategies.q_learning import GAMES, Clusterings, train

WORDS = 200
WARM_UP = ("crane", "jazzy", "loris")


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def comparisons(pool: str) -> None:
    """Each part of `compare_strategies`, on answers that it has not seen."""
    parts: dict[str, Callable[[str], object]] = {
        **{key: partial(run_strategy, key, pool=pool) for key in STRATEGIES},
        "par": partial(par, pool=pool),
    }
    answers = load_pool(pool).answers
    drawn = [load_pool(pool).words[w] for w in np.random.default_rng(0).permutation(answers)]
    words = [*WARM_UP, *[word for word in drawn if word not in WARM_UP][:WORDS]]
    seconds = [[cpu_seconds(partial(part, word)) for part in parts.values()] for word in words]
    times = 1000 * np.array(seconds[len(WARM_UP) :])
    print(f"A new word on {pool}, in ms over {WORDS} words (target: 100 for all together)")
    print(f"  {'':16}{'mean':>8}{'95%':>8}{'most':>8}")
    for name, row in (*zip(parts, times.T, strict=True), ("all together", times.sum(axis=1))):
        print(f"  {name:16}{fmean(row):8.1f}{quantiles(row, n=20)[-1]:8.1f}{max(row):8.1f}")


def whole_bench() -> None:
    command = [sys.executable, "-c", "from bot.cli import main; main()"]
    subprocess.run([*command, "bench", "--pool", "classic"], check=True)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"That took {usage.ru_utime + usage.ru_stime:.1f} s, start-up included (target: 30)")


def training() -> None:
    seconds = cpu_seconds(lambda: train(Clusterings(load_pool("classic")), seed=0))
    print(f"spectral-q trains on {GAMES:,} games in {seconds:.2f} s (target: 5)")


if __name__ == "__main__":
    comparisons("nyt")
    comparisons("classic")
    training()
    sys.stdout.flush()
    whole_bench()
