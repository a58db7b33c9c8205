"""Every word's chance of being the next answer, learned from the answers before it.

docs/methods.md has the model. Its constants were chosen on the puzzles before 1800.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import islice
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from solver.errors import PastAnswersError, SolverError
from solver.pool import ANSWER, FAMILIAR, Pool, Words, load_pool

PastAnswers = Mapping[int, str] | Iterable[str]  # by puzzle, or in order from the oldest
Floats = NDArray[np.float64]

MOST_PUZZLES = 50_000

# The kinds of word. A word is of one of the first four until it has been an answer.
ORIGINAL, ADDED, UNLISTED, OBSCURE, USED = range(5)
PRIOR = np.array([1, 0.6, 0.1, 0.005, 0.15]) / 1000  # answers imagined for each word of a kind
HALF_LIFE = 30  # puzzles, after which an answer says half as much about the editor's habits
HALVING_SIZE, LARGEST_SIZE = 20, 70  # of SCOWL: a word that is so much rarer is half as likely
# How much likelier the first answer ever is to return than the latest, as a natural logarithm.
SLOPES = np.array([0.0, 2, 4, 8, 16])
REPEATS = 40  # the latest ones, which decide among the slopes


@dataclass(frozen=True, eq=False)
class Forecast:
    """What the past answers say. Its words are those of `nyt`."""

    puzzles: NDArray[np.int64]  # ascending
    answers: Words  # to each of them

    @cached_property
    def last_used(self) -> dict[str, int]:
        """The latest puzzle of each word that has been an answer."""
        words = load_pool().words
        pairs = zip(self.answers.tolist(), self.puzzles.tolist(), strict=True)
        return {words[answer]: puzzle for answer, puzzle in pairs}

    @cached_property
    def chances(self) -> Floats:
        """Each kind has the share that it has lately had, divided among its words by appeal."""
        kinds, appeal = _kinds().copy(), _familiarity().copy()
        counts = np.zeros(PRIOR.size)
        if self.answers.size:
            earlier = _earlier_uses(self.answers)
            recency = 0.5 ** ((self.puzzles[-1] - self.puzzles) / HALF_LIFE)
            kinds_then = np.where(earlier < 0, kinds[self.answers], USED)
            counts += np.bincount(kinds_then, recency, PRIOR.size)
            kinds[self.answers] = USED
            latest = np.delete(np.arange(earlier.size), earlier[earlier >= 0])
            appeal[self.answers[latest]] = self._return_chances(earlier, latest)
        counts += PRIOR * np.bincount(kinds, minlength=PRIOR.size)
        chances: Floats = counts[kinds] * appeal / np.bincount(kinds, appeal)[kinds]
        return chances / float(chances.sum())

    def chances_in(self, pool: Pool, words: Words) -> Floats:
        """The chances of another pool's words. One that `nyt` lacks is as unlikely as any."""
        known = load_pool()
        if pool is known:
            return self.chances.take(words)
        names, least = (pool.words[word] for word in words), self.chances.min()
        return np.array([self.chances[known.index(w)] if w in known else least for w in names])

    def before(self, puzzle: int) -> "Forecast":
        """The forecast from only the answers to earlier puzzles."""
        count = self.puzzles.searchsorted(puzzle)
        return Forecast(self.puzzles[:count], self.answers[:count])

    def _return_chances(self, earlier: Words, latest: Words) -> Floats:
        """If an answer returns, the chance that it is each of those at the places `latest`.

        Each slope has a say in proportion to how well it would have foretold the last repeats.
        """
        times = (self.puzzles - self.puzzles[0]) / max(self.puzzles[-1] - self.puzzles[0], 1)
        appeal = _familiarity()[self.answers] * np.exp(-np.outer(SLOPES, times))
        repeats = np.flatnonzero(earlier >= 0)
        # What could have returned on a day: the answers before it, each word at its last use.
        superseded = np.zeros_like(appeal)
        superseded[:, repeats] = appeal[:, earlier[repeats]]
        available = (appeal - superseded).cumsum(axis=1)
        recent = repeats[-REPEATS:]
        fit = np.log(appeal[:, earlier[recent]] / available[:, recent - 1]).sum(axis=1)
        by_slope = appeal[:, latest] / appeal[:, latest].sum(axis=1, keepdims=True)
        chances: Floats = (np.exp(fit - fit.max())[:, None] * by_slope).sum(axis=0)
        return chances


def forecast(past_answers: PastAnswers = ()) -> dict[str, float]:
    """Every legal guess's chance of being the next answer. None is 0, and they add up to 1."""
    return dict(zip(load_pool().words, learn_from(past_answers).chances.tolist(), strict=True))


def learn_from(past_answers: PastAnswers) -> Forecast:
    """The same history gives the same object, so that what is worked out from it is kept."""
    past = by_puzzle(past_answers)
    history = tuple(past), tuple(past.values())
    try:
        return _learn(*history)
    except TypeError:  # something in it cannot be hashed, and so is no word
        return _learn.__wrapped__(*history)


def by_puzzle(past_answers: PastAnswers) -> Mapping[int, str]:
    """A list's first word is the answer to puzzle 0."""
    if isinstance(past_answers, Mapping):
        return past_answers
    if isinstance(past_answers, str | bytes | set | frozenset) or not isinstance(
        past_answers, Iterable
    ):
        raise PastAnswersError("Give the past answers as a list of words, the oldest first.")
    return dict(enumerate(islice(past_answers, MOST_PUZZLES + 1)))


@lru_cache(maxsize=8)
def _learn(numbers: tuple[int, ...], words: tuple[str, ...]) -> Forecast:
    pool = load_pool()
    answers: dict[int, int] = {}
    for puzzle, word in zip(numbers, words, strict=True):
        if not isinstance(puzzle, Integral) or not 0 <= puzzle < MOST_PUZZLES:
            raise PastAnswersError(
                f"Past answers go by puzzle numbers from 0 to {MOST_PUZZLES - 1:,}, "
                f"and {puzzle!r} is not one."
            )
        try:
            answers[int(puzzle)] = pool.index(word)
        except SolverError as error:
            raise PastAnswersError(
                f"The past answer to puzzle {puzzle} is wrong: {error}"
            ) from None
    puzzles = sorted(answers)
    return Forecast(np.array(puzzles, np.int64), np.array([answers[p] for p in puzzles], np.intp))


def _earlier_uses(answers: Words) -> Words:
    """For each answer, the place at which its word was last used before, or -1."""
    order = answers.argsort(kind="stable")
    same = answers[order[1:]] == answers[order[:-1]]
    earlier = np.full(answers.size, -1)
    earlier[order[1:][same]] = order[:-1][same]
    return earlier


@cache
def _kinds() -> NDArray[np.intp]:
    pool, classic = load_pool(), load_pool("classic")
    first_list = {classic.words[word] for word in classic.answers}
    original, listed = np.array([word in first_list for word in pool.words]), pool.tiers == ANSWER
    conditions = [listed & original, listed, pool.tiers == FAMILIAR]
    return np.select(conditions, [ORIGINAL, ADDED, UNLISTED], OBSCURE)


@cache
def _familiarity() -> Floats:
    appeal: Floats = 0.5 ** (np.minimum(load_pool().sizes, LARGEST_SIZE) / HALVING_SIZE)
    return appeal
