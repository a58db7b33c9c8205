"""Par: what a simulated typical player takes on a word."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from solver.feedback import FAILURE, TURNS
from solver.jit import kernel, leaf
from solver.pool import Pool, PoolLike, Words, load_pool
from solver.simulate import seeded
from solver.strategies.base import Floats
from solver.table import Bytes, pattern_of, word_at
from solver.traits import POPULAR_OPENERS, traits_of

PAR_REVISION = 4  # raise it when the model changes, to outdate stored pars
GAMES_PER_OPENER = 50
OPENERS = POPULAR_OPENERS


@dataclass(frozen=True)
class Player:
    """Opens with a popular word, then draws fitting words as readily as they come to mind.

    Each field is how much one of a word's `Traits` takes off the logarithm of its weight.
    """

    rarity: float = 0.9
    repeat: float = 0.9
    unlisted: float = 0.8
    spelling: float = 2.4
    cover: float = -2.2  # common letters come to mind sooner


class Terms(NamedTuple):
    """What par is a line on. People test several letters at once when many words fit, and look
    for vowels in the usual places. The simulated player does neither, and the line corrects that.
    """

    simulated: float  # the player's mean score
    left: float  # the mean logarithm of 1 + the candidates that an opener leaves
    vowel_first: float
    vowel_third: float
    vowel_last: float  # other than E


TYPICAL = Player()
# From scripts/fit_par.py.
SLOPES = Terms(simulated=0.533, left=0.111, vowel_first=0.11, vowel_third=-0.072, vowel_last=0.082)
INTERCEPT = 1.37


def par(word: str, *, pool: PoolLike = "nyt") -> float:
    """What a typical player takes on average when the answer is `word`, in either mode."""
    words = load_pool(pool)
    terms = terms_of(TYPICAL, words, words.index(word))
    return round(INTERCEPT + float(np.dot(SLOPES, terms)), 4)


def terms_of(player: Player, pool: Pool, answer: int) -> Terms:
    word, patterns = pool.words[answer], _opening_patterns(pool)
    alike = patterns.take(pool.answers, axis=1) == patterns[:, answer, None]
    return Terms(
        simulated=mean_score(player, pool, answer),
        left=float(np.log1p(alike.sum(axis=1)).mean()),
        vowel_first=word[0] in "aeiou",
        vowel_third=word[2] in "aeiou",
        vowel_last=word[4] in "aiou",
    )


def mean_score(player: Player, pool: Pool, answer: int) -> float:
    """The mean of seeded games, the same number from each opener, with a failure as 7."""
    weights, rng = _weights(player, pool), seeded("par", pool.words[answer])
    openers = openers_of(pool).tolist()
    luck, total = rng.random(len(openers) * GAMES_PER_OPENER * TURNS), 0
    for opener, patterns in zip(openers, _opening_patterns(pool), strict=True):
        if opener == answer:
            total += GAMES_PER_OPENER
            continue
        words = np.flatnonzero(patterns == patterns[answer])
        place = int(words.searchsorted(answer))
        scores, draws = play_games(pool.columns(words), weights.take(words), place, luck)
        luck, total = luck[draws:], total + scores
    return total / (GAMES_PER_OPENER * len(openers))


@lru_cache(maxsize=4)
def openers_of(pool: Pool) -> Words:
    """The popular openers. Where a list lacks some, its answers of common letters fill in."""
    popular = [pool.index(word) for word in OPENERS if word in pool]
    others = np.setdiff1d(pool.answers, popular)
    others = others[(-traits_of(pool).cover[others]).argsort(kind="stable")]
    return np.array([*popular, *others[: len(OPENERS) - len(popular)]], np.intp)


@lru_cache(maxsize=4)
def _opening_patterns(pool: Pool) -> Bytes:
    """A row for each opener, across every word."""
    return pool.table(openers_of(pool), pool.everything)


@kernel
def play_games(words: Bytes, weights: Floats, answer: int, luck: Floats) -> tuple[int, int]:
    """The summed scores of one opener's games, and how many of the numbers in `luck` they drew.

    `words` are the columns of letters that fit the opener. The games go side by side, a turn at a
    time. Each has a row of the words that still fit it, and of their running weight. One more row
    holds all the words, which is where every game starts.
    """
    size, start = weights.size, GAMES_PER_OPENER
    fitting, running = np.empty((start + 1, size), np.int32), np.empty((start + 1, size))
    left, patterns = np.full(start + 1, size), np.empty(size, np.uint8)
    weight, total, draws = 0.0, 0, 0
    for word in range(size):
        weight += weights[word]
        fitting[start, word], running[start, word] = word, weight
    for turn in range(2, TURNS + 1):
        for game in range(GAMES_PER_OPENER):
            row = start if turn == 2 else game
            count = left[row]
            if count == 0:
                continue
            drawn = fitting[row, _draw(running[row, :count], luck[draws])]
            draws += 1
            if drawn == answer:
                left[game] = 0
                total += turn
                continue
            guess = word_at(words, drawn)
            for word in range(size):  # all of them, since this loop vectorizes
                patterns[word] = pattern_of(guess, word_at(words, word))
            kept, weight = 0, 0.0
            for place in range(count):
                other = fitting[row, place]
                if patterns[other] == patterns[answer]:
                    weight += weights[other]
                    fitting[game, kept], running[game, kept] = other, weight
                    kept += 1
            left[game] = kept
    for game in range(GAMES_PER_OPENER):
        total += FAILURE * (left[game] > 0)
    return total, draws


@leaf
def _draw(running: Floats, luck: float) -> int:
    """The first place whose running weight is above a share of the whole."""
    point, last = luck * running[-1], running.size - 1
    for place in range(last):
        if running[place] > point:
            return place
    return last


@lru_cache(maxsize=4)
def _weights(player: Player, pool: Pool) -> Floats:
    traits = traits_of(pool)
    penalty = (
        player.rarity * traits.rarity
        + player.repeat * traits.repeat
        + player.unlisted * traits.unlisted
        + player.spelling * traits.spelling
        + player.cover * traits.cover
    )
    weights: Floats = np.exp(-penalty)
    return weights
