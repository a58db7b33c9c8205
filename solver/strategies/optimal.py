"""The `optimal` strategy."""

from dataclasses import dataclass, replace

from numpy.random import Generator

from solver.position import Position
from solver.search import UNLIMITED, Line, Ranking, best_lines
from solver.search.book import best_opener
from solver.strategies.base import RUNNERS_UP, About, Choice, only_word, percent

BUDGET = 700_000_000  # units of work to find a sure win; one is about a nanosecond
FALLBACK_BUDGET = 100_000_000  # and then the best mean score, if none was found


@dataclass(frozen=True)
class Optimal:
    """Take the fewest guesses on average, of all the ways to play that win every game in six."""

    exhaustive: bool = False  # search to a proof, with no budget and no book
    terse: bool | None = None  # no runners-up, which triple a proof's work; as `exhaustive` if None
    effort: float = 1.0  # its share of the usual budget, if that is enough to find a sure win

    about = About(
        "optimal",
        "Searches for the fewest guesses on average, winning all that it can.",
        revision=2,
    )

    def choose(self, position: Position, rng: Generator) -> Choice:
        return self.best(position)

    def best(self, position: Position) -> Choice:
        weight = position.weight
        if position.candidates.size == 1 and position.turns_left > 0:
            only = only_word(position)
            return replace(only, proven=True, total=weight, expected=1.0, win_chance=1.0)
        ranking = sure = self._sure_wins(position)
        if not _playable(position, sure):
            ranking = self._rank(position, FALLBACK_BUDGET, sure=False)
        best, *others = _playable(position, ranking)
        if position.turns_left <= 0:
            return Choice(best.guess, "The game is lost, but this ends it soonest.", win_chance=0.0)
        hopeless = sure.proven and not sure.lines
        unbeaten = (sure.lines or ranking.lines)[0]  # which may be a slur that was passed over
        proven = sure.proven and ranking.proven
        proven &= (best.total, best.losses) == (unbeaten.total, unbeaten.losses)
        return Choice(
            best.guess,
            _why(position, best, proven=proven, hopeless=hopeless),
            tuple((line.guess, _figures(position, line)) for line in others[:RUNNERS_UP]),
            proven,
            total=None if best.losses else best.total,
            expected=best.total / weight,
            win_chance=1 - best.losses / weight,
        )

    def _sure_wins(self, position: Position) -> Ranking:
        quick = self._rank(position, int(self.effort * BUDGET), sure=True)
        if quick.lines or quick.proven or self.effort >= 1:
            return quick
        return self._rank(position, BUDGET, sure=True)

    def _rank(self, position: Position, budget: int, *, sure: bool) -> Ranking:
        budget = UNLIMITED if self.exhaustive else budget
        terse = self.exhaustive if self.terse is None else self.terse
        return best_lines(position, sure=sure, budget=budget, keep=1 if terse else 1 + RUNNERS_UP)


def _playable(position: Position, ranking: Ranking) -> list[Line]:
    slurs = position.pool.slurs
    return [
        line for line in ranking.lines if not slurs[line.guess] or line.guess in position.guesses
    ]


def _why(position: Position, line: Line, *, proven: bool, hopeless: bool) -> str:
    if line.losses:
        verdict = "No play is sure to win" if hopeless else "No sure win was found"
        return (
            f"{verdict}. This is the best try{'' if proven else ' found'}: "
            f"it wins in {_wins(position, line)}{' of' if position.weights else ''} cases."
        )
    mean = f"It always wins, in {line.total / position.weight:.2f} guesses from here on average"
    if not position.moves and not position.weights and line.guess == best_opener(position.pool):
        return f"{mean}. No opener is better."
    return (
        f"{mean}. {'No sure win is quicker' if proven else 'It is not proven to be the quickest'}."
    )


def _figures(position: Position, line: Line) -> str:
    wins = f", wins {_wins(position, line)}" if line.losses else ""
    return f"{line.total / position.weight:.2f} guesses{wins}"


def _wins(position: Position, line: Line) -> str:
    won = position.weight - line.losses
    return percent(won / position.weight) if position.weights else f"{won} of {position.weight}"
