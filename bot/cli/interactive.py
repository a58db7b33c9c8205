"""`wordpar assist`, `wordpar play` and `wordpar train`, which take guesses at a prompt."""

import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Annotated, Protocol

import numpy as np
from typer import Option

from bot.cli.answers import past_answers
from bot.cli.compare import find_comparison, show_comparison
from bot.cli.console import grid, keyboard, note, show, table
from bot.cli.hint import Advisor, count_candidates, show_candidates, show_hint
from bot.cli.inputs import past_for, read_pool, read_strategy
from bot.cli.options import (
    Answers,
    Guesses,
    Hard,
    PoolName,
    StrategyKey,
)
from bot.cli.process import running
from bot.cli.review import find_review, show_review
from bot.core.errors import WordparError
from bot.features.coach.reviews import check_colors
from bot.features.training.text import solution_text, task_text, verdict_text
from bot.reading.shares.typed import parse_rows
from solver import SolverError
from solver.drills import Kind, judge, make_drill, next_kind, solution
from solver.errors import MalformedColorsError
from solver.feedback import parse_colors, parse_word
from solver.hints import DEFAULT_STRATEGY
from solver.pool import Pool, load_pool
from solver.position import Position
from solver.practice import pick_secret
from solver.strategies import FORECAST

QUIT = ("quit", "q", "exit")
HELP = ("help", "?")
MOST_CANDIDATES = 240  # a screenful


@dataclass(frozen=True)
class Command:
    """A word that can be typed at the prompt in place of a guess."""

    name: str  # never five letters, so that it cannot be a guess; its first letter works too
    does: str
    action: Callable[[], None]


class Dialogue(Protocol):
    """What `converse` needs of an interactive command."""

    @property
    def usage(self) -> str: ...

    @property
    def commands(self) -> tuple[Command, ...]: ...

    @property
    def prompt(self) -> str | None:
        """What to ask next, or None when there is nothing more to ask."""

    def enter(self, line: str) -> None:
        """Take a line that is not a command."""


def converse(dialogue: Dialogue, begin: Callable[[], None] | None = None) -> None:
    """Take lines until the dialogue or the input ends. A mistake gets a message and a new try.

    `begin` shows whatever belongs between the help and the first prompt.
    """
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has none, and edits lines by itself
            import_module("readline")
    _show_help(dialogue)
    if begin:
        begin()
    while dialogue.prompt and (line := _ask(dialogue.prompt)) is not None:
        if line.lower() in QUIT:
            return
        try:
            _obey(dialogue, line)
        except (SolverError, WordparError) as error:
            note(str(error))


def _obey(dialogue: Dialogue, line: str) -> None:
    actions = {key: c.action for c in dialogue.commands for key in (c.name, c.name[0])}
    if line.lower() in HELP:
        _show_help(dialogue)
    elif action := actions.get(line.lower()):
        action()
    else:
        dialogue.enter(line)


def _show_help(dialogue: Dialogue) -> None:
    commands = table("", "")
    commands.show_header = False
    for command in dialogue.commands:
        commands.add_row(f"  {command.name}, {command.name[0]}", command.does)
    commands.add_row("  help, ?", "show this again")
    commands.add_row("  quit, q", "leave")
    show(dialogue.usage)
    show(commands)


def _ask(prompt: str) -> str | None:
    """The next line, or None at the end of input."""
    show()
    line = None
    try:
        with _interruptible(), suppress(EOFError):
            line = input(prompt).lstrip("\N{BOM}").strip().removeprefix("/")
    finally:
        if line is None or not sys.stdin.isatty():  # no Enter was echoed to end the prompt's line
            show()
    return line


@contextmanager
def _interruptible() -> Iterator[None]:
    """Let Python take Ctrl-C, so that the line editor can put the terminal back as it was."""
    handler = signal.getsignal(signal.SIGINT)
    if handler == signal.SIG_DFL:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


