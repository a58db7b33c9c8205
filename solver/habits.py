"""The habits that cost players guesses, and which of them a costly turn shows."""

from enum import IntEnum

from solver.clues import History
from solver.feedback import LENGTH
from solver.pool import PoolLike, load_pool
from solver.position import Position
from solver.reasons import FEWEST_LOOK_ALIKES

ALIKE = 3  # letters in the same places, which make two words look alike


class BadHabit(IntEnum):
    """A kind of mistake that a player can learn to avoid. The values are stored."""

    RULED_OUT = 1  # a word that the clues had ruled out, where one that could win was better
    UNLIKELY_WORD = 2  # a word that fits the clues but is no likely answer, such as a plural
    LOOK_ALIKES = 3  # trying look-alikes one by one, where a word that tests several was better
    REPEATED_LETTER = 4  # a letter played twice, where five different ones were better


def habit_of(
    history: History, guess: str, better: str, *, pool: PoolLike = "nyt"
) -> BadHabit | None:
    """The habit that playing `guess` in place of `better` shows. Both are in lower case.

    An opener shows none. Nor does a word that just splits the rest poorly, as everyone's do.
    """
    pool = load_pool(pool)
    if not history or better not in pool:  # a slur is masked, and teaches nothing
        return None
    position, played = Position.of(pool, history), pool.index(guess)
    better_can_win = pool.index(better) in position.candidates
    if played not in position.fitting and better_can_win:
        return BadHabit.RULED_OUT
    if played in position.fitting and played not in position.candidates:
        return BadHabit.UNLIKELY_WORD
    if not better_can_win and is_among_look_alikes(position, played):
        return BadHabit.LOOK_ALIKES
    if len(set(guess)) < len(set(better)) == LENGTH:
        return BadHabit.REPEATED_LETTER
    return None


def is_among_look_alikes(position: Position, guess: int) -> bool:
    """Whether a guess is a candidate, and most of the candidates look like it."""
    letters, candidates = position.pool.letters, position.candidates
    alike = int(((letters[candidates] == letters[guess]).sum(axis=1) >= ALIKE).sum())
    return guess in candidates and alike >= FEWEST_LOOK_ALIKES and 2 * alike > candidates.size
