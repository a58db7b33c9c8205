"""`wordpar hint`: the words that are left, the next guess, and why."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypeVar

from rich.text import Text
from typer import Argument, Option

from bot.cli.console import grid, note, print_json, progress, show
from bot.cli.inputs import past_for, read_picture_file, read_pool, read_strategy
from bot.cli.options import (
    Answers,
    AsJson,
    Exhaustive,
    Guesses,
    Hard,
    PoolName,
    StrategyKey,
)
from bot.cli.process import running
from bot.core.errors import WordparError
from bot.core.puzzles import day_of
from bot.reading.shares.typed import parse_rows
from solver import Hint, best_guess
from solver.advice import Advice, give_advice
from solver.chances import Chance, candidate_chances, percent
from solver.feedback import excerpt
from solver.hints import DEFAULT_STRATEGY, name_others
from solver.pool import ANSWER, masked
from solver.position import Position
from solver.strategies import FORECAST, StrategyLike

FEW = 24  # candidates, which are listed without being asked for
LIKELIEST = 8  # of more, when their chances are known
PER_LINE = 12
MOST_CHANCES = 40  # they take a line each

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Advisor:
    """The strategy that gives the hints, with what it is told."""

    strategy: StrategyLike = DEFAULT_STRATEGY
    past: Mapping[int, str] | None = None  # with past answers, candidates show their chances
    exhaustive: bool = False

    def advice(self, position: Position) -> Advice:
        return self._ask(give_advice, position)

    def exact_hint(self, position: Position) -> Hint:
        """The strategy's own choice, however rare a word it is."""
        return self._ask(best_guess, position)

    def _ask(self, function: Callable[..., Answer], position: Position) -> Answer:
        with progress("Thinking"):
            return function(
                position.history,
                strategy=self.strategy,
                pool=position.pool,
                hard=position.hard,
                exhaustive=self.exhaustive,
                past_answers=self.past,
            )


def show_hint(advice: Advice) -> None:
    source = "" if advice.is_searched else f" ({advice.hint.strategy})"
    word = masked(advice.word)
    show(Text.assemble("Try ", (word.upper(), "bold"), f"{source}."))
    if word != advice.word:
        show("It is masked because it can be a slur.")
    if advice.why:
        show(advice.why)
    if advice.aside:
        show(advice.aside, style="dim")
    if advice.hint.strategy == FORECAST:
        show("The forecast counts past answers as unlikely.", style="dim")
    if advice.runners_up:
        others = (f"{other.guess.upper()} ({other.note})" for other in advice.runners_up)
        show(f"Runners-up: {', '.join(others)}")


@running(stoppable=True)
def hint(
    rows: Annotated[
        list[str] | None, Argument(metavar="WORD COLORS", help="The game so far.")
    ] = None,
    strategy: StrategyKey = None,
    picture: Annotated[
        Path | None, Option(metavar="FILE", help="Take the game from a screenshot.")
    ] = None,
    answers: Answers = None,
    pool_name: PoolName = "nyt",
    guesses: Guesses = None,
    hard: Hard = False,
    exhaustive: Exhaustive = False,
    as_json: AsJson = False,
) -> None:
    pool = read_pool(pool_name, guesses)
    rows = rows or []
    _refuse_options(rows)
    if picture and rows:
        raise WordparError("Give the game either as rows or as a picture, not as both.")
    history = read_picture_file(picture).rows if picture else parse_rows(" ".join(rows))
    position = Position.of(pool, history, hard=hard)
    chosen = read_strategy(DEFAULT_STRATEGY if strategy is None else strategy)
    advise(position, Advisor(chosen, past_for(chosen, answers), exhaustive), as_json=as_json)
    if answers and strategy is None:
        note("This hint takes no account of past answers. For one that does: --strategy forecast")


def advise(position: Position, advisor: Advisor, *, as_json: bool) -> None:
    """Print the game, its candidates and a hint."""
    if as_json:
        print_json(advisor.exact_hint(position))
        return
    advice = advisor.advice(position)
    if position.moves:
        show(grid(position.history))
    if position.candidates.size <= FEW:
        show(list_candidates(position, FEW, advisor.past))
    elif advisor.past and position.moves:
        show(list_candidates(position, LIKELIEST, advisor.past))
    else:
        show(f"{count_candidates(position)}.")
    show()
    show_hint(advice)


def _refuse_options(rows: list[str]) -> None:
    """Unknown options arrive among the rows, since colors may begin with dashes too."""
    for text in rows:
        if re.match(r"--?[a-z]", text) and not re.fullmatch(r"[-._\dgybwx]+", text.lower()):
            raise WordparError(
                f"{excerpt(text)} is neither five colors nor an option. See: wordpar hint --help"
            )


def count_candidates(position: Position) -> str:
    """Such as "42 candidates", with a warning when none of them is a listed answer."""
    words = position.candidates
    count = f"{words.size:,} candidate{'s' * (words.size != 1)}"
    listed = position.pool.tiers[words[0]] == ANSWER
    return count if listed else f"{count}, from outside the usual answers"


def list_candidates(position: Position, most: int, past: Mapping[int, str] | None = None) -> str:
    """Their number, and then up to `most` of them: the likeliest, or the most familiar."""
    if past:
        return _list_chances(position, min(most, MOST_CHANCES), past)
    pool, words = position.pool, position.candidates
    familiar = words[pool.sizes[words].argsort(kind="stable")][:most]
    names = [masked(pool.words[word]).upper() for word in familiar]
    lines = [" ".join(names[at : at + PER_LINE]) for at in range(0, len(names), PER_LINE)]
    rest = [f"and {words.size - most:,} more"] if words.size > most else []
    return "\n".join([f"{count_candidates(position)}:", *lines, *rest])


def show_candidates(position: Position, most: int, past: Mapping[int, str] | None = None) -> None:
    """What the `candidates` command prints: the list, and the other familiar words that fit."""
    show(list_candidates(position, most, past))
    if others := name_others([position.pool.words[word] for word in position.also_fitting]):
        show(others)


def _list_chances(position: Position, most: int, past: Mapping[int, str]) -> str:
    chances = candidate_chances(position.history, past, pool=position.pool)
    lines = [f"{count_candidates(position)}:", *map(_chance_line, chances[:most])]
    if rest := chances[most:]:
        together = percent(sum(each.chance for each in rest))
        lines.append(f"and {len(rest):,} more, with {together} between them")
    return "\n".join(lines)


def _chance_line(each: Chance) -> str:
    line = f"{masked(each.word).upper()} {percent(each.chance):>5}"
    if each.puzzle is None:
        return line
    day = day_of(each.puzzle)
    return f"{line}  was the answer on {day.day} {day:%b %Y}"
