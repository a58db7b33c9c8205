"""The table of the strategies' games, which is only a cache."""

import json
import sys
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.core.sql import Sql, in_one_trip
from solver import Run


class RunKey(NamedTuple):
    """All that a strategy's game depends on, apart from the strategy itself."""

    basis: str  # a digest of the word lists and, for `forecast`, of the past answers that it knew
    hard: bool
    word: str


@in_one_trip
async def get(
    sql: Sql, keys: Collection[RunKey], revisions: Mapping[str, int]
) -> Mapping[RunKey, dict[str, Run]]:
    """By key and then strategy, the stored runs that are of these revisions."""
    rows = await sql.run(
        "SELECT basis, hard, word, strategy, revision, guesses, words FROM json_each(?) "
        "CROSS JOIN runs ON (basis, hard, word) = (value ->> 0, value ->> 1, value ->> 2)",
        (json.dumps(list(keys)),),
    )
    runs: dict[RunKey, dict[str, Run]] = defaultdict(dict)
    for basis, hard, word, strategy, revision, guesses, game in rows:
        if revisions.get(strategy) == revision:
            words = tuple(map(sys.intern, game.split()))  # the same few recur in most games
            runs[RunKey(basis, bool(hard), word)][strategy] = Run(guesses, words)
    return runs


async def fully_played(sql: Sql, basis: str, revisions: Mapping[str, int]) -> set[str]:
    """The words that have a run in normal mode of each of these strategies, at its revision."""
    words = await sql.value(
        """
        SELECT group_concat(word, ' ') FROM (
            SELECT word FROM runs WHERE basis = ? AND hard = 0
                AND (strategy, revision) IN (SELECT key, value FROM json_each(?))
            GROUP BY word HAVING count(*) = ?
        )
        """,
        (basis, json.dumps(revisions), len(revisions)),
    )
    return set((words or "").split())


async def put(
    sql: Sql, runs: Mapping[RunKey, Mapping[str, Run]], revisions: Mapping[str, int]
) -> None:
    await sql.many(
        "INSERT OR REPLACE INTO runs (basis, hard, word, strategy, revision, guesses, words) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            (*key, strategy, revisions[strategy], run.guesses, " ".join(run.words))
            for key, by_strategy in runs.items()
            for strategy, run in by_strategy.items()
        ),
    )
