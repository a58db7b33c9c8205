"""Putting a word to each row of a grid, one row at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.errors import RequestError
from bot.core.models import Result
from bot.reading.shares.typed import parse_words
from solver import score_guess
from solver.feedback import ALL_GREEN
from solver.grids import Habit, likely_guesses
from solver.pool import load_pool

Picks = tuple[str | None, ...]  # a word for each row, or None where it is still to be picked


@dataclass(frozen=True)
class Picking:
    """All of this gives the answer away."""

    answer: str
    words: Picks
    offers: tuple[str, ...]  # for `row`, likeliest first
    opener: str | None  # the player's usual one

    @property
    def row(self) -> int | None:
        """The first that has no word, counted from 0."""
        return self.words.index(None) if None in self.words else None

    @property
    def undone(self) -> Picks | None:
        """The words without the last one before `row`, unless there is none to take back."""
        earlier = [word for word in self.words[: self.row] if word != self.answer]
        last = len(earlier) - 1
        return (*self.words[:last], None, *self.words[last + 1 :]) if earlier else None


def written(result: Result) -> Picks:
    """The words that came with a result, as far as they are words."""
    pool, words = load_pool(), result.words or result.pasted_words
    return _padded([word if word in pool else None for word in words], result.grid)


def fitting(words: Sequence[str | None], grid: Sequence[str], answer: str) -> Picks:
    """Those of `words` that give their rows' colors, with the answer in a winning row."""
    kept = [
        word if word and score_guess(word, answer) == row else None
        for word, row in zip(_padded(words, grid), grid, strict=True)
    ]
    return (*kept[:-1], answer) if grid[-1] == ALL_GREEN else tuple(kept)


def with_typed(words: Picks, text: str, grid: Sequence[str], answer: str) -> Picks:
    """Fill the next rows that have no word. A word for every row replaces them all."""
    typed, filled = parse_words(text), list(words)
    rows = [row for row, word in enumerate(words) if not word or len(typed) == len(grid)]
    if not 0 < len(typed) <= len(rows):
        raise RequestError(
            f"Give the word of the next row, or all {len(grid)} words of the game in order."
        )
    for row, word in zip(rows, typed, strict=False):
        load_pool().index(word)  # a slip of the finger is likelier than a wrong word
        if (colors := score_guess(word, answer)) != grid[row]:
            raise RequestError(
                f"Row {row + 1} does not fit: {word.upper()} against {answer.upper()} gives "
                f"{colors}, but the grid shows {grid[row]}. Check the word."
            )
        filled[row] = word
    return tuple(filled)


def begin(result: Result, answer: str, habit: Habit) -> Picking:
    """With the written words, the answer and the usual opener filled in."""
    first, *later = fitting(written(result), result.grid, answer)
    opener = fitting([habit.after(answer, result.grid[0]).opener], result.grid, answer)[0]
    return offer(result, answer, habit, (first or opener, *later))


def offer(result: Result, answer: str, habit: Habit, words: Picks) -> Picking:
    offers: tuple[str, ...] = ()
    if None in words:
        lists = likely_guesses(result.grid, answer, known=words, habit=habit, hard=result.hard)
        offers = lists[words.index(None)]
    return Picking(answer, words, offers, habit.after(answer, result.grid[0]).opener)


def _padded(words: Sequence[str | None], grid: Sequence[str]) -> Picks:
    return (*words, *[None] * len(grid))[: len(grid)]
