"""The bundled sample: a month of simulated players, on words drawn at random."""

from datetime import date

from bot.core.models import Person, Post
from bot.core.puzzles import puzzle_on
from solver import score_guess
from solver.feedback import TURNS
from solver.pool import load_pool
from solver.position import Position
from solver.practice import pick_secret
from solver.simulate import play, seeded
from solver.strategies import find_strategy

PUZZLES = range(puzzle_on(date(2026, 9, 1)), puzzle_on(date(2026, 10, 1)))
# Each player's opener, the strategy that they go on with, and the share of days that they play.
PLAYERS = {
    "Sim Slate": ("slate", "minimax", 0.95),
    "Sim Crane": ("crane", "random", 1.0),
    "Sim Adieu": ("adieu", "random", 0.9),
    "Sim Audio": ("audio", "random", 0.8),
    "Sim Fuzzy": ("fuzzy", "random", 0.3),
}


def sample_answers() -> dict[int, str]:
    return {puzzle: pick_secret(load_pool(), seeded("sample", str(puzzle))) for puzzle in PUZZLES}


def sample_chat() -> list[Post]:
    """What the players would have pasted."""
    posts: list[Post] = []
    for puzzle, answer in sample_answers().items():
        for number, (name, (opener, key, presence)) in enumerate(PLAYERS.items(), 1):
            if seeded(name, str(puzzle)).random() < presence:
                text = _share(puzzle, _game(opener, key, answer), answer)
                posts.append(Post(len(posts), Person(number, name), text))
    return posts


def _game(opener: str, key: str, answer: str) -> list[str]:
    pool = load_pool()
    opened = Position.start(pool).against(pool.index(opener), pool.index(answer))
    guesses = play(find_strategy(key), opened, pool.index(answer), seeded(opener, answer))
    return [pool.words[guess] for guess in guesses]


def _share(puzzle: int, words: list[str], answer: str) -> str:
    grid = "\n".join(score_guess(word, answer) for word in words[:TURNS])
    squares = grid.translate(str.maketrans("GYB", "🟩🟨⬛"))
    return f"Wordle {puzzle:,} {len(words) if len(words) <= TURNS else 'X'}/6\n\n{squares}"