@running(stoppable=True)
def assist(
    strategy: Annotated[
        str | None,
        Option(
            metavar="KEY|FILE.py",
            help="Whose hints to give.  [default: forecast, given the past answers; else optimal]",
        ),
    ] = None,
    answers: Answers = None,
    pool_name: PoolName = "nyt",
    guesses: Guesses = None,
    hard: Hard = False,
) -> None:
    pool = read_pool(pool_name, guesses)
    converse(Assistant(Position.start(pool, hard=hard), _advisor(strategy, answers, pool)))


def _advisor(strategy: str | None, answers: Path | None, pool: Pool) -> Advisor:
    """A game on today's words is taken to be the real one, which the forecast is for."""
    if strategy is not None:
        chosen = read_strategy(strategy)
        return Advisor(chosen, past_for(chosen, answers))
    if not answers and pool is not load_pool():
        return Advisor()
    past = past_answers(answers)
    if past.complete:
        return Advisor(FORECAST, past.words)
    if answers:
        note(
            f"{answers} lacks {past.missing:,} of the {past.before:,} past answers, so the hints "
            f"are from {DEFAULT_STRATEGY}. To go by it anyway: --strategy {FORECAST}"
        )
    return Advisor(past=past.words if answers else None)


class Assistant:
    """The dialogue of `wordpar assist`: it takes rows, and gives hints."""

    usage = (
        "Type each guess with its colors, as in: crane BYBBG\n"
        "G is green, Y is yellow, B, W or - is gray. After a hint, colors alone will do."
    )

    def __init__(self, start: Position, advisor: Advisor) -> None:
        self.start, self.position, self.advisor = start, start, advisor
        self.hinted: str | None = None
        self.commands: tuple[Command, ...] = (
            Command("hint", "suggest a guess (or just press Enter)", self.hint),
            Command("idea", "get a nudge: what to look for, without a word", self.nudge),
            Command("candidates", "list the words that are left", self.candidates),
            Command("undo", "take back the last row", self.undo),
            Command("new", "start again", self.new),
        )

    @property
    def prompt(self) -> str:
        if self.position.won:
            return "new, undo or quit> "
        if self.position.over:
            return "The answer, or new, undo or quit> "
        return f"Guess {len(self.position.moves) + 1}> "

    def enter(self, line: str) -> None:
        if not line:
            self.hint()
            return
        position = self.position
        if position.over and not position.won:
            check_colors(position.history, line)
            show_ending(position, parse_word(line), self.advisor.past)
            return
        for word, colors in self._rows(line):
            position = position.play(word, colors)
        self._move_to(position)

    def hint(self) -> None:
        advice = self.advisor.advice(self.position)
        self.hinted = advice.word
        show_hint(advice)

    def nudge(self) -> None:
        show(self.advisor.advice(self.position).nudge)

    def candidates(self) -> None:
        show_candidates(self.position, MOST_CANDIDATES, self.advisor.past)

    def undo(self) -> None:
        if not self.position.moves:
            raise WordparError("There is no row to take back yet.")
        earlier = self.position.history[:-1]
        self._move_to(Position.of(self.start.pool, earlier, hard=self.start.hard))

    def new(self) -> None:
        self._move_to(self.start)

    def _rows(self, line: str) -> list[tuple[str, str]]:
        if self.hinted:
            with suppress(MalformedColorsError):
                return [(self.hinted, parse_colors(line))]
        return parse_rows(line)

    def _move_to(self, position: Position) -> None:
        self.position, self.hinted = position, None
        if position.moves:
            show(grid(position.history))
        if position.won:
            show(f"Solved in {len(position.moves)}.")
            show_ending(position, position.history[-1][0], self.advisor.past)
        elif position.over:
            show("That was the last guess.")
            self.candidates()
        else:
            show(f"{count_candidates(position)}.")


@running(stoppable=True)
def play(
    strategy: StrategyKey = None,
    pool_name: PoolName = "nyt",
    guesses: Guesses = None,
    hard: Hard = False,
    seed: Annotated[
        int | None, Option(min=0, metavar="N", help="The same seed gives the same secret.")
    ] = None,
) -> None:
    pool = read_pool(pool_name, guesses)
    chosen = read_strategy(DEFAULT_STRATEGY if strategy is None else strategy)
    advisor = Advisor(chosen, past_for(chosen, None))
    secret = pick_secret(pool, np.random.default_rng(seed))
    game = Practice(Position.start(pool, hard=hard), secret, advisor)
    try:
        converse(game)
    finally:
        show(game.outcome, style="bold")
    if game.position.over:
        show_ending(game.position, game.secret)


