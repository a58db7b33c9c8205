"""Drills: positions to practice on, their solutions, and the verdict on a guess in one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from solver.clues import Row, ignored_clue
from solver.everyday import EVERYDAY_OPENERS, RARE, best_everyday, everyday_words
from solver.feedback import LENGTH, PATTERNS
from solver.forecasting import PastAnswers
from solver.grading import GOOD, grade_guess
from solver.pool import load_pool
from solver.position import Position
from solver.reasons import explain_guess, find_trap
from solver.replies import BUDGET, TOP
from solver.review import FEW

WORTH_RETRYING = 0.25  # guesses that a turn gave away
MOST_CANDIDATES = 350  # in a made drill, so that a grade is quick and proven
FEWEST_TRAPPED = 4  # candidates in a trap
FEWEST_FOUND = 3  # letters that the rows show of a word to find
FAR_FEWER = 0.75  # of the words that a guess may leave, for that to be given as a reason
DRAWS = 200  # with one opener, before another is used


class Kind(IntEnum):
    """What a drill asks for. The values are in buttons' ids."""

    OWN_TURN = 0  # a better guess than the player made in a game
    SECOND_GUESS = 1  # the reply to a common row
    TRAP = 2  # a word that tests several look-alikes
    FIND = 3  # the only word that fits


@dataclass(frozen=True)
class Drill:
    """A position, in which any good guess passes."""

    kind: Kind
    rows: tuple[Row, ...]
    hard: bool = False
    better: str | None = None  # for an own turn, the word that its review suggested

    @property
    def position(self) -> Position:
        return Position.of(load_pool(), self.rows, hard=self.hard)


@dataclass(frozen=True)
class Verdict:
    """What a guess in a drill cost, and why. Its reason names no word but those of the rows."""

    word: str
    cost: float  # as a review would charge it
    proven: bool
    reason: str

    @property
    def passed(self) -> bool:
        return self.cost <= GOOD


def judge(drill: Drill, guess: str, past_answers: PastAnswers | None = None) -> Verdict:
    """Grade a guess that someone typed. One that cannot be played raises a `SolverError`."""
    verdict, position = _verdict(drill, guess, past_answers), drill.position
    if verdict.passed:
        return verdict
    if position.fitting.size == 1:
        clue = ignored_clue(drill.rows, verdict.word)
        return replace(verdict, reason=f"It can't be the answer: {clue}.")
    better = drill.better or solution(drill).word
    contrast = _contrast(position, *map(position.pool.index, (verdict.word, better)))
    return replace(verdict, reason=f"{verdict.reason} {contrast}")


def solution(drill: Drill, past_answers: PastAnswers | None = None) -> Verdict:
    """The word that the review suggested, or with none, the best everyday word."""
    if drill.better:
        return _verdict(drill, drill.better, past_answers)
    return _everyday_solution(drill)


@lru_cache(maxsize=4096)
def _everyday_solution(drill: Drill) -> Verdict:
    """With two candidates or fewer, only one of them will do, so it is the most familiar."""
    position = drill.position
    pool, candidates = position.pool, position.candidates
    found = best_everyday(position, BUDGET)
    guess = found[0] if found else candidates[pool.sizes[candidates].argmin()]
    return _verdict(drill, pool.words[guess], None)


def _verdict(drill: Drill, guess: str, past_answers: PastAnswers | None) -> Verdict:
    position = drill.position
    place = position.check_guess(guess)
    word = position.pool.words[place]
    grade = grade_guess(drill.rows, word, hard=drill.hard, past_answers=past_answers)
    return Verdict(word, grade.cost, grade.proven, explain_guess(position, place))


def turns_to_retry(costs: Sequence[float]) -> list[int]:
    """A game's costly turns, from 1, the costliest first. An opener has no clues to go by."""
    turns = [turn for turn, cost in enumerate(costs, 1) if turn > 1 and cost >= WORTH_RETRYING]
    return sorted(turns, key=lambda turn: -costs[turn - 1])


def is_fair(drill: Drill) -> bool:
    """Whether a person can be asked to think of the word that the review suggested."""
    if not drill.better:
        return False
    pool = load_pool()
    place = pool.index(drill.better)
    if everyday_words(pool)[place]:
        return True
    return bool(pool.sizes[place] <= RARE) and place in drill.position.candidates


