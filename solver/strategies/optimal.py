"""The `optimal` strategy."""

from dataclasses import dataclass, replace

from numpy.random import Generator

from solver.position import Position
from solver.search import UNLIMITED, Line, Ranking, best_lines
from solver.strategies.base import RUNNERS_UP, About, Choice, only_word

BUDGET = 300_000_000  # units of work to find a sure win; docs/search.md says what a unit is
FALLBACK_BUDGET = 100_000_000  # and then the best mean score, if none was found


@dataclass(frozen=True)
class Optimal:
    """Take the fewest guesses on average, of all the ways to play that win every game in six."""

    exhaustive: bool = False  # search to a proof, with no budget and no book
    runners_up: int = RUNNERS_UP  # ranking them is most of the work in a small position

    about = About("optimal", "Searches for the fewest guesses on average, winning all that it can.")

    def choose(self, position: Position, rng: Generator) -> Choice:
        size = position.candidates.size
        if size == 1 and position.turns_left > 0:
            return replace(only_word(position), proven=True, total=1, expected=1.0, win_chance=1.0)
        ranking = sure = self._rank(position, sure=True)
        if not _playable(position, sure):
            ranking = self._rank(position, sure=False)
        best, *others = _playable(position, ranking)
        if position.turns_left <= 0:
            return Choice(best.guess, "The game is lost, but this ends it soonest.", win_chance=0.0)
        hopeless = sure.proven and not sure.lines
        unbeaten = (sure.lines or ranking.lines)[0]  # which may be a slur that was passed over
        proven = sure.proven and ranking.proven
        proven &= (best.total, best.losses) == (unbeaten.total, unbeaten.losses)
        return Choice(
            best.guess,
            _why(best, size, proven=proven, hopeless=hopeless),
            tuple((line.guess, _figures(line, size)) for line in others[: self.runners_up]),
            proven,
            total=None if best.losses else best.total,
            expected=best.total / size,
            win_chance=1 - best.losses / size,
        )

    def _rank(self, position: Position, *, sure: bool) -> Ranking:
        budget = UNLIMITED if self.exhaustive else BUDGET if sure else FALLBACK_BUDGET
        return best_lines(position, sure=sure, budget=budget, keep=1 + self.runners_up)


def _playable(position: Position, ranking: Ranking) -> list[Line]:
    slurs = position.pool.slurs
    return [
        line for line in ranking.lines if not slurs[line.guess] or line.guess in position.guesses
    ]


def _why(line: Line, size: int, *, proven: bool, hopeless: bool) -> str:
    if line.losses:
        verdict = "No play is sure to win" if hopeless else "No sure win was found"
        return (
            f"{verdict}. This is the best try{'' if proven else ' found'}: "
            f"it wins in {size - line.losses} of {size} cases."
        )
    mean = f"It always wins, in {line.total / size:.2f} guesses from here on average"
    return f"{mean}. {'No sure win is quicker' if proven else 'Nothing quicker was found'}."


def _figures(line: Line, size: int) -> str:
    wins = f", wins {size - line.losses} of {size}" if line.losses else ""
    return f"{line.total / size:.2f} guesses{wins}"
