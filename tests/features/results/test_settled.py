"""A day after its message was posted, a result no longer follows that message."""

from dataclasses import replace

import pytest

from bot.features.results.intake import parse_post
from bot.features.results.refusing import Refusals
from tests.features.group import ANN, SERVER
from tests.shares import TODAY, share

WRONG = "Wordle 2,006 2/6\n⬛⬛⬛⬛⬛"


async def edit(group, post, text):
    edited = replace(post, text=text, edited_at=group.clock.now)
    return await group.recorder.record(SERVER, edited, edit=True)


@pytest.mark.parametrize(("minutes", "left"), [(1439, {}), (1441, {"ann": 4})])
async def test_a_delete_takes_a_result_off_for_a_day(group, minutes, left):
    post = await group.say(ANN, share(TODAY, 4))
    group.let_pass(minutes=minutes)
    await group.recorder.delete(SERVER, [post.id])
    assert await group.scores() == left


@pytest.mark.parametrize("text", [share(TODAY, 2), share(TODAY - 1, 2), "never mind", WRONG])
async def test_an_edit_after_a_day_changes_nothing_and_gets_no_answer(group, text):
    post = await group.say(ANN, share(TODAY, 4))
    group.let_pass(days=1)
    outcome = await edit(group, post, text)
    assert (outcome.new, outcome.dropped, outcome.parsed.deserves_reply) == ((), 0, False)
    assert (await group.scores(), await group.scores(TODAY - 1)) == ({"ann": 4}, {})


async def test_editing_does_not_put_off_the_settling(group):
    post = await group.say(ANN, share(TODAY, 4))
    group.let_pass(hours=20)
    await edit(group, post, share(TODAY, 5))
    group.let_pass(hours=5)
    await edit(group, post, share(TODAY, 2))
    await group.recorder.delete(SERVER, [post.id])
    assert await group.scores() == {"ann": 5}


async def test_a_refused_paste_can_be_mended_after_a_day(group):
    post = await group.say(ANN, WRONG)
    group.let_pass(days=2)
    await edit(group, post, share(TODAY, 3))
    assert await group.scores() == {"ann": 3}


async def test_of_a_partly_refused_paste_only_that_part_can_be_mended(group):
    post = await group.say(ANN, f"{share(TODAY, 4)}\n{share(TODAY + 50, 3)}")
    await group.app.service(Refusals).note(SERVER, parse_post(post))
    group.let_pass(days=2)
    await edit(group, post, f"{share(TODAY, 2)}\n{share(TODAY - 1, 3)}")
    assert (await group.scores(), await group.scores(TODAY - 1)) == ({"ann": 4}, {"ann": 3})


async def test_taking_back_and_an_admins_removal_still_work(group):
    post = await group.say(ANN, share(TODAY, 4))
    await group.say(ANN, share(TODAY - 1, 4))
    group.let_pass(days=9)
    await group.recorder.take_back(SERVER, ANN.id, post.id)
    await group.admin.remove(SERVER, ANN.id, TODAY - 1)
    assert (await group.scores(), await group.scores(TODAY - 1)) == ({}, {})


@pytest.mark.parametrize("earlier", ["morning", WRONG])
async def test_editing_an_earlier_message_replaces_no_settled_result(group, earlier):
    post = await group.say(ANN, earlier)
    if earlier == WRONG:
        await group.app.service(Refusals).note(SERVER, parse_post(post))
    await group.say(ANN, share(TODAY, 6))
    group.let_pass(days=2)
    await edit(group, post, share(TODAY, 2))
    assert await group.scores() == {"ann": 6}


@pytest.mark.parametrize(("days", "scores"), [(2, {"ann": 2}), (10, {})])
async def test_old_chat_becomes_a_result_only_while_a_paste_would_count(group, days, scores):
    post = await group.say(ANN, "morning")
    group.let_pass(days=days)
    await edit(group, post, share(TODAY, 2))
    assert await group.scores() == scores
