import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.core import notes
from bot.core.database import open_database
from bot.core.errors import StoreError
from bot.core.sql import Sql, in_one_trip
from bot.features.boards.store import DayReader
from bot.features.results.store import standings


@pytest.fixture
async def db(tmp_path):
    async with open_database(tmp_path / "bot.db") as db:
        yield db


def keys(db):
    with closing(sqlite3.connect(db.path)) as other:
        return {key for (key,) in other.execute("SELECT key FROM notes")}


def noting(key, then="SELECT 1"):
    async def work(sql):
        await notes.put(sql, key, "")
        return await sql.value(then)

    return work


async def write(db, work):
    async with db.write() as sql:
        return await work(sql)


async def together(db, *batch):
    return await asyncio.gather(*(write(db, work) for work in batch), return_exceptions=True)


async def test_writes_are_made_in_the_order_of_asking(db):
    place = "SELECT count(*) FROM notes"
    assert await together(db, *(noting(f"{n}", place) for n in range(500))) == [*range(1, 501)]


async def test_writes_that_wait_together_share_a_commit_and_none_returns_before_it(db):
    async def on_disk_after(key):
        await write(db, noting(key))
        return keys(db)

    assert await asyncio.gather(*map(on_disk_after, "abc")) == [{"a", "b", "c"}] * 3


async def test_a_write_that_is_cancelled_half_way_leaves_nothing_and_spares_its_batch(db):
    async def cancelled(sql):
        await notes.put(sql, "b", "")
        asyncio.current_task().cancel()
        await notes.put(sql, "b2", "")

    await together(db, noting("a"), cancelled, noting("c"))
    assert keys(db) == {"a", "c"}


async def test_a_write_that_is_refused_before_its_first_statement_undoes_no_other(db):
    async def refused(sql):
        raise ValueError

    await together(db, noting("a"), refused, noting("c"))
    assert keys(db) == {"a", "c"}


async def test_a_bug_in_one_write_of_a_batch_undoes_that_one_alone(db):
    first, broken, last = await together(db, noting("a"), noting("b", "NONSENSE"), noting("c"))
    assert (first, type(broken), last) == (1, sqlite3.OperationalError, 1)
    assert keys(db) == {"a", "c"}


async def test_a_full_disk_fails_every_write_of_a_batch_and_the_next_batch_works(db):
    await write(db, lambda sql: sql.run("PRAGMA max_page_count = 100"))
    huge = "INSERT INTO notes VALUES ('huge', hex(zeroblob(1000000)))"
    outcomes = await together(db, noting("a"), noting("b", huge), noting("c"))
    assert [type(outcome) for outcome in outcomes] == [StoreError] * 3
    await write(db, noting("d"))
    assert keys(db) == {"d"}


async def test_a_full_disk_in_one_trip_is_explained_and_saves_nothing(db):
    @in_one_trip
    async def fill_the_disk(sql):
        await notes.put(sql, "before", "")
        await sql.many("INSERT INTO notes VALUES (?, hex(zeroblob(9000000)))", [("huge",)])

    await write(db, lambda sql: sql.run("PRAGMA max_page_count = 100"))
    with pytest.raises(StoreError, match="disk is full"):
        await write(db, fill_the_disk)
    await write(db, noting("later"))
    assert keys(db) == {"later"}


async def test_a_trip_whose_caller_is_cancelled_leaves_nothing_and_spares_its_batch(db):
    begun, go_on = threading.Event(), threading.Event()

    @in_one_trip
    async def slow(sql):
        begun.set()
        go_on.wait(60)
        await notes.put(sql, "b", "")

    writes = [asyncio.create_task(write(db, work)) for work in (noting("a"), slow, noting("c"))]
    await asyncio.to_thread(begun.wait, 60)
    writes[1].cancel()
    await asyncio.sleep(0)
    go_on.set()
    await asyncio.wait(writes)
    assert keys(db) == {"a", "c"}


async def test_a_trip_that_awaits_anything_but_sql_is_a_bug_and_is_undone(db):
    @in_one_trip
    async def dawdling(sql):
        await notes.put(sql, "a", "")
        await asyncio.sleep(0)

    with pytest.raises(RuntimeError, match="other than SQL"):
        await write(db, dawdling)
    await write(db, noting("b"))
    assert keys(db) == {"b"}


async def test_a_caller_that_gives_up_does_not_hold_up_the_rest_of_its_batch(db):
    quitter, stayer = (asyncio.create_task(write(db, noting(key))) for key in "ab")
    await asyncio.sleep(0)
    quitter.cancel()
    assert await stayer == 1


class Counting(Sql):
    """Counts the steps of SQLite's machine, in hundreds, which unlike time is the same anywhere."""

    def __init__(self, connection):
        self.connection, self.steps = connection, 0
        connection.set_progress_handler(self._step, 100)

    def _step(self):
        self.steps += 1

    async def run(self, query, values=()):
        return self.connection.execute(query, values).fetchall()

    async def many(self, query, rows):
        self.connection.executemany(query, rows)


async def steps(db, query, *, puzzles, players):
    with closing(sqlite3.connect(db.path)) as connection:
        sql = Counting(connection)
        await sql.many(
            "INSERT INTO results (server, puzzle, player, message, plain_name, channel, source, "
            "score, hard, grid, words, assisted, posted_at) "
            "VALUES (1, ?, ?, 1, '', 1, 'paste', 4, 0, '', '', 0, 0)",
            [(puzzle, player) for puzzle in range(puzzles) for player in range(players)],
        )
        sql.steps = 0
        await query(sql, range(puzzles))
        return sql.steps + 1


async def test_ten_times_the_puzzles_cost_a_board_about_ten_times_the_work(db):
    def board(sql, puzzles):
        return DayReader(sql).days(1, dict.fromkeys(puzzles))

    month, year = [await steps(db, board, puzzles=days, players=20) for days in (30, 300)]
    assert year < 12 * month


@pytest.mark.parametrize(
    "query",
    [
        lambda sql, puzzles: standings.of_player(sql, 1, 0, puzzles),
        lambda sql, puzzles: standings.with_words(sql, 1, puzzles),
    ],
)
async def test_a_players_record_and_the_posted_games_cost_the_same_in_a_large_server(db, query):
    small, large = [await steps(db, query, puzzles=30, players=size) for size in (2, 200)]
    assert large < 2 * small
