"""Made-up words, games and stored results."""

import asyncio
import random
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path

from discord.utils import time_snowflake

from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.puzzles import puzzle_on
from bot.features.answers.rules import Answers
from bot.features.answers.store import FEED
from bot.features.strategies.rules import Yardsticks
from solver import score_guess
from solver.everyday import everyday_words
from solver.feedback import ALL_GREEN
from solver.pool import load_pool
from solver.position import Position

NOW = datetime(2026, 10, 31, 15, tzinfo=UTC)  # the last day of a long month
TODAY = puzzle_on(NOW.date())
YEAR = 365
OPENERS = ("adieu", "audio", "stare", "crane", "slate", "raise", "arise", "house", "train", "heart")
RUNS = Path(tempfile.gettempdir(), "wordpar-benchmark-runs.db")  # kept, since it takes a while
SQUARES = str.maketrans("BYG", "⬛🟨🟩")

Rows = list[tuple[str, str]]
Group = tuple[int, int, Sequence[int], int]  # server, channel, players, days played


@cache
def answers() -> dict[int, str]:
    """A word for every puzzle since the first, so that the forecast has its whole history."""
    pool = load_pool()
    puzzles = range(TODAY + 1, -1, -1)
    places = random.Random(0).sample(list(pool.answers), len(puzzles))
    return {puzzle: pool.words[place] for puzzle, place in zip(puzzles, places, strict=True)}


@cache
def _openers() -> tuple[list[Sequence[str]], list[int]]:
    """Kinds of opener, and how many games in 100 have each: popular, everyday, and any at all."""
    pool = load_pool()
    everyday = [pool.words[word] for word in pool.everything[everyday_words(pool)]]
    return [OPENERS, everyday, pool.words], [70, 27, 3]


def game(rng: random.Random, answer: str | None = None) -> Rows:
    """An opener, then any word that fits."""
    pool = load_pool()
    answer = answer or pool.words[int(pool.answers[rng.randrange(pool.answers.size)])]
    position, word = Position.start(pool), rng.choice(rng.choices(*_openers())[0])
    while True:
        position = position.play(word, score_guess(word, answer))
        if word == answer or len(position.history) == 6:
            return list(position.history)
        word = pool.words[int(position.candidates[rng.randrange(position.candidates.size)])]


@cache
def wins(puzzle: int) -> list[Rows]:
    """Games that were won on a puzzle's word. Today has many, so that few servers look alike."""
    rng = random.Random(puzzle)
    played = (game(rng, answers()[puzzle]) for _ in range(500 if puzzle == TODAY else 12))
    return [rows for rows in played if rows[-1][1] == ALL_GREEN] or [
        [(answers()[puzzle], ALL_GREEN)]
    ]


def share(puzzle: int, rng: random.Random) -> str:
    rows = rng.choice(wins(puzzle))
    squares = "\n".join(colors for _, colors in rows).translate(SQUARES)
    return f"Wordle {puzzle:,} {len(rows)}/6\n\n{squares}"


def chat(messages: int, players: int, rng: random.Random) -> Iterator[tuple[int, int, str]]:
    """The days ago, the player and the text of each message of a year. Two in five are results."""
    for number in range(messages):
        ago = YEAR - number * (YEAR - 5) // messages
        text = share(TODAY - ago, rng) if number % 5 < 2 else "That one took me all morning"
        yield ago, rng.randrange(players), text


async def fill(path: Path, groups: Iterable[Group]) -> None:
    """Make a database with these groups' results, every word, and the strategies' runs."""
    async with open_database(RUNS) as db, open_app(db, None, lambda: NOW) as app:
        await app.service(Answers).set(FEED, answers())
        await app.service(Yardsticks).on(answers().values())
        year = {puzzle: answers()[puzzle] for puzzle in range(TODAY - YEAR, TODAY + 1)}
        await app.service(Yardsticks).by_puzzle(year, patient=True)
    async with open_database(path):
        pass
    await asyncio.to_thread(_fill, path, groups)


def _fill(path: Path, groups: Iterable[Group]) -> None:
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA cache_size = -500000")
        db.execute("ATTACH ? AS kept", (str(RUNS),))
        db.execute("INSERT INTO runs SELECT * FROM kept.runs")
        db.executemany(
            f"INSERT INTO answers (server, puzzle, word, settled) VALUES ({FEED}, ?, ?, 1)",
            answers().items(),
        )
        for server, channel, players, days in groups:
            names = ((server, player, f"player{player}") for player in players)
            db.executemany(
                "INSERT INTO players (server, player, name, freshness) VALUES (?, ?, ?, 0)", names
            )
            # As `submit`, since the bot would delete a paste that the stand-in does not have.
            db.executemany(
                "INSERT INTO results (server, puzzle, player, message, plain_name, channel, "
                "source, score, hard, grid, words, assisted, posted_at) "
                "VALUES (?, ?, ?, ?, '', ?, 'submit', ?, 0, ?, '', 0, ?)",
                _results(server, channel, players, days),
            )


def _results(
    server: int, channel: int, players: Sequence[int], days: int
) -> Iterator[tuple[object, ...]]:
    rng = random.Random(server)
    for ago in range(days, 0, -1):
        at = NOW - timedelta(days=ago)
        first, seconds = time_snowflake(at), at.timestamp()
        played = rng.choices(_grids(TODAY - ago), k=len(players))
        for place, (player, (score, grid)) in enumerate(zip(players, played, strict=True)):
            yield server, TODAY - ago, player, first + place, channel, score, grid, seconds


@cache
def _grids(puzzle: int) -> list[tuple[int, str]]:
    return [(len(rows), " ".join(colors for _, colors in rows)) for rows in wins(puzzle)]
