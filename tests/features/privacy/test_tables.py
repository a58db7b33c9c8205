"""Erasure, against the real schema. A new table needs a line in its feature, and none here."""

import itertools
import re
import sqlite3
from contextlib import closing

import pytest

from bot.core.database import open_database
from bot.features import all_tables
from bot.features.privacy import store as privacy_store
from tests.core.writes import contents, table_names, write_everything

ERASED = 900_000_000_000_000_001  # an id
PERSON_COLUMN = re.compile(r"(\w+_)?(player|person|user|member|author|owner)(_id)?")
SERVER_COLUMN = re.compile(r"(\w+_)?(server|guild)(_id)?")
PEOPLE = {table.name: table.people for table in all_tables()}
SERVERS = {table.name: (table.server,) if table.server else () for table in all_tables()}


@pytest.fixture
async def path(tmp_path):
    async with open_database(path := tmp_path / "bot.db"):
        return path


@pytest.fixture
def schema(path):
    """Each table's columns, with their types."""
    query = "SELECT name, type FROM pragma_table_info(?)"
    with closing(sqlite3.connect(path)) as db:
        return {table: dict(db.execute(query, (table,))) for table in table_names(db)}


@pytest.fixture
def filled(path, schema):
    """Made-up rows in every table: one with ERASED in each integer column, and one without it."""
    numbers = itertools.count(1)

    def made_up(kind):
        number = next(numbers)
        return {"TEXT": str(number), "BLOB": str(number).encode()}.get(kind, number)

    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA ignore_check_constraints = ON")
        triggers = db.execute("SELECT name FROM sqlite_schema WHERE type = 'trigger'").fetchall()
        for (trigger,) in triggers:  # they would alter the rows that are to stay
            db.execute(f"DROP TRIGGER {trigger}")
        for table, columns in schema.items():
            for holder in (None, *integers(columns)):
                row = [ERASED if name == holder else made_up(columns[name]) for name in columns]
                db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    return contents(path)


def integers(columns):
    return [name for name, kind in columns.items() if kind in ("INTEGER", "INT")]


def is_erased(row, columns):
    return any(row[column] == ERASED for column in columns)


def test_every_table_is_declared_once(schema):
    declared = sorted(table.name for table in all_tables())
    assert declared == sorted(schema), "Give each table one line in its feature's __init__.py."


def test_a_table_is_either_erased_or_says_why_not():
    assert [t.name for t in all_tables() if bool(t.people or t.server) == bool(t.exempt)] == []


@pytest.mark.parametrize(
    ("declared", "telling_name"), [(PEOPLE, PERSON_COLUMN), (SERVERS, SERVER_COLUMN)]
)
def test_declared_columns_exist_and_include_all_that_are_named_like_an_id(
    schema, declared, telling_name
):
    for table, columns in schema.items():
        plainly_ids = set(filter(telling_name.fullmatch, integers(columns)))
        assert plainly_ids <= set(declared[table]) <= set(integers(columns)), table


@pytest.mark.parametrize(
    ("erase", "declared"), [(privacy_store.forget, PEOPLE), (privacy_store.erase_server, SERVERS)]
)
async def test_erasing_takes_their_rows_from_every_table_and_no_others(
    path, filled, erase, declared
):
    async with open_database(path) as db, db.write() as sql:
        await erase(sql, ERASED)
    for table, rows in contents(path).items():
        others = [row for row in filled[table] if not is_erased(row, declared[table])]
        assert [row for row in rows if is_erased(row, declared[table])] == [], table
        assert [row for row in others if row not in rows] == [], table


async def test_an_export_holds_a_persons_rows_from_every_table_and_no_others(path, filled):
    async with open_database(path) as db:
        exported = await privacy_store.everything(db.reader, ERASED)
    for table, rows in filled.items():
        theirs = [row for row in rows if is_erased(row, PEOPLE[table])]
        assert sorted(exported.get(table, []), key=str) == sorted(theirs, key=str), table


@pytest.mark.parametrize(
    ("erase", "server", "player"),
    [(privacy_store.forget, 1, ERASED), (privacy_store.erase_server, ERASED, 2)],
)
async def test_an_erased_id_is_left_in_no_column_of_what_the_bot_wrote(path, erase, server, player):
    """This one does not trust the declarations."""
    async with open_database(path) as db, db.write() as sql:
        await write_everything(sql, server, player)
        await erase(sql, ERASED)
    assert [table for table, rows in contents(path).items() if str(ERASED) in str(rows)] == []
