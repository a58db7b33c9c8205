"""Writes are made in the order of asking, and none brings back someone who was forgotten."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from bot.core.errors import OptedOutError
from bot.core.opt_outs import begin_work
from bot.features.boards.periods import Length, Period
from bot.features.privacy import store as privacy_store
from bot.features.titles import store as titles_store
from bot.features.titles.store import Holder
from tests.features.group import ANN, BOB, CY, SERVER
from tests.shares import TODAY, share


def begun(work):
    """As a command or an event of its own."""

    async def run():
        begin_work()
        return await work

    return asyncio.create_task(run())


async def a_moment():
    for _ in range(10):
        await asyncio.sleep(0)


async def in_line(group, *works):
    """What each returns or raises, when all are asked for while the writer is busy."""
    async with group.db.write():
        tasks = [begun(work) for work in works]
        await a_moment()
    return await asyncio.gather(*tasks, return_exceptions=True)


@asynccontextmanager
async def paused_at(owner, method, work):
    """Begin some work, and hold it after a call of a method until the block ends."""
    reached, go, real = asyncio.Event(), asyncio.Event(), getattr(owner, method)

    async def held(*arguments, **options):
        value = await real(*arguments, **options)
        reached.set()
        await go.wait()
        return value

    setattr(owner, method, held)
    task = begun(work)
    await reached.wait()
    setattr(owner, method, real)
    yield task
    go.set()
    await asyncio.wait([task])


async def stored_about(group, player):
    everything = await privacy_store.everything(group.db.reader, player.id)
    return [table for table, rows in everything.items() if rows]


def paste(group, player, channel, score=4):
    post = replace(group.post(player, share(TODAY, score)), channel=channel)
    return group.recorder.record(SERVER, post)


async def test_pastes_go_by_the_channel_that_was_set_when_they_were_sent(group):
    await group.settings_changes.change_settings(SERVER, channel=5)
    six = [replace(ANN, id=n, name=f"p{n}") for n in range(10, 16)]
    await in_line(
        group,
        *(paste(group, player, channel=5) for player in six),
        group.settings_changes.change_settings(SERVER, channel=6),
        paste(group, BOB, channel=5),
        paste(group, CY, channel=6),
    )
    assert (await group.scores()).keys() == {"p10", "p11", "p12", "p13", "p14", "p15", "cy"}


async def test_a_removal_finds_the_paste_that_was_waiting(group):
    *_, removed = await in_line(
        group,
        paste(group, BOB, channel=5),
        paste(group, ANN, channel=5, score=2),
        group.admin.remove(SERVER, ANN.id, TODAY),
    )
    assert (removed, await group.scores()) == (2, {"bob": 4})


async def test_a_link_finds_the_name_in_the_recap_that_was_waiting(group):
    *_, linked = await in_line(
        group,
        paste(group, BOB, channel=5),
        group.recap("3/6: @Annie"),
        group.claims.link(SERVER, "Annie", ANN),
    )
    assert (linked, await group.scores(TODAY - 1)) == ("Annie", {"ann": 3})


async def test_rejoining_follows_forgetting_and_the_next_paste_counts(group):
    await paste(group, ANN, channel=5, score=6)
    _, had_left, _ = await in_line(
        group,
        group.privacy.forget(ANN.id),
        group.privacy.rejoin(ANN.id),
        paste(group, ANN, channel=5, score=3),
    )
    assert (had_left, await group.scores()) == (True, {"ann": 3})


async def test_being_forgotten_erases_what_was_in_line_to_be_written(group):
    await in_line(group, paste(group, ANN, channel=5), group.privacy.forget(ANN.id))
    assert await stored_about(group, ANN) == []


async def test_a_guess_that_was_waiting_does_not_bring_the_game_back(group):
    await group.games.guess(ANN.id, "crane", "BBBBB")
    *_, refused, _ = await in_line(
        group,
        group.games.guess(ANN.id, "moist", "BBBBB"),
        group.games.guess(ANN.id, "pudgy", "BGBBB"),
        group.privacy.forget(ANN.id),
    )
    assert isinstance(refused, OptedOutError)
    assert await stored_about(group, ANN) == []


async def test_a_guess_that_read_the_game_just_before_it_was_erased_does_not_bring_it_back(group):
    await group.games.guess(ANN.id, "crane", "BBBBB")
    async with group.db.write():
        forgetting = begun(group.privacy.forget(ANN.id))
        await a_moment()
        guessing = begun(group.games.guess(ANN.id, "moist", "BBBBB"))
        await asyncio.sleep(0.05)
    await asyncio.gather(forgetting, guessing, return_exceptions=True)
    game = await group.games.current(ANN.id)
    assert game is None or game.words == ("moist",)


@pytest.mark.parametrize("rejoins", [False, True])
async def test_a_review_that_was_under_way_is_not_stored(group, rejoins):
    review = group.reviews.of_words(ANN.id, SERVER, "crane moist", None, False)
    async with paused_at(group.workers.slow, "run", review) as reviewing:
        await group.privacy.forget(ANN.id)
        if rejoins:
            await group.privacy.rejoin(ANN.id)
    assert isinstance(reviewing.exception(), OptedOutError)
    assert await stored_about(group, ANN) == []


async def test_a_hint_that_was_under_way_leaves_no_request_for_help(group):
    await group.games.guess(ANN.id, "crane", "BBBBB")
    async with paused_at(group.workers.quick, "run", group.hints.hint(ANN.id)):
        await group.privacy.forget(ANN.id)
    assert await stored_about(group, ANN) == []


async def test_someone_who_was_forgotten_may_still_play_and_have_a_review(group):
    await group.privacy.forget(ANN.id)
    await begun(group.games.guess(ANN.id, "crane", "BBBBB"))
    await begun(group.reviews.of_words(ANN.id, SERVER, "crane moist", None, False))
    await begun(paste(group, ANN, channel=5))
    assert await stored_about(group, ANN) == ["games", "reviews"]


async def test_a_title_that_was_under_way_is_worked_out_again_without_them(group):
    week = Period.ended_by(TODAY - 7, Length.WEEK)
    await group.played(ANN, dict.fromkeys(week.puzzles, 3))
    await group.played(BOB, dict.fromkeys(week.puzzles, 4))
    group.sync.caught_up(SERVER, group.sync.ticket())
    async with paused_at(group.boards, "names", group.titles.decide(SERVER, week)):
        await group.privacy.forget(ANN.id)
    assert await stored_about(group, ANN) == []
    await group.titles.decide(SERVER, week)
    [title] = await titles_store.current(group.db.reader, SERVER, week.length, week.puzzles)
    assert [place.player for place in title.places] == [BOB.id]


async def test_a_champion_role_that_was_being_given_is_not_noted(group):
    await group.privacy.forget(ANN.id)
    assert not await group.titles.note_role(Holder(SERVER, ANN.id, 9), held=True)
    assert await stored_about(group, ANN) == []
