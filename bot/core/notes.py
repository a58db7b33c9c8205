"""A few named values that the bot keeps about itself."""

from bot.core.sql import Sql


async def get(sql: Sql, key: str) -> str | None:
    value: str | None = await sql.value("SELECT value FROM notes WHERE key = ?", (key,))
    return value


async def put(sql: Sql, key: str, value: str) -> None:
    await sql.run("INSERT OR REPLACE INTO notes (key, value) VALUES (?, ?)", (key, value))


async def clear(sql: Sql, key: str, value: str) -> None:
    """Delete a note, unless it has changed since it was read."""
    await sql.run("DELETE FROM notes WHERE key = ? AND value = ?", (key, value))
