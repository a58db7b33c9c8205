"""The `optimal` strategy."""

from dataclasses import dataclass

from numpy.random import Generator

from solver.position import Position
from solver.search import UNLIMITED, Line, best_lines
from solver.strategies.base import RUNNERS_UP, About, Choice

BUDGET = 700_000_000  # units of work for a sure win; docs/search.md says what a unit is
FALLBACK_BUDGET = 250_000_000  # and then for the best mean score, if none was found


@dataclass(frozen=True)
class Optimal:
    """Take the fewest guesses on average, of all the ways to play that win every game in six."""

    exhaustive: bool = False  # search to a proof, with no budget and no book

    about = About("optimal", "Searches for the fewest guesses on average, winning all that it can.")

    def choose(self, position: Position, rng: Generator) -> Choice:
        budget, fallback = (UNLIMITED,) * 2 if self.exhaustive else (BUDGET, FALLBACK_BUDGET)
        ranking = sure = best_lines(position, sure=True, budget=budget, keep=1 + RUNNERS_UP)
        if not (lines := _playable(position, ranking.lines)):
            ranking = best_lines(position, sure=False, budget=fallback, keep=1 + RUNNERS_UP)
            lines = _playable(position, ranking.lines)
        if not lines:  # nothing but slurs made the list
            return Choice(int(_politest(position)), "It still fits.")
        best, *others = lines
        size = position.candidates.size
        if position.turns_left <= 0:
            return Choice(best.guess, "The game is lost, but this ends it soonest.", win_chance=0.0)
        proven = sure.proven and ranking.proven and best.total == ranking.lines[0].total
        proven &= ranking is sure or not sure.lines
        return Choice(
            best.guess,
            _why(position, best, proven=proven, hopeless=sure.proven and not sure.lines),
            tuple((line.guess, _figures(line, size)) for line in others[:RUNNERS_UP]),
            proven,
            total=None if best.losses else best.total,
            expected=best.total / size,
            win_chance=1 - best.losses / size,
        )


def _playable(position: Position, lines: tuple[Line, ...]) -> list[Line]:
    return [line for line in lines if line.guess in position.guesses]


def _politest(position: Position) -> int:
    return next(word for word in position.candidates if word in position.guesses)


def _why(position: Position, line: Line, *, proven: bool, hopeless: bool) -> str:
    size = position.candidates.size
    if size == 1:
        return "It is the only word left."
    if line.losses:
        verdict = "No play is sure to win" if hopeless else "No sure win was found"
        return (
            f"{verdict}. This is the best try{'' if proven else ' found'}: "
            f"it wins in {size - line.losses} of {size} cases."
        )
    mean = f"It always wins, in {line.total / size:.2f} guesses from here on average"
    return f"{mean}. {'No sure win is quicker' if proven else 'None quicker was found'}."


def _figures(line: Line, size: int) -> str:
    wins = f", wins {size - line.losses} of {size}" if line.losses else ""
    return f"{line.total / size:.2f} guesses{wins}"
