"""A migration that adds a column must break no write."""

import ast
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import bot
from bot.core.database import open_database
from tests.core.writes import contents, table_names, write_everything

WITHOUT_COLUMNS = re.compile(r"\bINTO\s+\S+\s+(AS\s+\w+\s+)?(VALUES|SELECT|WITH)\b")


def strings_in(path):
    """Its string literals, with adjacent ones joined and `{}` for an f-string's fields."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.Constant(str(text)):
                yield text
            case ast.JoinedStr(parts):
                yield "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in parts)


def test_every_insert_in_the_store_names_its_columns():
    files = Path(bot.__file__).parent.rglob("*.py")
    inserts = [text for file in files for text in strings_in(file) if "INTO" in text]
    assert inserts
    assert [text for text in inserts if WITHOUT_COLUMNS.search(text)] == []


async def test_writes_store_the_same_after_a_column_is_added_to_every_table(tmp_path):
    plain, widened = tmp_path / "plain.db", tmp_path / "widened.db"
    async with open_database(widened):
        pass
    with closing(sqlite3.connect(widened)) as db:
        for table in table_names(db):
            db.execute(f"ALTER TABLE {table} ADD COLUMN added TEXT DEFAULT 'new'")
    for path in (plain, widened):
        async with open_database(path) as db, db.write() as sql:
            await write_everything(sql, server=1, player=2)
    assert contents(widened) == {
        table: [row | {"added": "new"} for row in rows] for table, rows in contents(plain).items()
    }
