"""Drills: positions to practice on, their solutions, and the verdict on a guess in one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from solver.clues import Row, ignored_clue
from solver.everyday import EVERYDAY_OPENERS, RARE, best_everyday, everyday_words
from solver.feedback import LENGTH, PATTERNS
from solver.forecasting import PastAnswers
from solver.grading import BUDGET, GOOD, Better, grade_guess
from solver.pool import load_pool
from solver.position import Position
from solver.reasons import explain_guess, find_trap
from solver.review import FEW

WORTH_RETRYING = 0.25  # guesses that a turn gave away
COMMON_ROWS = 12  # of an opener
MOST_CANDIDATES = 400  # in a made drill, so that a grade is quick and proven
FEWEST_TRAPPED = 4  # candidates in a trap
FEWEST_FOUND = 3  # letters that the rows show of a word to find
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
    position = drill.position
    place = position.check_guess(guess)
    word = position.pool.words[place]
    grade = grade_guess(drill.rows, word, hard=drill.hard, past_answers=past_answers)
    if position.fitting.size == 1 and (clue := ignored_clue(drill.rows, word)):
        return Verdict(word, grade.cost, grade.proven, f"It can't be the answer: {clue}.")
    reason = explain_guess(position, place)
    if grade.better:
        reason = f"{reason} {_what_is_better(position, place, grade.better)}".strip()
    return Verdict(word, grade.cost, grade.proven, reason)


@lru_cache(maxsize=4096)
def solution(drill: Drill) -> Verdict:
    """The best everyday word by equal chances, or failing any, the most familiar candidate."""
    position = drill.position
    pool, candidates = position.pool, position.candidates
    found = best_everyday(position, BUDGET)
    guess = found[0] if found else candidates[pool.sizes[candidates].argmin()]
    return judge(drill, pool.words[guess])


def turns_to_retry(costs: Sequence[float]) -> list[int]:
    """A game's costly turns, from 1, the costliest first. An opener has no clues to go by."""
    turns = [turn for turn, cost in enumerate(costs, 1) if turn > 1 and cost >= WORTH_RETRYING]
    return sorted(turns, key=lambda turn: -costs[turn - 1])


def is_fair(drill: Drill, word: str) -> bool:
    """Whether a person can be asked to think of this word as the solution."""
    position = drill.position
    pool = position.pool
    if word not in pool:  # a masked slur
        return False
    place = pool.index(word)
    is_familiar_candidate = place in position.candidates and pool.sizes[place] <= RARE
    return bool(everyday_words(pool)[place] or is_familiar_candidate)


def next_kind(last: Kind) -> Kind:
    """The kinds of made drill take turns."""
    return Kind.SECOND_GUESS if last is Kind.FIND else Kind(last + 1)


def make_drill(
    kind: Kind, rng: Generator, opener: str | None = None, *, hard: bool = False
) -> Drill:
    """A random drill with an everyday solution, whose grade is proven. No real answer is used.

    It begins with `opener` if that leads to such a drill. Hard mode allows no way out of a trap, so
    a trap is always in normal mode.
    """
    pool, hard = load_pool(), hard and kind is not Kind.TRAP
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
    pattern = int(rng.choice(np.argsort(-counts, kind="stable")[:COMMON_ROWS]))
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
    """A game on a random everyday word, whose second guess was another that fitted."""
    pool, everyday = start.pool, everyday_words(start.pool)
    secret = int(rng.choice(pool.answers[everyday[pool.answers]]))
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


def _what_is_better(position: Position, guess: int, better: Better) -> str:
    """How the better word differs from a guess that missed, without naming it."""
    if better.can_win and guess not in position.candidates and position.candidates.size <= FEW:
        clue = ignored_clue(position.history, position.pool.words[guess])
        return f"{clue}, so look for a word that fits." if clue else "A better word could win now."
    if better.most_left < better.most_left_by_guess:
        return f"A better word leaves at most {better.most_left:,}."
    if better.word not in position.pool:  # a masked slur
        return ""
    ours, theirs = (
        np.unique(position.pool.patterns(word, position.candidates)).size
        for word in (position.pool.index(better.word), guess)
    )
    if ours > theirs > 1:
        return f"It splits the words into {theirs} groups, and a better word into {ours}."
    return "A better word finishes sooner on average."
