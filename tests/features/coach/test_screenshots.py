import pytest

from bot.core.errors import RequestError
from bot.features.coach.cog.hints import screenshot_reply
from bot.features.coach.screenshots import ScreenshotRequest
from bot.features.games.rules import Purpose
from bot.reading.pictures import Screenshot
from tests.features.group import ANN, SERVER
from tests.shares import TODAY, WORDS, played, share_of

LOST = "batch catch hatch latch match patch"


async def send(group, purpose, words, answer=None, *, whole=True, told=None):
    shot = Screenshot(tuple(played(words, answer)), whole)
    return await group.pictured.take(ScreenshotRequest(ANN.id, SERVER, purpose, answer=told), shot)


async def is_assisted(group, words):
    post = group.post(ANN, share_of(TODAY, words))
    return (await group.recorder.record(SERVER, post)).new[0].assisted


@pytest.mark.parametrize("purpose", [Purpose.HINT, Purpose.REVIEW, Purpose.EITHER])
async def test_an_unfinished_game_gets_a_hint_that_counts_and_never_a_review(group, purpose):
    response = await send(group, purpose, "crane sloth", "moist", told="moist")
    assert (response.advised.advice.hint.candidates, response.reviewed) == (5, None)
    assert await is_assisted(group, "crane sloth moist")


async def test_a_new_game_from_a_picture_is_no_help_and_can_be_played_on(group):
    response = await send(group, Purpose.GAME, "crane sloth", "moist")
    assert "MOIST" not in screenshot_reply(response).text
    assert (await group.games.guess(ANN.id, "moist", "GGGGG")).game.score == 3
    assert not await is_assisted(group, "crane sloth moist")


async def test_a_lost_game_is_never_told_the_live_word(group):
    await group.answers.set(SERVER, {TODAY: "watch"})
    reply = screenshot_reply(await send(group, Purpose.REVIEW, LOST, "watch"))
    assert "WATCH" not in reply.text
    assert [button.label for button in reply.buttons] == ["Review", "Undo", "Correct"]
    assert (
        await send(group, Purpose.REVIEW, LOST, "watch", told="watch")
    ).reviewed.review.score == 7


async def test_a_corrected_game_takes_the_misread_ones_place_in_the_chart(group):
    await group.answers.set(SERVER, WORDS)
    cropped = await send(group, Purpose.REVIEW, "sloth moist", whole=False)
    assert "out of view" in screenshot_reply(cropped).text
    request, number = ScreenshotRequest(ANN.id, SERVER, Purpose.REVIEW), cropped.state.game.id
    with pytest.raises(RequestError, match="Row 2"):
        await group.pictured.correct(request, number, "crane BBBBB slope BBBBG")
    whole = await group.pictured.correct(request, number, "CRANE BBBBB\nSLOTH YBYYB\nMOIST GGGGG")
    [point] = (await group.backlog.progress(ANN.id)).games
    assert point.game.cost == whole.reviewed.review.cost != cropped.reviewed.review.cost


async def test_a_review_of_another_game_leaves_the_one_under_way(group):
    await group.games.guess(ANN.id, "crane", "BBBBB")
    await send(group, Purpose.EITHER, "tarse cigar")
    assert (await group.games.current(ANN.id)).words == ("crane",)
    await send(group, Purpose.EITHER, "crane moist")
    assert (await group.games.current(ANN.id)).won


async def test_hard_mode_carries_over_only_to_rows_that_keep_it(group):
    await group.games.start(ANN.id, hard=True)
    assert (await send(group, Purpose.HINT, "sloth hoist", "moist")).state.game.hard
    assert not (await send(group, Purpose.HINT, "sloth crane", "moist")).state.game.hard


async def test_an_empty_board_gets_the_opening_hint(group):
    assert (await send(group, Purpose.REVIEW, "", "moist")).advised.advice.word == "trace"
