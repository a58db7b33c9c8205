"""Helpers for testing strategies on the classic pool."""

from solver.feedback import score_guess
from solver.pool import Pool, load_pool
from solver.position import Position
from solver.simulate import play, seeded


def classic():
    return load_pool("classic")


def game(strategy, answer, pool=None, hard=False):
    start = Position.start(pool or classic(), hard=hard)
    guesses = play(strategy, start, start.pool.index(answer), seeded("test", answer))
    return " ".join(start.pool.words[guess] for guess in guesses)


def after(words, answer, hard=False):
    history = [(word, score_guess(word, answer)) for word in words.split()]
    return Position.of(classic(), history, hard=hard)


def only(words):
    """The opening position of a pool that has just these words."""
    return Position.start(Pool.of("test", words.split()))


def choice(strategy, position):
    """The guess, the reason and the runners-up, in words."""
    made, words = strategy.choose(position, seeded()), position.pool.words
    return words[made.guess], made.why, [(words[word], note) for word, note in made.runners_up]


def letters(*words):
    return classic().letters[[classic().index(word) for word in words]]
