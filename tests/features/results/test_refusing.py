import json

import pytest

from bot.features.results.intake import EXPLANATIONS, Reason, parse_post
from bot.features.results.refusing import Refusals
from tests.features.group import ANN, BOB, SERVER
from tests.shares import TODAY, share

WRONG = share(TODAY, 4).replace("4/6", "3/6")
EARLY = share(TODAY + 500, 3)


@pytest.fixture
def refusals(group):
    return group.app.service(Refusals)


@pytest.fixture
def gets_reply(group, refusals):
    """Posts something that is refused, and says whether that was answered with a reply."""

    async def post(player, text, server=SERVER):
        group.let_pass(seconds=1)
        await refusals.note(server, parse_post(group.post(player, text)))
        refused, *_ = await refusals.latest(server, player.id)
        if replied := await refusals.gets_reply(refused):
            await refusals.note_told(refused)
        return replied

    return post


async def test_each_person_is_told_each_reason_once_in_each_server(gets_reply):
    assert [await gets_reply(ANN, text) for text in (WRONG, WRONG, EARLY)] == [True, False, True]
    assert await gets_reply(BOB, WRONG)
    assert await gets_reply(ANN, WRONG, SERVER + 1)


async def test_the_month_runs_from_the_reply_and_not_from_the_latest_slip(group, gets_reply):
    await gets_reply(ANN, WRONG)
    group.let_pass(days=29)
    assert not await gets_reply(ANN, WRONG)
    group.let_pass(days=2)
    assert await gets_reply(ANN, WRONG)


async def test_a_mended_message_is_not_the_latest_but_its_reply_still_counts(refusals, gets_reply):
    await gets_reply(ANN, EARLY)
    await gets_reply(ANN, WRONG)
    [newest] = await refusals.latest(None, ANN.id)
    await refusals.note_mended(SERVER, newest.message)
    assert [refused.reason for refused in await refusals.latest(None, ANN.id)] == ["FUTURE"]
    assert not await gets_reply(ANN, WRONG)


async def test_a_reply_that_never_went_out_does_not_use_up_the_month(group, refusals, gets_reply):
    await refusals.note(SERVER, parse_post(group.post(ANN, WRONG)))
    assert await gets_reply(ANN, WRONG)


async def test_the_record_is_the_persons_own_and_has_none_of_their_text(
    group, refusals, gets_reply
):
    await gets_reply(ANN, f"{WRONG}\nwhat a morning")
    [row] = json.loads(await group.privacy.export(ANN.id))["refused_messages"]
    assert "morning" not in str(row) and "3/6" not in str(row)
    await group.privacy.forget(ANN.id)
    assert not await refusals.note(SERVER, parse_post(group.post(ANN, WRONG)))
    assert await refusals.latest(None, ANN.id) == []


def test_help_can_explain_every_reason_that_a_person_is_there_to_be_given():
    assert set(Reason) - EXPLANATIONS.keys() == {Reason.DELETED, Reason.BLANK}
