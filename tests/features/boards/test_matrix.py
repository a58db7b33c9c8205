"""A sheet's days are kept in memory, which must never show."""

import pytest

from bot.features.boards import store as boards_store
from tests.features.group import ANN, BOB, SERVER
from tests.shares import TODAY, share

DAYS = [TODAY - 1, TODAY]


async def totals(group):
    matrix = await group.boards.matrix(SERVER, DAYS)
    return dict(zip(matrix.players.tolist(), matrix.scores.sum(axis=1).tolist(), strict=True))


@pytest.mark.parametrize(
    ("change", "after"),
    [
        (lambda group, _: group.say(BOB, share(TODAY, 5)), {ANN.id: 7, BOB.id: 5}),
        (lambda group, post: group.recorder.delete(SERVER, [post.id]), {ANN.id: 4}),
        (lambda group, _: group.admin.remove(SERVER, ANN.id, TODAY), {ANN.id: 4}),
        (lambda group, _: group.privacy.forget(ANN.id), {}),
    ],
    ids=["a paste", "a delete", "a removal", "forgetting"],
)
async def test_a_change_shows_on_the_next_sheet(group, change, after):
    await group.played(ANN, {TODAY - 1: 4})
    post = await group.say(ANN, share(TODAY, 3))
    assert await totals(group) == {ANN.id: 7}
    await change(group, post)
    assert await totals(group) == after


async def test_a_linked_name_shows_on_the_next_sheet(group):
    await group.recap("5/6: @Robert")
    assert list((await totals(group)).values()) == [5]
    await group.claims.link(SERVER, "Robert", BOB)
    assert await totals(group) == {BOB.id: 5}


async def test_a_removed_score_stays_removed_when_its_former_owner_is_forgotten(group):
    await group.recap("5/6: @Robert")
    await group.claims.link(SERVER, "Robert", ANN)
    await group.admin.remove(SERVER, ANN.id, TODAY - 1)
    await group.claims.link(SERVER, "Robert", BOB)
    await group.privacy.forget(ANN.id)
    assert await totals(group) == {}


@pytest.mark.parametrize("tables", [("struck", "removals"), ("removals", "struck")])
async def test_a_removal_that_is_deleted_shows_on_the_next_sheet(group, tables):
    await group.say(ANN, share(TODAY, 3))
    await group.admin.remove(SERVER, ANN.id, TODAY)
    for table in tables:
        assert await totals(group) == {}
        async with group.db.write() as sql:
            await sql.run(f"DELETE FROM {table}")
    assert await totals(group) == {ANN.id: 3}


async def test_only_the_day_that_changed_is_read_again(group, monkeypatch):
    await group.played(ANN, {TODAY - 1: 4, TODAY: 3})
    await totals(group)
    read, days = [], boards_store._days

    async def noting(sql, server, puzzles, deadline):
        read.extend(puzzles)
        return await days(sql, server, puzzles, deadline)

    monkeypatch.setattr(boards_store, "_days", noting)
    await group.say(BOB, share(TODAY, 5))
    await totals(group)
    assert read == [TODAY]