def next_kind(last: Kind) -> Kind:
    """The kinds of made drill take turns."""
    return Kind.SECOND_GUESS if last is Kind.FIND else Kind(last + 1)


def make_drill(
    kind: Kind, rng: Generator, opener: str | None = None, *, hard: bool = False
) -> Drill:
    """A random drill with an everyday solution, whose grade is proven. No real answer is used.

    It begins with `opener` if that leads to such a drill. Hard mode allows no way out of a trap, so
    there a word to find takes its place.
    """
    if hard and kind is Kind.TRAP:
        kind = Kind.FIND
    pool = load_pool()
    start, usual = Position.start(pool, hard=hard), EVERYDAY_OPENERS[pool.name, hard]
    draws = 0
    while True:
        draws += 1
        first = opener if opener and draws <= DRAWS else str(rng.choice(usual))
        position = _DRAWERS[kind](start, pool.index(first), rng)
        if position is None or position.over:
            continue
        drill = Drill(kind, position.history, hard)
        best = solution(drill)
        if best.passed and best.proven and everyday_words(pool)[pool.index(best.word)]:
            return drill


def _draw_common_row(start: Position, opener: int, rng: Generator) -> Position | None:
    counts = np.bincount(start.pool.patterns(opener, start.candidates), minlength=PATTERNS)
    pattern = int(rng.choice(np.argsort(-counts, kind="stable")[:TOP]))
    return start.after(opener, pattern) if 2 < counts[pattern] <= MOST_CANDIDATES else None


def _draw_trap(start: Position, opener: int, rng: Generator) -> Position | None:
    """A guess has missed by one letter, and trying any of the words left would be costly."""
    position = _draw_two_rows(start, opener, rng, fewest_greens=LENGTH - 1)
    if position is None or position.candidates.size < FEWEST_TRAPPED or not find_trap(position):
        return None
    pool = position.pool
    if (pool.sizes[position.candidates] > RARE).any():
        return None
    costs = (grade_guess(position.history, pool.words[word]).cost for word in position.candidates)
    return position if all(cost >= WORTH_RETRYING for cost in costs) else None


def _draw_word_to_find(start: Position, opener: int, rng: Generator) -> Position | None:
    """Just one of all the legal words fits, so no other could fairly be tried."""
    position = _draw_two_rows(start, opener, rng, fewest_greens=0)
    if position is None or position.fitting.size > 1:
        return None
    colors = position.history[-1][1]
    is_given_away = colors.count("G") >= LENGTH - 1
    return None if is_given_away or LENGTH - colors.count("B") < FEWEST_FOUND else position


def _draw_two_rows(
    start: Position, opener: int, rng: Generator, *, fewest_greens: int
) -> Position | None:
    """A game on a random everyday word, whose second guess was another that fitted.

    The word is never a past tense, since real answers seldom are.
    """
    pool, everyday = start.pool, everyday_words(start.pool)
    secret = int(rng.choice(pool.answers[everyday[pool.answers]]))
    if pool.words[secret].endswith("ed"):
        return None
    position = start.against(opener, secret)
    words = position.candidates[everyday[position.candidates]]
    greens = (pool.letters[words] == pool.letters[secret]).sum(axis=1)
    words = words[(greens >= fewest_greens) & (words != secret)]
    return position.against(int(rng.choice(words)), secret) if words.size else None


_DRAWERS: dict[Kind, Callable[[Position, int, Generator], Position | None]] = {
    Kind.SECOND_GUESS: _draw_common_row,
    Kind.TRAP: _draw_trap,
    Kind.FIND: _draw_word_to_find,
}


def _contrast(position: Position, guess: int, better: int) -> str:
    """How the solution differs from a guess that missed, without naming it."""
    pool, candidates = position.pool, position.candidates
    if better in candidates and guess not in candidates and candidates.size <= FEW:
        clue = ignored_clue(position.history, pool.words[guess])
        return f"{clue}, so look for a word that fits." if clue else "A better word could win now."
    groups, better_groups = (
        np.unique(pool.patterns(word, candidates), return_counts=True)[1]
        for word in (guess, better)
    )
    if better_groups.max() <= FAR_FEWER * groups.max():
        return f"A better word leaves at most {better_groups.max():,}."
    if better_groups.size > groups.size > 1:
        return (
            f"It splits the words into {groups.size} groups, "
            f"and a better word into {better_groups.size}."
        )
    return "A better word finishes sooner on average."
