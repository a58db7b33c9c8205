"""What a guess does in a position, in a player's words: as a reason, or as a nudge toward it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solver.clues import revealed
from solver.feedback import LENGTH, WIN
from solver.pool import Words
from solver.position import Position
from solver.strategies.base import only_word

FEWEST_LOOK_ALIKES = 3  # that make a trap
WORTH_SAYING = 0.1  # a chance to win at once
MOST_NUDGED = 3  # letters that a nudge names


class Trap(NamedTuple):
    """Look-alikes: most of the candidates, which differ from one another in just one place."""

    shape: str  # such as "?ATCH"
    words: Words


def explain_guess(position: Position, guess: int) -> str:
    """Whether a guess can win, what it tests, and how it meets a trap. It names no word.

    Any legal guess will do, good or bad. Give the position weights to go by a forecast.
    """
    candidates = position.candidates
    if candidates.size == 1 and guess == candidates[0]:
        return only_word(position).why
    chance = _chance_to_win(position, guess)
    if position.turns_left == 1:
        return f"{chance}."
    if not (tests := _what_it_tests(position, guess)):
        return f"{chance}, and it tests nothing new."
    joint = "and" if guess in candidates else "but"
    if not position.moves:  # the rest would load the compiled scorer, for a figure in the hundreds
        return f"{chance}, {joint} it {tests}."
    return f"{chance}, {joint} it {tests}. {_what_it_leaves(position, guess)}"


def nudge_toward(position: Position, guess: int) -> str:
    """The idea behind a good guess. It gives too few letters to spell that or any other word."""
    candidates, word = position.candidates, position.pool.words[guess]
    if not position.moves:
        return "Start with five different letters that many words have, such as A, E and T."
    if guess not in candidates:
        letters = sorted(_letters_in_doubt(position, guess)[:MOST_NUDGED])
        trap = find_trap(position)
        warning = f"Careful: {trap.words.size} words differ by just one letter. " if trap else ""
        aim = _joined(letters) if len(letters) > 1 else "the letters that you are unsure of"
        return f"{warning}Don't go for the win yet. Find a word that tests {aim}."
    if letters := _letters_shared_with_others(position, guess):
        return f"Go for the win: find a word that fits every clue, and has {_joined(letters)}."
    if len(set(word)) < LENGTH:
        return "Go for the win: find a word that fits every clue, and repeats a letter."
    return "Go for the win: find a word that fits every clue, and repeats no letter."


def find_trap(position: Position) -> Trap | None:
    """The largest set of look-alikes, if it holds more than half of the candidates."""
    candidates = position.candidates
    if not FEWEST_LOOK_ALIKES <= candidates.size < 2 * 26:  # one place has 26 letters at most
        return None
    words = _candidate_words(position)
    shapes = [[f"{word[:at]}?{word[at + 1 :]}" for at in range(LENGTH)] for word in words]
    [(shape, count)] = Counter(shape for own in shapes for shape in own).most_common(1)
    if count < FEWEST_LOOK_ALIKES or 2 * count <= candidates.size:
        return None
    return Trap(shape.upper(), candidates[[shape in own for own in shapes]])


def _chance_to_win(position: Position, guess: int) -> str:
    candidates = position.candidates
    if guess not in position.fitting:
        return "It can't be the answer"
    if guess not in candidates:
        return "It is not a likely answer"
    chance = position.candidate_weights[candidates.searchsorted(guess)] / position.weight
    if chance < WORTH_SAYING:
        return "It could be the answer"
    if not position.weights:
        return f"It could be the answer (1 in {candidates.size})"
    # A search's weights are rounded, so a finer figure could differ from the forecast's own.
    percent = 5 * round(20 * chance)
    return f"It could be the answer ({'over 95' if percent == 100 else f'about {percent}'}%)"


def _what_it_tests(position: Position, guess: int) -> str:
    """Such as "tests L, U and where E goes"; empty if every candidate gives the same colors."""
    pool, word = position.pool, position.pool.words[guess]
    doubted = set(_letters_in_doubt(position, guess))
    letters = pool.letters[position.candidates]
    tested, placed, repeated = [], [], []
    for letter in dict.fromkeys(word):
        is_letter = letters == ord(letter) - ord("a")
        in_its_places = is_letter[:, [at for at in range(LENGTH) if word[at] == letter]]
        copies = np.minimum(is_letter.sum(axis=1), word.count(letter))
        if letter.upper() in doubted:
            tested.append(letter.upper())
        elif copies.min() != copies.max():
            repeated.append(f"another {letter.upper()}")
        elif (in_its_places != in_its_places[0]).any():
            placed.append(letter.upper())
    where = [f"where {_joined(placed)} {'goes' if len(placed) == 1 else 'go'}"] if placed else []
    parts = [*tested, *repeated, *where]
    return f"tests {_joined(parts)}" if parts else ""


def _what_it_leaves(position: Position, guess: int) -> str:
    pool, candidates = position.pool, position.candidates
    patterns = pool.patterns(guess, candidates)
    most = int(np.bincount(patterns[patterns != WIN]).max())
    if most > 1:
        leaves = f"At worst, {most:,} words will be left."
    else:
        leaves = f"{'If it misses' if guess in candidates else 'After it'}, one word will be left."
    if not (trap := find_trap(position)):
        return leaves
    look_alikes = f"{trap.words.size} words like {trap.shape}"
    if guess in trap.words:
        return f"It is one of {look_alikes}, so a miss may leave the other {trap.words.size - 1}."
    if np.unique(pool.patterns(guess, trap.words)).size > 2:  # one of them makes two groups
        return f"That beats trying {look_alikes} one by one. {leaves}"
    return leaves


def _letters_in_doubt(position: Position, guess: int) -> list[str]:
    """A guess's letters that some candidates have and some lack, the most evenly split first."""
    letters, size = position.pool.letters[position.candidates], position.candidates.size
    having = {
        letter.upper(): int((letters == ord(letter) - ord("a")).any(axis=1).sum())
        for letter in position.pool.words[guess]
    }
    doubted = [letter for letter, count in having.items() if 0 < count < size]
    return sorted(doubted, key=lambda letter: abs(2 * having[letter] - size))


def _letters_shared_with_others(position: Position, guess: int) -> list[str]:
    """Up to two new letters of a candidate, which other candidates have too.

    With the letters that the rows have shown, they leave at least one of its letters untold.
    """
    word = position.pool.words[guess]
    untold = set(word).difference(*(revealed(row) for row in position.history))
    named: list[str] = []
    having = _candidate_words(position)
    for letter in _letters_in_doubt(position, guess):
        narrowed = [other for other in having if letter.lower() in other]
        if len(narrowed) > 1 and len(named) < min(2, len(untold) - 1):
            named, having = [*named, letter], narrowed
    return sorted(named)


def _candidate_words(position: Position) -> list[str]:
    return [position.pool.words[word] for word in position.candidates]


def _joined(parts: Sequence[str]) -> str:
    *most, last = parts
    return f"{', '.join(most)} and {last}" if most else last
