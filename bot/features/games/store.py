"""People's games."""

from dataclasses import replace

from bot.core.models import Game
from bot.core.sql import Sql, moment

KEPT = 10  # games of each kind per player, so that recent buttons keep working


async def of_player(sql: Sql, player: int) -> list[Game]:
    """The last one touched comes first."""
    rows = await sql.run(
        "SELECT touched_at, hard, secret, words, grid, id FROM games "
        "WHERE player = ? ORDER BY touch DESC",
        (player,),
    )
    return [
        Game(player, moment(at), bool(hard), secret, _rows(words, grid), number)
        for at, hard, secret, words, grid, number in rows
    ]


async def save(sql: Sql, game: Game) -> Game:
    """Store a game as its player's last touched, and return it with its id."""
    values = vars(game) | {"words": " ".join(game.words), "grid": " ".join(game.grid)}
    number = await sql.value(
        "INSERT OR REPLACE INTO games (id, player, hard, secret, words, grid, touched_at, touch) "
        "VALUES (:id, :player, :hard, :secret, :words, :grid, :at, "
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


def _rows(words: str, grid: str) -> tuple[tuple[str, str], ...]:
    return tuple(zip(words.split(), grid.split(), strict=True))
