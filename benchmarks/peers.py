"""Wordpar beside Alex Selby's C++ solver and doddle, on one core, as ratios of CPU time (Linux).

Usage: python benchmarks/peers.py [--selby BINARY [--trees N]] [--doddle PYTHON]
                                  [--checkout FOLDER [--proofs]]

`--checkout` compares with another version of Wordpar. `--proofs` adds several minutes.
doddle needs numpy<2, so give it a Python of its own.

Each figure comes from a process of its own. This one imports no solver, since a child's peak
memory starts from its parent's.
"""

import argparse
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
WORDLISTS = HERE.parent / "wordlists"
WORDPAR = [sys.executable, str(HERE / "wordpar_side.py")]
FIRST_HINT = ["hint", "stale", "BBBBB", "--pool", "classic"]  # 221 candidates, not in the book
TREES = (
    ("classic", "salet", False),
    ("classic", "adieu", False),
    ("classic", "salet", True),
    ("nyt", "tarse", False),
    ("nyt", "tarse", True),
)
REPEATS = 5  # the median counts


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float  # CPU time of the whole process
    megabytes: float

    def figure(self, label: str) -> float:
        """The number that the process printed after `label`."""
        if not (found := re.search(rf"{label} = ([\d.e-]+)", self.output)):
            sys.exit(f'There is no "{label}" in this output:\n{self.output}')
        return float(found[1])


def run(*command: str) -> Finished:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(command)}")
    return Finished(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def in_turns(ours: list[str], theirs: list[str]) -> tuple[list[Finished], list[Finished]]:
    """Both commands, alternately, so that a busy moment slows both. A slow peer runs once."""
    mine, others = [run(*ours)], [run(*theirs)]
    for _ in range(REPEATS - 1):
        mine.append(run(*ours))
        if others[0].seconds < 5:
            others.append(run(*theirs))
    return mine, others


def show(work: str, ours: list[float], theirs: list[float], target: float | None) -> None:
    mine, other = median(ours), median(theirs)
    verdict = (
        "" if target is None else f"{target:8} {'met' if mine <= target * other else 'MISSED'}"
    )
    print(f"{work:40}{mine:10.3f}{other:10.3f}{mine / other:9.4f}{verdict}", flush=True)


def heading(peer: str) -> None:
    print(f"\n{'':40}{'Wordpar':>10}{peer:>10}{'ratio':>9}{'target':>8}")


def beside_selby(binary: str, trees: int) -> None:
    heading("Selby")
    for pool, opener, hard in TREES[:trees]:
        lists = [f"-a{WORDLISTS}/{pool}-guesses.txt", f"-h{WORDLISTS}/{pool}-answers.txt"]
        ours, theirs = in_turns(
            [*WORDPAR, "tree", pool, opener, *["hard"] * hard],
            [binary, *lists, f"-w{opener}", *["-H"] * hard],
        )
        total = theirs[0].figure("Best first guess score")
        if ours[0].figure("total") != total:
            sys.exit(f"The totals differ: {ours[0].figure('total')} and {total}.")
        searches = [done.figure("Time taken") for done in theirs]
        work = f"{pool}{', hard' * hard}, {opener}: {total:.0f}"
        show(work, [done.figure("seconds") for done in ours], searches, 0.33 if hard else 0.05)
        show("  whole process", [d.seconds for d in ours], [d.seconds for d in theirs], None)


def beside_doddle(python: str) -> None:
    heading("doddle")
    doddle = [python, str(HERE / "doddle_side.py")]
    ours, theirs = in_turns([*WORDPAR, "entropy"], [*doddle, "entropy"])
    for label, target in (("table", 0.002), ("walk", 0.02)):
        show(label, [d.figure(label) for d in ours], [d.figure(label) for d in theirs], target)
    print(f"  (totals: {ours[0].figure('total'):.0f} and {theirs[0].figure('total'):.0f})")
    command = [sys.executable, "-c", "from bot.cli import main; main()", *FIRST_HINT]
    run(*command)  # to fill the JIT cache
    ours, theirs = in_turns(command, [*doddle, "hint"])
    show("start to first hint", [d.seconds for d in ours], [d.seconds for d in theirs], 0.4)
    show("  peak memory, MB", [d.megabytes for d in ours], [d.megabytes for d in theirs], 0.5)


def beside_checkout(folder: Path, trees: int, proofs: bool) -> None:
    heading("checkout")
    works = [["tree", pool, opener, *["hard"] * hard] for pool, opener, hard in TREES[:trees]]
    if proofs:
        works += [["proof", "classic"], ["proof", "classic", "hard"]]
    for work in works:
        ours, theirs = (
            ["env", f"PYTHONPATH={root}", *WORDPAR, *work] for root in (HERE.parent, folder)
        )
        mine, others = (
            in_turns(ours, theirs) if work[0] == "tree" else ([run(*ours)], [run(*theirs)])
        )
        total = others[0].figure("total")
        if mine[0].figure("total") != total:
            sys.exit(f"The totals differ: {mine[0].figure('total')} and {total}.")
        seconds = [d.figure("seconds") for d in mine], [d.figure("seconds") for d in others]
        show(f"{' '.join(work)}: {total:.0f}", *seconds, None)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Wordpar beside other solvers.")
    parser.add_argument("--selby", metavar="BINARY", help="a built copy of alex1770/wordle")
    parser.add_argument("--trees", type=int, default=len(TREES), help="only the first so many")
    parser.add_argument("--doddle", metavar="PYTHON", help="a Python that has doddle 1.6.0")
    parser.add_argument("--checkout", type=Path, metavar="FOLDER", help="another copy of Wordpar")
    parser.add_argument("--proofs", action="store_true", help="prove the best opener with both")
    peers = parser.parse_args()
    if not (peers.selby or peers.doddle or peers.checkout):
        parser.error("give --selby, --doddle or --checkout")
    if peers.checkout and not (peers.checkout / "solver").is_dir():
        parser.error(f"{peers.checkout} has no solver folder; give the top of a checkout")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    if peers.selby:
        beside_selby(peers.selby, peers.trees)
    if peers.doddle:
        beside_doddle(peers.doddle)
    if peers.checkout:
        beside_checkout(peers.checkout, peers.trees, peers.proofs)


if __name__ == "__main__":
    main()
