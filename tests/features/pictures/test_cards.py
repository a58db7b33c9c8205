from dataclasses import replace
from datetime import timedelta

import pytest

from bot.core.models import Person
from bot.features.pictures.reader import DownloadError
from bot.features.pictures.rules import TRIES, PostedPictures
from tests.features.group import ANN, APP, BOB, CY, SERVER
from tests.pictures import app_picture, avatar
from tests.shares import NOW, TODAY, share

TWO = ("BYBBB", "GGGGG")
THREE = ("BBBBB", "YBGBB", "GGGGG")
OTHER_THREE = ("YYBBB", "BGGGG", "GGGGG")
LOST = ("BGGGG",) * 6
TOMORROW = NOW + timedelta(days=1)


def recap(channel, lines, data, at=TOMORROW):
    heading = "**Your group is on a 9 day streak!** Here are yesterday's results:"
    return channel.post(APP, data, f"{heading}\n{lines}", at=at, mentions=(ANN, BOB, CY))


@pytest.mark.parametrize("grid", [THREE, LOST])
async def test_a_card_counts_from_the_edit_that_finishes_it(channel, grid):
    card = await channel.arrives(channel.card(ANN, app_picture([grid[:-1]], TODAY)))
    assert await channel.grids() == {}
    await channel.arrives(channel.redrawn(card, app_picture([grid], TODAY)))
    assert await channel.grids() == {ANN.id: grid}


async def test_only_the_apps_own_id_is_trusted(channel):
    card = channel.card(ANN, app_picture([TWO], TODAY))
    await channel.arrives(replace(card, author=Person(99, "Wordle")))
    assert (await channel.grids(), channel.downloads) == ({}, [])


async def test_a_card_is_downloaded_once_however_often_history_shows_it(channel):
    card = channel.card(ANN, app_picture([TWO], TODAY))
    for _ in range(2):
        await channel.arrives(card)
    assert (await channel.grids(), len(channel.downloads)) == ({ANN.id: TWO}, 1)


@pytest.mark.parametrize(("title", "puzzle"), [(2007, 2007), (None, 2006), (1486, 2006)])
async def test_the_title_picks_among_the_puzzles_that_the_date_allows(channel, title, puzzle):
    await channel.arrives(channel.card(ANN, app_picture([TWO], title)))
    assert await channel.grids(puzzle) == {ANN.id: TWO}


async def test_a_card_without_a_title_moves_to_the_day_of_its_grid(channel):
    evening = NOW + timedelta(hours=11)  # already the next day by UTC
    await channel.arrives(channel.card(ANN, app_picture([THREE], None), at=evening))
    assert await channel.grids(TODAY + 1) == {ANN.id: THREE}
    await channel.arrives(recap(channel, "3/6: <@1>", app_picture([THREE], TODAY)))
    assert (await channel.grids(), await channel.grids(TODAY + 1)) == ({ANN.id: THREE}, {})


async def test_repeating_yesterdays_score_does_not_move_a_card(group, channel):
    await group.say(ANN, "Wordle 2,006 3/6")
    await channel.arrives(
        channel.card(ANN, app_picture([THREE], None), at=NOW + timedelta(hours=11))
    )
    assert await channel.grids(TODAY + 1) == {ANN.id: THREE}


async def test_on_a_shared_card_avatars_decide_and_a_stranger_waits(group, channel):
    await group.say(BOB, "hello")
    picture = app_picture([TWO, THREE, LOST], TODAY, [avatar("stranger"), avatar(2), avatar(1)])
    await channel.arrives(replace(channel.card(ANN, picture), text="bob and 2 others were playing"))
    assert await channel.grids() == {BOB.id: THREE, ANN.id: LOST}


async def test_a_finished_game_stays_when_others_join_its_card(channel):
    card = await channel.arrives(channel.card(ANN, app_picture([TWO], TODAY)))
    await channel.arrives(channel.redrawn(card, app_picture([THREE, TWO], TODAY)))
    assert await channel.grids() == {ANN.id: TWO}


@pytest.mark.parametrize("grids", [[(), TWO], [TWO]])
async def test_the_invoker_does_not_get_the_game_of_someone_who_joined(channel, grids):
    card = channel.card(ANN, app_picture(grids, TODAY))
    await channel.arrives(replace(card, text="ann and dee are playing"))
    assert await channel.grids() == {}


async def test_a_recap_gains_its_grids_and_its_exact_puzzle(channel):
    picture = app_picture([TWO, THREE, OTHER_THREE], TODAY + 1)  # which leaves out the last player
    post = await channel.arrives(recap(channel, "2/6: <@3>\n3/6: <@1> <@2>\nX/6: <@4>", picture))
    expected = {CY.id: TWO, ANN.id: THREE, BOB.id: OTHER_THREE, 4: ()}
    assert (await channel.grids(), await channel.grids(TODAY + 1)) == ({}, expected)
    await channel.arrives(post)
    assert await channel.grids(TODAY + 1) == expected


