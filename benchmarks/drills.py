"""How long a drill takes to appear and a guess to be graded, and whether grades match reviews.

Usage: python benchmarks/drills.py GAMES.jsonl ANSWERS.csv [--sample N] [--show N]

A player's games are reviewed into a new database. Each drill is then drawn and answered through the
bot's own service, with the solver's memory emptied first, as after a restart.

Each line of the file is like {"answer": "chest", "guesses": ["aisle", "chest"]}.
"""

import argparse
import asyncio
import json
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable
from datetime import timedelta
from pathlib import Path
from statistics import median
from typing import TypeVar

import numpy as np

from bot.core.app import App, open_app
from bot.core.database import open_database
from bot.core.puzzles import starts_at
from bot.features.answers import store as answers_store
from bot.features.coach.reviews import GameWords, Reviews, last_answered
from bot.features.coach.store import Origin
from bot.features.training.rules import Training
from bot.features.training.text import drill_text, guessed_text, revealed_text
from bot.reading import read_answers
from solver import warm_up
from solver.drills import Kind, _everyday_solution
from solver.everyday import everyday_words
from solver.search.values import _early_lines

PLAYER = 1
MADE = 90  # drills, once the player's own turns have run out

Value = TypeVar("Value")


async def timed(work: Awaitable[Value], times: list[float]) -> Value:
    began = time.process_time()
    value = await work
    times.append(1000 * (time.process_time() - began))
    return value


async def drill(app: App, show: int) -> None:
    training, rng = app.service(Training), random.Random(0)
    training.rng = np.random.default_rng(0)
    appear: dict[Kind, list[float]] = defaultdict(list)
    graded: dict[Kind, list[float]] = defaultdict(list)
    last, made, unproven, disagree, failed = None, 0, 0, 0, 0
    while made < MADE:
        _everyday_solution.cache_clear()
        _early_lines.cache_clear()
        took: list[float] = []
        exercise = await timed(training.draw(None, PLAYER, last=last), took)
        last, position = exercise.drill.kind, exercise.drill.position
        appear[last] += took
        made += not exercise.own
        pool = position.pool
        any_word = rng.choice(np.flatnonzero(everyday_words(pool)).tolist())
        attempts = [
            await timed(training.guess(exercise, pool.words[word]), graded[last])
            for word in (rng.choice(position.candidates.tolist()), any_word)
        ]
        revealed = await timed(training.reveal(exercise), graded[last])
        unproven += sum(not each.verdict.proven for each in (*attempts, revealed))
        failed += not revealed.verdict.passed
        if own := exercise.own:
            again = await training.guess(exercise, own.played)
            disagree += again.verdict.cost != own.charged.cost
        if len(appear[last]) <= show:
            texts = drill_text(exercise), guessed_text(exercise, attempts[0])
            print(*texts, revealed_text(exercise, revealed), sep="\n\n", end="\n\n\n")
    print("In ms of CPU, the median and the most (targets: 100 and 1,000)")
    for kind in sorted(appear):
        figures = (f"{median(each[kind]):4.0f} {max(each[kind]):5.0f}" for each in (appear, graded))
        print(f"{len(appear[kind]):4} {kind.name:13} appear", "   graded ".join(figures))
    print(f"{unproven} of {sum(map(len, graded.values()))} grades are not proven")
    print(f"{disagree} grades differ from the review's, and {failed} solutions do not pass")


async def run(records: list[GameWords], answers: dict[int, str], show: int) -> None:
    now = starts_at(max(answers)) + timedelta(days=3)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bot.db")
        async with open_database(path) as db, open_app(db, None, lambda: now) as app:
            async with db.write() as sql:
                await answers_store.put(sql, answers_store.FEED, answers)
            for game in records:
                await app.service(Reviews).keep(PLAYER, game, daily=True)
            await drill(app, show)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time drills and their grades on real games.")
    parser.add_argument("games", type=Path)
    parser.add_argument("answers", type=Path)
    parser.add_argument("--sample", type=int, default=100, metavar="N")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print so many of a kind")
    options = parser.parse_args()
    records = list(map(json.loads, options.games.read_text(encoding="utf-8").splitlines()))
    answers, games = read_answers(options.answers), []
    for record in random.Random(0).sample(records, options.sample):
        words, answer = tuple(record["guesses"]), record["answer"]
        games.append(GameWords(words, answer, False, Origin.PLAYED, last_answered(answers, answer)))
    warm_up()
    asyncio.run(run(games, answers, options.show))


if __name__ == "__main__":
    main()
