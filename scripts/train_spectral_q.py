"""Train `spectral-q` again, and write the table that it plays from.

If the table changes, raise `revision` in solver/strategies/spectral_q.py.
"""

import argparse
import json
import time
from pathlib import Path
from statistics import fmean

from solver.pool import load_pool
from solver.strategies.q_learning import GAMES, Clusterings, train
from solver.strategies.spectral_q import TABLE_FILE, Table


def as_json(table: Table) -> str:
    """One state a line, so that a change reads well in a diff."""
    lines = (
        f'  "{"".join(map(str, state))}": {json.dumps([round(value, 6) for value in values])}'
        for state, values in sorted(table.items())
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--output", type=Path, default=TABLE_FILE)
    options = parser.parse_args()
    if options.seed < 0 or options.games < 1:
        parser.error("--seed must be 0 or more, and --games 1 or more")
    began = time.process_time()
    training = train(Clusterings(load_pool("classic")), options.seed, options.games)
    seconds = time.process_time() - began
    options.output.write_text(as_json(training.table), encoding="ascii")
    print(
        f"Played {options.games:,} games at a mean of {fmean(training.guesses):.3f} "
        f"in {seconds:.1f} s of CPU, and wrote {options.output}."
    )


if __name__ == "__main__":
    main()
