"""What earlier answers say of a daily game's guesses. A review's own figures ignore them."""

from collections.abc import Mapping
from dataclasses import dataclass

from solver import Review, best_guess
from solver.chances import Repeat, repeated_guesses
from solver.pool import PoolLike

AnswersByPuzzle = Mapping[int, str]  # by puzzle


@dataclass(frozen=True)
class Hindsight:
    """What past answers add to a review."""

    repeats: tuple[Repeat, ...] = ()  # the wrong guesses that had been answers before
    foreseen: tuple[int, ...] = ()  # turns, from 1, that have a cost and yet are `forecast`'s play


def last_answered(past: AnswersByPuzzle, word: str) -> int | None:
    return max((puzzle for puzzle in past if past[puzzle] == word), default=None)


def look_back(
    review: Review, past: AnswersByPuzzle, puzzle: int | None, *, pool: PoolLike = "nyt"
) -> Hindsight:
    """By the answers before `puzzle`, or by all of `past` for a game that came after them."""
    if not (earlier := {p: word for p, word in past.items() if puzzle is None or p < puzzle}):
        return Hindsight()
    return Hindsight(_repeats(review, earlier, pool), _foreseen(review, earlier, pool))


def _repeats(review: Review, earlier: AnswersByPuzzle, pool: PoolLike) -> tuple[Repeat, ...]:
    words = [turn.word for turn in review.turns]
    found = repeated_guesses(words, review.answer, earlier, pool=pool, hard=review.hard)
    tries = {repeat.turn: repeat for repeat in found}
    # An opener or a probe is played for its clues, so it loses nothing by being unlikely.
    return tuple(
        tries.get(turn) or Repeat(turn, word, last, 0.0, word)
        for turn, word in enumerate(words, 1)
        if word != review.answer and (last := last_answered(earlier, word)) is not None
    )


def _foreseen(review: Review, earlier: AnswersByPuzzle, pool: PoolLike) -> tuple[int, ...]:
    """So that nobody is blamed for taking a hint."""
    rows = [(turn.word, turn.colors) for turn in review.turns]

    def hint(played: int) -> str:
        return best_guess(
            rows[:played], strategy="forecast", past_answers=earlier, pool=pool, hard=review.hard
        ).guess

    return tuple(
        played + 1
        for played, turn in enumerate(review.turns)
        if turn.cost and hint(played) == turn.word
    )
