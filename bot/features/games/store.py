"""People's games, and their drafts."""

from dataclasses import replace
from datetime import datetime

from bot.core.models import Game
from bot.core.sql import Sql, in_one_trip, moment
from bot.features.games.drafts import Draft

KEPT = 10  # games of each kind, and drafts, per player, so that recent buttons keep working


async def of_player(sql: Sql, player: int) -> list[Game]:
    """The last one touched comes first."""
    rows = await sql.run(
        "SELECT touched_at, hard, secret, words, grid, id, puzzle FROM games "
        "WHERE player = ? ORDER BY touch DESC",
        (player,),
    )
    return [
        Game(player, moment(at), bool(hard), secret, _rows(words, grid), number, puzzle)
        for at, hard, secret, words, grid, number, puzzle in rows
    ]


@in_one_trip
async def save(sql: Sql, game: Game) -> Game:
    """Store a game as its player's last touched, and return it with its id."""
    values = vars(game) | {"words": " ".join(game.words), "grid": " ".join(game.grid)}
    number = await sql.value(
        "INSERT OR REPLACE INTO games "
        "(id, player, hard, secret, puzzle, words, grid, touched_at, touch) "
        "VALUES (:id, :player, :hard, :secret, :puzzle, :words, :grid, :at, "
        "(SELECT coalesce(max(touch), 0) + 1 FROM games WHERE player = :player)) RETURNING id",
        values | {"at": game.touched_at.timestamp()},
    )
    if game.id is None:
        await sql.run(
            "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE player = ? "
            "AND (secret NOT NULL) = ? ORDER BY touch DESC LIMIT -1 OFFSET ?)",
            (game.player, game.practice, KEPT),
        )
    return replace(game, id=number)


async def delete(sql: Sql, game: Game) -> None:
    await sql.run("DELETE FROM games WHERE id = ?", (game.id,))


async def add_draft(sql: Sql, player: int, draft: Draft, now: datetime) -> int:
    """Store a draft, and return its number."""
    number: int = await sql.value(
        "INSERT INTO drafts (player, at, text, game, hard, puzzle) "
        "VALUES (:player, :at, :text, :game, :hard, :puzzle) RETURNING id",
        vars(draft) | {"player": player, "at": now.timestamp()},
    )
    await sql.run(
        "DELETE FROM drafts WHERE id IN "
        "(SELECT id FROM drafts WHERE player = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (player, KEPT),
    )
    return number


async def get_draft(sql: Sql, player: int, number: int) -> Draft | None:
    query = "SELECT text, game, hard, puzzle FROM drafts WHERE player = ? AND id = ?"
    rows = await sql.run(query, (player, number))
    return next((Draft(text, game, bool(hard), puzzle) for text, game, hard, puzzle in rows), None)


def _rows(words: str, grid: str) -> tuple[tuple[str, str], ...]:
    return tuple(zip(words.split(), grid.split(), strict=True))