async def test_avatars_outrank_the_order_within_a_tie(channel):
    picture = app_picture([THREE, OTHER_THREE], TODAY, [avatar(2), avatar("changed since")])
    await channel.arrives(recap(channel, "3/6: <@1> <@2>", picture))
    assert await channel.grids() == {BOB.id: THREE, ANN.id: OTHER_THREE}


async def test_someone_forgotten_keeps_their_place_in_a_recap_and_gets_nothing(group, channel):
    await group.privacy.forget(ANN.id)
    await channel.arrives(channel.card(ANN, app_picture([THREE], TODAY)))
    await channel.arrives(
        recap(channel, "3/6: <@1> <@2>", app_picture([THREE, OTHER_THREE], TODAY))
    )
    assert await channel.grids() == {BOB.id: OTHER_THREE}


async def test_the_recaps_text_outranks_both_pictures(group, channel):
    await channel.arrives(channel.card(ANN, app_picture([TWO], TODAY)))
    await channel.arrives(recap(channel, "4/6: <@1>", app_picture([TWO], TODAY)))
    assert (await group.scores(), await channel.grids()) == ({"ann": 4}, {ANN.id: ()})


async def test_a_card_and_a_paste_of_one_game_count_once(group, channel):
    await channel.arrives(channel.card(ANN, app_picture([TWO], TODAY)))
    await group.say(ANN, share(TODAY, 2, grid=TWO))
    assert len((await group.day()).players) == 1


async def test_a_slow_download_holds_no_lock_and_loses_to_a_later_edit(channel):
    card = channel.card(ANN, app_picture([TWO], TODAY))
    edit = channel.redrawn(card, app_picture([THREE], TODAY))
    channel.during_download = lambda: channel.arrives(edit)
    await channel.arrives(card)
    assert await channel.grids() == {ANN.id: THREE}


async def test_a_card_that_is_deleted_while_it_downloads_gives_nothing(group, channel):
    card = channel.card(ANN, app_picture([TWO], TODAY))
    channel.during_download = lambda: group.posted_pictures.delete(SERVER, [card.id])
    await channel.arrives(card)
    assert await channel.grids() == {}


async def test_a_failed_download_keeps_the_scores_and_is_due_until_it_is_given_up(group, channel):
    post, posted = recap(channel, "2/6: <@1>", app_picture([TWO], TODAY)), group.posted_pictures
    channel.files.clear()
    with pytest.raises(DownloadError):
        await channel.arrives(post)
    assert await group.scores() == {"ann": 2}
    for _ in range(TRIES):
        assert [waiting.message for waiting in await posted.due([SERVER])] == [post.id]
        await posted.failed(SERVER, post.id, tick=0)
    assert await posted.due([SERVER]) == []
    channel.files[post.attachments[0].id] = app_picture([TWO], TODAY)
    await channel.arrives(post)  # as an import would
    assert await channel.grids() == {ANN.id: TWO}


async def test_the_pause_before_a_retry_doubles_up_to_an_hour_across_restarts(
    group, channel, monkeypatch
):
    monkeypatch.setattr("bot.features.pictures.rules.monotonic", lambda: group.clock().timestamp())
    card = channel.card(ANN, app_picture([TWO], TODAY))
    channel.files.clear()
    with pytest.raises(DownloadError):
        await channel.arrives(card)
    for pause in (5, 10, 20, 40, 80, 160, 320, 640, 1280, 2560, 3600, 3600):
        restarted = PostedPictures(group.app)
        await restarted.failed(SERVER, card.id, tick=5)
        group.let_pass(seconds=pause - 1)
        assert await restarted.due([SERVER]) == []
        group.let_pass(seconds=1)
        assert [waiting.message for waiting in await restarted.due([SERVER])] == [card.id]


async def test_a_card_that_has_been_read_since_it_failed_is_looked_at_again_at_once(group, channel):
    card, posted = channel.card(ANN, app_picture([THREE[:1]], TODAY)), group.posted_pictures
    channel.files.clear()
    with pytest.raises(DownloadError):
        await channel.arrives(card)
    await posted.failed(SERVER, card.id, tick=3600)
    await channel.arrives(channel.redrawn(card, app_picture([THREE[:2]], TODAY)))
    posted.edits_may_be_missed(SERVER)
    assert [waiting.message for waiting in await posted.due([SERVER])] == [card.id]
