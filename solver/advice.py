"""A hint as a coach gives it: a word that a person knows, the reason for it, and a nudge."""

from dataclasses import dataclass
from functools import lru_cache

from solver.clues import History
from solver.everyday import everyday_choice, everyday_opener, everyday_words
from solver.forecasting import PastAnswers
from solver.hints import DEFAULT_STRATEGY, Hint, RunnerUp, hint_in, name_others
from solver.pool import Pool, PoolLike, load_pool
from solver.position import Position
from solver.reasons import explain_guess, nudge_toward
from solver.search import Line
from solver.strategies import FORECAST, StrategyLike, find_strategy
from solver.strategies.base import percent
from solver.strategies.forecast import ForecastStrategy
from solver.strategies.optimal import Optimal

# Most of a search goes on proving a guess that it found early, and advice claims no proof. The
# time that this saves pays for finding the everyday word.
EFFORT = 0.2


@dataclass(frozen=True)
class Advice:
    """What a person is told to play. Pass its words through `solver.pool.masked` to show them."""

    word: str
    why: str
    nudge: str  # the idea, with no word
    hint: Hint  # the strategy's own choice, which may be a rarer word
    is_tied: bool = True  # whether `word` is as good as that choice

    @property
    def is_searched(self) -> bool:
        """Whether it is the coach's own advice, and not some other strategy's opinion."""
        return self.hint.strategy in (DEFAULT_STRATEGY, FORECAST)

    @property
    def runners_up(self) -> tuple[RunnerUp, ...]:
        return () if self.is_searched else self.hint.runners_up

    @property
    def aside(self) -> str:
        """A sentence that names the very best guess; empty if that is `word`."""
        if self.word == self.hint.guess:
            return ""
        return f"{self.hint.guess.upper()} is {'as good' if self.is_tied else 'a hair better'}."


def give_advice(
    history: History = (),
    *,
    strategy: StrategyLike = DEFAULT_STRATEGY,
    pool: PoolLike = "nyt",
    hard: bool = False,
    exhaustive: bool = False,
    past_answers: PastAnswers | None = None,
) -> Advice:
    """The two strategies that search lead with an everyday word, if one is nearly the best.

    Any other strategy gives its own word, for its own reason.
    """
    chosen = find_strategy(strategy, past_answers, Optimal(exhaustive, terse=True, effort=EFFORT))
    position = Position.of(load_pool(pool), history, hard=hard, polite=not exhaustive)
    position.check_open()
    if not isinstance(chosen, Optimal | ForecastStrategy):
        hint = hint_in(position, chosen)
        nudge = nudge_toward(position, position.pool.index(hint.guess))
        return Advice(hint.guess, hint.why, nudge, hint)
    if len(position.moves) == 1:
        return _second(chosen, position.pool, hard, position.polite, *position.moves)
    return _searched(chosen, position)


@lru_cache(maxsize=2048)
def _second(
    strategy: Optimal | ForecastStrategy,
    pool: Pool,
    hard: bool,
    polite: bool,
    move: tuple[int, int],
) -> Advice:
    """Advice on the second guess takes the longest and is asked for most, so it is remembered."""
    return _searched(strategy, Position.start(pool, hard=hard, polite=polite).after(*move))


def _searched(strategy: Optimal | ForecastStrategy, position: Position) -> Advice:
    hint, caveat = hint_in(position, strategy), ""
    if isinstance(strategy, ForecastStrategy):
        caveat = strategy.caveat("The forecast")
        position = strategy.weigh(position) if position.moves else position
    guess, is_tied = _leading_word(position, hint)
    reasons = explain_guess(position, guess), _why_rare(position, guess), _risk(position, hint)
    why = " ".join(filter(None, [*reasons, name_others(hint.also_fit), caveat]))
    return Advice(position.pool.words[guess], why, nudge_toward(position, guess), hint, is_tied)


def _leading_word(position: Position, hint: Hint) -> tuple[int, bool]:
    """The word to lead with, and whether it is as good as the hint's."""
    pool, weight = position.pool, position.weight
    if not position.moves and (opener := everyday_opener(pool, hard=position.hard)) is not None:
        return opener, False
    assert hint.expected is not None and hint.win_chance is not None  # a search gives both
    total, losses = round(hint.expected * weight), round((1 - hint.win_chance) * weight)
    line = everyday_choice(position, Line(pool.index(hint.guess), total, losses))
    return line.guess, line.total <= total


def _risk(position: Position, hint: Hint) -> str:
    """On the last turn, the guess's own chance says it all."""
    if hint.win_chance is None or hint.win_chance == 1 or position.turns_left == 1:
        return ""
    return f"From here, your chance to win in time is {percent(hint.win_chance)}."


def _why_rare(position: Position, guess: int) -> str:
    """For a word that few people know, and that is not there to win."""
    if guess in position.candidates or everyday_words(position.pool)[guess]:
        return ""
    return "No everyday word does as well."
