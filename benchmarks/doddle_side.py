"""doddle's half of peers.py. It runs in doddle's own environment, on its classic lists."""

import sys
import time
from typing import Any

from doddle.histogram import HistogramBuilder
from doddle.scoring import Scorer
from doddle.solver import EntropySolver
from doddle.words import Word, load_dictionary


def walk(solver: Any, guesses: Any, candidates: Any) -> int:
    """The total of guesses over the candidates, asking once at each position."""
    guess = solver.get_best_guess(guesses, candidates).word
    groups = solver.hist_builder.get_solns_by_score(candidates, guess)
    rest = (walk(solver, guesses, group) for pattern, group in groups.items() if pattern != 242)
    return len(candidates) + sum(rest)


def main(task: str) -> None:
    (guesses, answers), scorer = load_dictionary(5).words, Scorer()
    if task == "hint":
        builder = HistogramBuilder(scorer, guesses, answers, lazy_eval=True)
        candidates = builder.get_solns_by_score(answers, Word("STALE"))[0]
        print(EntropySolver(builder).get_best_guess(guesses, candidates).word)
        return
    scorer.score_word(Word("STALE"), Word("CRANE"))  # compiles its scorer off the clock
    began = time.process_time()
    solver = EntropySolver(HistogramBuilder(scorer, guesses, answers, lazy_eval=False))
    print(f"table = {time.process_time() - began}")
    solver.get_best_guess(guesses, answers[:3])
    began = time.process_time()
    total = walk(solver, guesses, answers)
    print(f"walk = {time.process_time() - began}\ntotal = {total}")


if __name__ == "__main__":
    main(sys.argv[1])
