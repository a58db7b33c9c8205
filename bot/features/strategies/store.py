"""The cache of what strategies take on each word."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.core.sql import Sql
from solver import Run


async def get(
    sql: Sql, lists: str, hard: bool, words: Collection[str], revisions: Mapping[str, int]
) -> Mapping[str, dict[str, Run]]:
    """By word and then strategy, the stored runs that are of today's revision."""
    rows = await sql.run(
        "SELECT word, strategy, revision, guesses, words FROM runs "
        "WHERE lists = ? AND hard = ? AND word IN (SELECT value FROM json_each(?))",
        (lists, hard, json.dumps(list(words))),
    )
    runs: dict[str, dict[str, Run]] = defaultdict(dict)
    for word, strategy, revision, guesses, game in rows:
        if revisions.get(strategy) == revision:
            runs[word][strategy] = Run(guesses, tuple(game.split()))
    return runs


async def put(
    sql: Sql,
    lists: str,
    hard: bool,
    word: str,
    runs: Mapping[str, Run],
    revisions: Mapping[str, int],
) -> None:
    await sql.many(
        "INSERT OR REPLACE INTO runs (lists, hard, word, strategy, revision, guesses, words) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            (lists, hard, word, key, revisions[key], run.guesses, " ".join(run.words))
            for key, run in runs.items()
        ),
    )


class RunKey(NamedTuple):
    hard: bool
    puzzle: int
    word: str
    basis: str  # a digest of everything else that the game depends on


async def get_forecasts(sql: Sql, keys: Collection[RunKey]) -> dict[RunKey, Run]:
    rows = await sql.run(
        "SELECT hard, puzzle, word, basis, guesses, words FROM json_each(?) CROSS JOIN "
        "forecast_runs ON (hard, puzzle, word, basis) = "
        "(value ->> 0, value ->> 1, value ->> 2, value ->> 3)",
        (json.dumps(list(keys)),),
    )
    return {
        RunKey(bool(hard), puzzle, word, basis): Run(guesses, tuple(game.split()))
        for hard, puzzle, word, basis, guesses, game in rows
    }


async def put_forecast(sql: Sql, key: RunKey, run: Run) -> None:
    await sql.run(
        "INSERT OR REPLACE INTO forecast_runs (hard, puzzle, word, basis, guesses, words) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        (*key, run.guesses, " ".join(run.words)),
    )
