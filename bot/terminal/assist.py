"""`wordpar assist`: help, row by row, with a game that is played elsewhere."""

from contextlib import suppress
from pathlib import Path

from bot.core.errors import WordparError
from bot.reading.shares.typed import parse_rows
from bot.terminal.advisor import Advisor, show_hint
from bot.terminal.answers import past_answers
from bot.terminal.candidates import count_candidates, show_candidates
from bot.terminal.choices import read_strategy
from bot.terminal.console import note, show
from bot.terminal.history import past_for
from bot.terminal.prompt import MOST_CANDIDATES, Command, converse
from bot.terminal.tiles import grid
from solver.errors import MalformedColorsError
from solver.feedback import parse_colors
from solver.hints import DEFAULT_STRATEGY
from solver.pool import Pool, load_pool
from solver.position import Position
from solver.strategies import FORECAST


def run(*, strategy: str | None, answers: Path | None, pool: Pool, hard: bool) -> None:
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
    usage = (
        "Type each guess with its colors, as in: crane BYBBG\n"
        "G is green, Y is yellow, B or - is gray. After a hint, colors alone will do."
    )

    def __init__(self, start: Position, advisor: Advisor) -> None:
        self.start, self.position, self.advisor = start, start, advisor
        self.hinted: str | None = None
        self.commands: tuple[Command, ...] = (
            Command("hint", "suggest a guess (or just press Enter)", self.hint),
            Command("candidates", "list the words that are left", self.candidates),
            Command("undo", "take back the last row", self.undo),
            Command("new", "start again", self.new),
        )

    @property
    def prompt(self) -> str:
        if self.position.over:
            return "new, undo or quit> "
        return f"Guess {len(self.position.moves) + 1}> "

    def enter(self, line: str) -> None:
        if not line:
            self.hint()
            return
        position = self.position
        for word, colors in self._rows(line):
            position = position.play(word, colors)
        self._move_to(position)

    def hint(self) -> None:
        hint = self.advisor.hint(self.position)
        self.hinted = hint.guess
        show_hint(hint)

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
        elif position.over:
            show("That was the last guess.")
            self.candidates()
        else:
            show(f"{count_candidates(position)}.")
