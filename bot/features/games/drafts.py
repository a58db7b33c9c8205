"""Rows that were refused. They are kept as they were typed, so that Correct can offer them back."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.errors import RequestError
from solver.clues import Row

LONGEST_DRAFT = 1000  # characters


@dataclass(frozen=True)
class Draft:
    """A game's rows so far and the refused ones, as the text of a form."""

    text: str
    game: int | None  # None if the rows were to start a game, in this mode and of this puzzle
    hard: bool
    puzzle: int | None


class RefusedRowsError(RequestError):
    """The rows make no game. What was typed is kept as the draft with this number."""

    def __init__(self, message: str, draft: int) -> None:
        super().__init__(message)
        self.draft = draft


def as_typed(rows: Iterable[Row]) -> str:
    """Rows as a form shows them, one to a line."""
    return "\n".join(f"{word.upper()} {colors}".strip() for word, colors in rows)
