"""Every strategy, and par, on one word."""

from dataclasses import dataclass

from solver.feedback import parse_word
from solver.par import par
from solver.simulate import Run, run_strategy
from solver.strategies import STRATEGIES


@dataclass(frozen=True)
class Comparison:
    word: str
    par: float
    runs: dict[str, Run]  # by strategy key


def compare_strategies(word: str, *, pool: str = "nyt", hard: bool = False) -> Comparison:
    """What each strategy and a typical player take when the answer is `word`."""
    runs = {key: run_strategy(key, word, pool=pool, hard=hard) for key in STRATEGIES}
    return Comparison(parse_word(word), par(word, pool=pool), runs)
