"""What `wordpar league` spends on each word that it has not met, in CPU time (Linux and macOS).

Usage: python benchmarks/league.py [--answers ANSWERS.csv] [--days N] [--checkout FOLDER]

The sheet holds the last days of the answers, which by default are drawn at random. A run on the
last day alone is taken off, which leaves start-up out.
"""

import argparse
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from bot.reading import read_answers
from solver.pool import load_pool

HERE = Path(__file__).resolve().parent.parent
PUZZLES = 1500


def write_drawn_answers(path: Path) -> None:
    pool = load_pool()
    words = random.Random(0).sample([pool.words[word] for word in pool.answers], PUZZLES)
    path.write_text("puzzle,word\n" + "".join(f"{n},{word}\n" for n, word in enumerate(words)))


def league_seconds(checkout: Path, answers: Path, puzzles: list[int], folder: Path) -> float:
    sheet = folder / "scores.csv"
    sheet.write_text("puzzle,Ann,Bob\n" + "".join(f"{puzzle},3,5\n" for puzzle in puzzles))
    settings = {"WORDPAR_ANSWER_URL": "off", "WORDPAR_DB": str(folder / "none.db")}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, "-m", "bot", "league", str(sheet), "--answers", str(answers)],
        cwd=checkout,
        env=os.environ | settings | {"PYTHONPATH": str(checkout)},
        capture_output=True,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def milliseconds_a_word(checkout: Path, answers: Path, days: int, folder: Path) -> float:
    puzzles = sorted(read_answers(answers))[-days:]
    league_seconds(checkout, answers, puzzles[-1:], folder)  # in case it has to compile
    one = league_seconds(checkout, answers, puzzles[-1:], folder)
    every = league_seconds(checkout, answers, puzzles, folder)
    each = 1000 * (every - one) / (len(puzzles) - 1)
    print(f"{checkout}: {each:.1f} ms a word, and {every:.1f} s for all {len(puzzles):,}")
    return each


def main() -> None:
    parser = argparse.ArgumentParser(description="Time `wordpar league` on new words.")
    parser.add_argument("--answers", type=Path, metavar="CSV", help="each day's word")
    parser.add_argument("--days", type=int, default=500)
    parser.add_argument("--checkout", type=Path, metavar="FOLDER", help="another copy of Wordpar")
    given = parser.parse_args()
    if given.days < 2:
        parser.error("--days must be 2 or more")
    with tempfile.TemporaryDirectory(prefix="wordpar-") as name:
        folder = Path(name)
        answers = given.answers.resolve() if given.answers else folder / "answers.csv"
        if not given.answers:
            write_drawn_answers(answers)
        ours = milliseconds_a_word(HERE, answers, given.days, folder)
        if given.checkout:
            theirs = milliseconds_a_word(given.checkout.resolve(), answers, given.days, folder)
            print(f"Ratio: {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