def show_ending(position: Position, answer: str, past: Mapping[int, str] | None = None) -> None:
    """The strategies' games on a finished game's word, and then its review."""
    pool, hard = position.pool, position.hard
    show()
    show_comparison(find_comparison(answer, pool, hard=hard, past=past or None))
    show()
    words = [word for word, _ in position.history]
    show_review(find_review(words, answer, pool, hard=hard, past=past))


class Practice:
    """The dialogue of `wordpar play`: it takes guesses, and colors them."""

    def __init__(self, start: Position, secret: str, advisor: Advisor) -> None:
        self.position, self.secret, self.advisor = start, secret, advisor
        rule = " In hard mode, each must use the clues so far." if start.hard else ""
        self.usage = f"Find the five-letter word in six guesses.{rule}"
        self.commands: tuple[Command, ...] = (
            Command("hint", "suggest a guess", self.hint),
            Command("idea", "get a nudge: what to look for, without a word", self.nudge),
            Command("candidates", "list the words that are left", self.candidates),
        )

    @property
    def prompt(self) -> str | None:
        return None if self.position.over else f"Guess {len(self.position.moves) + 1}> "

    @property
    def outcome(self) -> str:
        if self.position.won:
            return f"You found {self.secret.upper()} in {len(self.position.moves)}."
        return f"The word was {self.secret.upper()}."

    def enter(self, line: str) -> None:
        if not line:
            return
        guess = self.position.check_guess(line)
        self.position = self.position.against(guess, self.position.pool.index(self.secret))
        show(grid(self.position.history))
        show("" if self.position.over else keyboard(self.position.history))

    def hint(self) -> None:
        show_hint(self.advisor.advice(self.position))

    def nudge(self) -> None:
        show(self.advisor.advice(self.position).nudge)

    def candidates(self) -> None:
        show_candidates(self.position, MOST_CANDIDATES)


@running(stoppable=True)
def train(
    opener: Annotated[
        str | None, Option(metavar="WORD", help="Begin the drills with your own opener.")
    ] = None,
    hard: Hard = False,
    seed: Annotated[
        int | None, Option(min=0, metavar="N", help="The same seed gives the same drills.")
    ] = None,
) -> None:
    if opener is not None:
        load_pool().index(opener)  # a word that is not in the list is refused before any drill
    trainer = Trainer(np.random.default_rng(seed), opener, hard)
    converse(trainer, trainer.show_drill)


class Trainer:
    """The dialogue of `wordpar train`: it sets one drill after another, and grades guesses."""

    usage = "Type a good next guess. Any word within a tenth of a guess of the best passes."

    def __init__(self, rng: np.random.Generator, opener: str | None, hard: bool) -> None:
        self._make = partial(make_drill, rng=rng, opener=opener, hard=hard)
        self.drill = self._make(Kind.SECOND_GUESS)
        self.commands: tuple[Command, ...] = (
            Command("show", "give the best everyday word, and go on", self.show_solution),
            Command("next", "skip this drill", self.go_on),
        )

    def show_drill(self) -> None:
        show()
        show(task_text(self.drill))
        show(grid(self.drill.rows))

    @property
    def prompt(self) -> str:
        return f"Guess {len(self.drill.rows) + 1}> "

    def enter(self, line: str) -> None:
        if not line:
            return
        verdict = judge(self.drill, line)
        show(verdict_text(verdict, str.upper))
        if verdict.passed:
            self.go_on()

    def show_solution(self) -> None:
        show(solution_text(self.drill, solution(self.drill), str.upper))
        self.go_on()

    def go_on(self) -> None:
        self.drill = self._make(next_kind(self.drill.kind))
        self.show_drill()
