"""The next guess, for a person."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from solver.clues import History
from solver.errors import WeightsError
from solver.forecasting import PastAnswers
from solver.pool import PoolLike, load_pool
from solver.position import Position
from solver.simulate import seeded
from solver.strategies import Choice, Strategy, StrategyLike, find_strategy
from solver.strategies.optimal import Optimal
from solver.strategies.weighted import Weighted, read_weights

DEFAULT_STRATEGY = "optimal"
NAMED = 6  # of the other words that fit


@dataclass(frozen=True)
class RunnerUp:
    guess: str
    note: str  # its figure in the strategy's own terms, such as "5.88 bits"


@dataclass(frozen=True)
class Hint:
    """Its words are real ones, so pass `guess` through `solver.pool.masked` to show it."""

    guess: str
    candidates: int
    proven: bool  # no legal guess does better; False for strategies that do not search
    total: float | None  # further guesses summed over the candidates by weight, if all are won
    strategy: str = DEFAULT_STRATEGY
    why: str = ""
    runners_up: tuple[RunnerUp, ...] = ()
    expected: float | None = None  # mean further score, with a failure as 7
    win_chance: float | None = None
    also_fit: tuple[str, ...] = ()  # familiar words that fit too, once few candidates are left


def best_guess(
    history: History = (),
    *,
    strategy: StrategyLike = DEFAULT_STRATEGY,
    pool: PoolLike = "nyt",
    hard: bool = False,
    exhaustive: bool = False,
    past_answers: PastAnswers | None = None,
    weights: Mapping[str, float] | None = None,
) -> Hint:
    """What `strategy` would play after `history`, and why.

    Only `forecast` goes by `past_answers`, and only `optimal` takes `weights`.
    """
    search = Optimal(exhaustive=True, terse=False) if exhaustive else None
    chosen = find_strategy(strategy, past_answers, search)
    position = Position.of(load_pool(pool), history, hard=hard, polite=not exhaustive)
    position.check_open()
    if weights is not None:
        if not isinstance(chosen, Optimal):
            raise WeightsError(f"Only optimal takes weights, and {chosen.about.key} does not.")
        chosen = Weighted(read_weights(weights, position.pool), chosen)
        position, _ = chosen.weigh(position)
    return hint_in(position, chosen)


def hint_in(position: Position, chosen: Strategy) -> Hint:
    """What a strategy would play in a position whose game is not over."""
    words, slurs = position.pool.words, position.pool.slurs
    choice = consult(chosen, position)
    avoidable = position.polite and not slurs[position.candidates].all()
    if slurs[choice.guess] and avoidable:
        # A strategy that picks among the candidates has to be shown them without the slurs.
        clean = replace(position, fitting=position.fitting[~slurs[position.fitting]])
        choice = consult(chosen, clean)
    also_fit = tuple(words[word] for word in position.also_fitting)
    return Hint(
        guess=words[choice.guess],
        candidates=position.candidates.size,
        proven=choice.proven,
        total=choice.total,
        strategy=chosen.about.key,
        why=f"{choice.why} {name_others(also_fit)}".strip(),
        runners_up=tuple(RunnerUp(words[g], note) for g, note in choice.runners_up if not slurs[g]),
        expected=choice.expected,
        win_chance=choice.win_chance,
        also_fit=also_fit,
    )


def words_left(history: History = (), *, pool: PoolLike = "nyt") -> list[str]:
    """The candidates after `history`, in alphabetical order."""
    position = Position.of(load_pool(pool), history)
    return [position.pool.words[word] for word in position.candidates]


def name_others(words: Sequence[str]) -> str:
    """A sentence on the words that fit but are no candidates; empty if there are none."""
    if not words:
        return ""
    names = [word.upper() for word in words[:NAMED]]
    if len(words) > NAMED:
        names.append(f"{len(words) - NAMED} more")
    *most, last = names
    subject = f"{', '.join(most)} and {last} fit" if most else f"{last} fits"
    return f"{subject} too, and the game sometimes picks a word from outside our list."


def consult(strategy: Strategy, position: Position) -> Choice:
    """A strategy's choice, which is the same each time even if there is chance in it."""
    rows = (word + colors for word, colors in position.history)
    return strategy.choose(position, seeded(strategy.about.key, *rows))
