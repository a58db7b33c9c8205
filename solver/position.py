"""A position: the rows played so far, and the words that they leave."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from solver.clues import History, Row, clash, hard_mode_breach, revealed
from solver.errors import GameOverError, HardModeError, NoWordFitsError, SolverError
from solver.feedback import TURNS, WIN, parse_colors, to_colors, to_pattern
from solver.pool import FAMILIAR, Pool, Words
from solver.slips import likely_slip
from solver.table import Bytes

FEW_LEFT = 6  # candidates; with more, a word from outside the list is not worth a mention


@dataclass(frozen=True, eq=False)
class Weights:
    """How likely each word is, in whole numbers, for a search. Their sum is under 2**20."""

    by_word: NDArray[np.int64]  # 0 for a word that is no candidate


@dataclass(frozen=True)
class Position:
    """Immutable and hashable, so that it can key a cache."""

    pool: Pool
    fitting: Words = field(repr=False, compare=False)  # of every tier
    moves: tuple[tuple[int, int], ...] = ()  # each guess and its pattern
    hard: bool = False
    polite: bool = False  # whether slurs are left out of `guesses`
    weights: Weights | None = None  # without them, the candidates are equally likely

    @classmethod
    def start(cls, pool: Pool, *, hard: bool = False, polite: bool = False) -> "Position":
        return cls(pool, pool.everything, (), hard, polite)

    @classmethod
    def of(
        cls, pool: Pool, history: History, *, hard: bool = False, polite: bool = False
    ) -> "Position":
        """The position after rows that a person typed."""
        position = cls.start(pool, hard=hard, polite=polite)
        for word, colors in _rows(history):
            position = position.play(word, colors)
        return position

    @cached_property
    def candidates(self) -> Words:
        """The fitting words of the first tier that has any; with weights, those that have one."""
        if self.fitting.size == 1:
            return self.fitting
        if self.weights:
            return self.fitting[self.weights.by_word.take(self.fitting) > 0]
        tiers = self.pool.tiers.take(self.fitting)
        words: Words = self.fitting[tiers == tiers.min()]
        return words

    @cached_property
    def candidate_weights(self) -> NDArray[np.int64]:
        if self.weights:
            return self.weights.by_word.take(self.candidates)
        return np.ones(self.candidates.size, np.int64)

    @property
    def weight(self) -> int:
        """Of all the candidates; without weights, how many they are."""
        return int(self.candidate_weights.sum()) if self.weights else self.candidates.size

    @property
    def also_fitting(self) -> Words:
        """Once few candidates are left, the other familiar words that fit, most familiar first.

        The real game has used such words. No slur is among them.
        """
        pool = self.pool
        if self.candidates.size > FEW_LEFT:
            return self.fitting[:0]
        words = np.setdiff1d(self.fitting, self.candidates, assume_unique=True)
        words = words[(pool.tiers[words] <= FAMILIAR) & ~pool.slurs[words]]
        return words[pool.sizes[words].argsort(kind="stable")]

    @cached_property
    def legal(self) -> Words:
        """Every word that the rules allow next."""
        if not self.hard:
            return self.pool.everything
        words = self.pool.everything
        for guess, colors in self.history:
            for slot, letter in enumerate(guess):
                if colors[slot] == "G":
                    words = words[self.pool.letters[words, slot] == ord(letter) - ord("a")]
            for letter, count in revealed((guess, colors)).items():
                copies = (self.pool.columns(words) == ord(letter) - ord("a")).sum(axis=0)
                words = words[copies >= count]
        return words

    @cached_property
    def guesses(self) -> Words:
        """The legal words that a strategy may choose. A lone slur that fits has to stay."""
        if not self.polite or self.pool.slurs[self.candidates].all():
            return self.legal
        return self.legal[~self.pool.slurs[self.legal]]

    @property
    def history(self) -> tuple[Row, ...]:
        return tuple((self.pool.words[guess], to_colors(pattern)) for guess, pattern in self.moves)

    @property
    def turns_left(self) -> int:
        """Zero or less once a game that is played to the end has been lost."""
        return TURNS - len(self.moves)

    @property
    def won(self) -> bool:
        return bool(self.moves) and self.moves[-1][1] == WIN

    @property
    def over(self) -> bool:
        return self.won or self.turns_left <= 0

    def weighted(self, words: Words | list[int], weights: ArrayLike) -> "Position":
        """The same position, in which the candidates are `words`, with these weights."""
        by_word = np.zeros(len(self.pool.words), np.int64)
        by_word[words] = weights
        return replace(self, weights=Weights(by_word))

    def after(self, guess: int, pattern: int) -> "Position":
        """The next position, with nothing checked."""
        return self._following(guess, pattern, self.pool.patterns(guess, self.fitting))

    def against(self, guess: int, answer: int) -> "Position":
        """The next position when the answer is known."""
        return self.after(guess, self.pool.pattern(guess, answer))

    def branches(self, guess: int, answers: Words) -> Iterator[tuple["Position", Words]]:
        """Each next position that some of `answers` lead to, with those answers. All must fit."""
        if answers.size == 1 and answers[0] == guess:  # most of a tree's positions
            yield self._with(guess, WIN, answers), answers
            return
        patterns = self.pool.patterns(guess, self.fitting)
        seen = patterns[self.fitting.searchsorted(answers)]
        for pattern in sorted(set(seen.tolist())):
            yield self._following(guess, pattern, patterns), answers[seen == pattern]

    def play(self, word: str, colors: str) -> "Position":
        """The next position after a row that a person typed, or the reason why there is none."""
        guess, colors = self.check_guess(word), parse_colors(colors)
        following = self.after(guess, to_pattern(colors))
        if not following.fitting.size:
            reason = self._why_nothing_fits(guess, colors)
            row = likely_slip(self.pool, following.moves)
            slip = f"row {row + 1}, {following.history[row][0].upper()}"
            raise NoWordFitsError(f"No word fits: {reason}. The likely slip is in {slip}.")
        return following

    def check_guess(self, word: str) -> int:
        """The place of `word` in the pool, if it may be played next."""
        self.check_open()
        guess = self.pool.index(word)
        word = self.pool.words[guess]
        if self.hard and (breach := hard_mode_breach(self.history, word)):
            raise HardModeError(f"Hard mode does not allow {word.upper()}: {breach}.")
        return guess

    def check_open(self) -> None:
        if self.won:
            word = self.history[-1][0].upper()
            raise GameOverError(f"That game was won with {word}, so no guess comes after it.")
        if self.over:
            raise GameOverError("That game has used all six guesses, so none comes after them.")

    def _following(self, guess: int, pattern: int, patterns: Bytes) -> "Position":
        return self._with(guess, pattern, self.fitting[patterns == pattern])

    def _with(self, guess: int, pattern: int, fitting: Words) -> "Position":
        moves = (*self.moves, (int(guess), int(pattern)))
        return Position(self.pool, fitting, moves, self.hard, self.polite, self.weights)

    def _why_nothing_fits(self, guess: int, colors: str) -> str:
        row = (self.pool.words[guess], colors)
        shown = f"{row[0].upper()} {colors}"
        alone = Position.start(self.pool).after(guess, to_pattern(colors))
        if not alone.fitting.size:
            return f"no word in the list gives {shown}"
        for number, (earlier, move) in enumerate(zip(self.history, self.moves, strict=True), 1):
            if reason := clash(earlier, row):
                return reason
            if not alone.after(*move).fitting.size:
                return f"{shown} clashes with row {number}, {earlier[0].upper()} {earlier[1]}"
        return f"no word in the list gives {shown} as well as all the rows before it"


def _rows(history: History) -> list[Row]:
    try:
        return [(word, colors) for word, colors in history]
    except (TypeError, ValueError):
        raise SolverError(
            'Give the rows as pairs of a word and its colors, such as [("crane", "BYBBG")].'
        ) from None
