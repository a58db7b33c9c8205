"""The words that others may see: those in a player's own message, and those that they show."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.sql import Sql


class PostedWords(NamedTuple):
    """The words in one of a player's messages. A row that has none there has ""."""

    player: int
    channel: int
    words: tuple[str, ...]


async def posted(sql: Sql, server: int, puzzle: int) -> list[PostedWords]:
    rows = await sql.run(
        "SELECT player, channel, words, pasted_words FROM surviving "
        "WHERE server = ? AND puzzle = ? AND words_posted AND words || pasted_words <> ''",
        (server, puzzle),
    )
    return [
        PostedWords(player, channel, tuple(words.split() or pasted.split(",")))
        for player, channel, words, pasted in rows
    ]


async def shown(sql: Sql, server: int, puzzle: int) -> dict[int, tuple[str, ...]]:
    """By player, the words that they have chosen to show."""
    query = "SELECT player, words FROM shown_words WHERE server = ? AND puzzle = ?"
    return {
        player: tuple(words.split()) for player, words in await sql.run(query, (server, puzzle))
    }


async def show(sql: Sql, server: int, puzzle: int, player: int, words: Sequence[str]) -> None:
    await sql.run(
        "INSERT OR REPLACE INTO shown_words (server, puzzle, player, words) VALUES (?, ?, ?, ?)",
        (server, puzzle, player, " ".join(words)),
    )


async def hide(sql: Sql, puzzle: int, player: int) -> None:
    """In every server."""
    await sql.run("DELETE FROM shown_words WHERE puzzle = ? AND player = ?", (puzzle, player))


async def servers_of(sql: Sql, player: int, puzzle: int) -> list[int]:
    """The servers in which a player has a result for a puzzle."""
    return await sql.column(
        "SELECT DISTINCT server FROM results INDEXED BY results_by_player "
        "WHERE player = ? AND puzzle = ?",
        (player, puzzle),
    )
