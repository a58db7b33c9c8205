"""No picture of someone who asked to be forgotten is fetched, and none under way is stored."""

import asyncio
import json
from dataclasses import replace

import pytest

from bot.core.errors import OptedOutError
from bot.core.opt_outs import begin_work
from bot.features.pictures.reader import DownloadError
from tests.features.group import ANN, APP, BOB, SERVER
from tests.features.pictures.conftest import CHANNEL
from tests.pictures import app_picture, avatar, screenshot
from tests.shares import TODAY, WORDS

WON = screenshot(["crane", "moist"], "moist")
TWO, THREE = ("BYBBB", "GGGGG"), ("BBBBB", "YBGBB", "GGGGG")


@pytest.fixture(autouse=True)
async def wordle_channel(group):
    await group.answers.set(SERVER, WORDS)
    await group.settings_changes.change_settings(SERVER, channel=CHANNEL, timezone="UTC")


@pytest.fixture(params=["downloading", "decoding"])
def stage(request):
    return request.param


@pytest.fixture(params=[False, True], ids=["stays away", "rejoins"])
def ann_leaves_midway(request, stage, group, channel, monkeypatch):
    """Ann is forgotten while the next picture is at that stage, and may rejoin at once."""

    async def leave():
        await group.privacy.forget(ANN.id)
        if request.param:
            await group.privacy.rejoin(ANN.id)

    async def decode_and_leave(*arguments):
        monkeypatch.setattr(group.workers.pictures, "run", decode)
        try:
            return await decode(*arguments)
        finally:
            await leave()

    decode = group.workers.pictures.run
    if stage == "downloading":
        channel.during_download = leave
    else:
        monkeypatch.setattr(group.workers.pictures, "run", decode_and_leave)


async def as_an_event(work):
    async def run():
        begin_work()
        return await work

    return await asyncio.create_task(run())


async def stored_about_ann(group):
    exported = json.loads(await group.privacy.export(ANN.id))
    return [table for table, rows in exported.items() if rows and table != "user_id"]


@pytest.mark.parametrize("spoiler", [True, False])
async def test_their_pictures_are_not_downloaded(group, channel, spoiler):
    await group.privacy.forget(ANN.id)
    await channel.arrives(channel.post(ANN, WON, spoiler=spoiler))
    assert channel.downloads == []


async def test_a_download_that_had_failed_is_not_tried_again(group, channel):
    post, posted = channel.post(ANN, WON, spoiler=True), group.posted_pictures
    channel.files.clear()
    with pytest.raises(DownloadError):
        await channel.arrives(post)
    await group.privacy.forget(ANN.id)
    await posted.read_again(SERVER, post, channel.avatar_urls, group.sync.ticket())
    assert (len(channel.downloads), await posted.due([SERVER])) == (1, [])


async def test_their_avatar_is_not_downloaded_for_a_shared_card(group, channel):
    await group.privacy.forget(ANN.id)
    card = channel.card(ANN, app_picture([TWO, THREE], TODAY, [avatar(ANN.id), avatar(BOB.id)]))
    await channel.arrives(replace(card, text="ann and bob were playing", mentions=(BOB,)))
    downloaded = [channel.files[key] for key in channel.downloads]
    assert avatar(BOB.id) in downloaded
    assert avatar(ANN.id) not in downloaded


@pytest.mark.usefixtures("ann_leaves_midway")
class TestAPictureThatWasUnderWay:
    """Each test begins to read a picture of Ann's, and she is forgotten before that is done."""

    async def test_a_spoiler_is_not_stored_or_retried(self, group, channel):
        await as_an_event(channel.arrives(channel.post(ANN, WON, spoiler=True)))
        assert await stored_about_ann(group) == []
        assert await group.posted_pictures.due([SERVER]) == []

    async def test_the_rest_of_its_message_is_not_downloaded(self, channel):
        post = channel.post(ANN, b"no board", spoiler=True)
        files = (*post.attachments, channel.file(WON, spoiler=True))
        await as_an_event(channel.arrives(replace(post, attachments=files)))
        assert channel.downloads == [files[0].id]

    async def test_a_submitted_screenshot_is_refused(self, group, channel):
        submitting = group.screenshots.submit(SERVER, group.post(ANN, ""), channel.file(WON))
        with pytest.raises(OptedOutError):
            await as_an_event(submitting)
        assert await stored_about_ann(group) == []

    async def test_a_screenshot_in_the_open_gets_no_reply(self, group, channel):
        async def is_told():
            await channel.arrives(channel.post(ANN, WON))
            return await group.screenshots.needs_telling(SERVER, ANN.id)

        assert not await as_an_event(is_told())
        assert await stored_about_ann(group) == []

    async def test_their_own_card_is_not_stored(self, group, channel):
        await as_an_event(channel.arrives(channel.card(ANN, app_picture([TWO], TODAY))))
        assert await stored_about_ann(group) == []
        assert await group.posted_pictures.due([SERVER]) == []

    async def test_a_shared_card_keeps_only_the_other_game(self, group, channel):
        card = channel.card(BOB, app_picture([TWO, THREE], TODAY, [avatar(ANN.id), avatar(BOB.id)]))
        card = replace(card, text="ann and bob were playing", mentions=(ANN,))
        await as_an_event(channel.arrives(card))
        assert (await stored_about_ann(group), await channel.grids()) == ([], {BOB.id: THREE})

    async def test_a_recap_keeps_only_the_other_game(self, group, channel):
        heading = "**Your group is on a 9 day streak!** Here are yesterday's results:"
        text, picture = f"{heading}\n2/6: <@1>\n3/6: <@2>", app_picture([TWO, THREE], TODAY - 1)
        await as_an_event(channel.arrives(channel.post(APP, picture, text, mentions=(ANN, BOB))))
        assert await stored_about_ann(group) == []
        assert await channel.grids(TODAY - 1) == {BOB.id: THREE}


async def test_a_card_under_way_leaves_no_opt_out_for_someone_who_has_rejoined(group, channel):
    async def leave_and_rejoin():
        await group.privacy.forget(ANN.id)
        await group.privacy.rejoin(ANN.id)

    channel.during_download = leave_and_rejoin
    await as_an_event(channel.arrives(channel.card(ANN, app_picture([TWO], TODAY))))
    recap = "**Your group is on a 9 day streak!** Here are yesterday's results:\n3/6: @ann @bob"
    await group.recorder.record(SERVER, replace(group.post(APP, recap), channel=CHANNEL))
    assert await group.scores(TODAY - 1) == {"ann": 3, "bob": 3}
