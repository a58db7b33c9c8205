"""The registry. A strategy listed here appears in hints, comparisons, benchmarks and menus."""

from solver.errors import UnknownStrategyError
from solver.feedback import excerpt
from solver.strategies.base import About, Choice, Strategy
from solver.strategies.entropy import Entropy
from solver.strategies.frequency import Frequency
from solver.strategies.letter_chain import LetterChain
from solver.strategies.minimax import Minimax
from solver.strategies.optimal import Optimal
from solver.strategies.random_fit import RandomFit
from solver.strategies.rank_one import RANK_ONE, RANK_ONE_COUNTS
from solver.strategies.seed_words import SeedWords
from solver.strategies.spectral_q import SpectralQ

__all__ = ["STRATEGIES", "About", "Choice", "Strategy", "find_strategy"]

_ALL: tuple[Strategy, ...] = (
    RANK_ONE,
    RANK_ONE_COUNTS,
    SeedWords(),
    LetterChain(),
    SpectralQ(),
    Frequency(),
    RandomFit(),
    Entropy(),
    Minimax(),
    Optimal(),
)
STRATEGIES = {strategy.about.key: strategy for strategy in _ALL}


def find_strategy(key: str) -> Strategy:
    """The strategy with this key, in any case."""
    if (strategy := STRATEGIES.get(key.strip().lower())) is None:
        raise UnknownStrategyError(
            f"There is no strategy {excerpt(key)}. Use one of: {', '.join(STRATEGIES)}."
        )
    return strategy
