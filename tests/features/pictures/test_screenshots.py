from dataclasses import replace

import pytest

from bot.core.errors import RequestError
from bot.core.models import Server
from bot.features.servers import store as servers_store
from bot.reading import PictureError
from tests.features.group import ANN, BOB, SERVER
from tests.features.pictures.conftest import CHANNEL
from tests.pictures import app_picture, board, encoded, screenshot
from tests.shares import NOW, TODAY, WORDS, share, share_of

GAME = ["crane", "moist"]
GRID = ("BBBBB", "GGGGG")
WON = screenshot(GAME, "moist")
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"


@pytest.fixture(autouse=True)
async def wordle_channel(group):
    await group.answers.set(SERVER, WORDS)
    async with group.db.write() as sql:
        await servers_store.save(sql, Server(SERVER, channel=CHANNEL), NOW)


async def submit(channel, player, data):
    post = channel.group.post(player, "")
    return await channel.group.screenshots.submit(SERVER, post, channel.file(data))


async def test_a_spoiler_counts_for_the_puzzle_whose_word_it_shows(channel):
    await channel.arrives(channel.post(ANN, WON, spoiler=True))
    await channel.arrives(channel.post(ANN, screenshot(["fjord"], "fjord"), spoiler=True))
    assert await channel.grids(2006) == {ANN.id: GRID}
    assert await channel.grids(2007) == {ANN.id: ("GGGGG",)}


async def test_a_screenshot_gives_its_words_to_the_review_of_a_paste(channel):
    group = channel.group
    paste = await group.say(ANN, share_of(TODAY, "crane moist"))
    await channel.arrives(channel.post(ANN, WON, spoiler=True))
    await group.recorder.record(SERVER, paste)  # as when the history is read again
    assert (await group.grids.open(SERVER, ANN.id, TODAY)).game.words == tuple(GAME)


def spoilers(channel, *files):
    """Ann's message with these files, each given as its bytes, name and content type."""
    hidden = [
        replace(channel.file(data, spoiler=True, filename=name), content_type=content_type)
        for data, name, content_type in files
    ]
    return channel.post(ANN, b"", attachments=tuple(hidden))


async def test_an_avif_counts_even_beside_a_file_that_cannot_be_opened(channel):
    avif = encoded(board(GAME, "moist"), "AVIF", speed=10)
    await channel.arrives(spoilers(channel, (HEIC, "a.heic", None), (avif, "b.avif", None)))
    assert await channel.grids(2006) == {ANN.id: GRID}
    assert channel.user_agent.startswith("Wordpar/")


@pytest.mark.parametrize(
    "file",
    [(HEIC, "IMG_1.HEIC", None), (HEIC, "game", "image/heif"), (WON[:99], "a.png", None)],
    ids=["by name", "by type", "damaged"],
)
async def test_a_spoiler_that_cannot_be_opened_is_told_what_to_send(channel, file):
    assert "PNG, JPEG, WebP, GIF or AVIF" in await channel.refusal(spoilers(channel, file))


@pytest.mark.parametrize(
    ("name", "content_type"),
    [("a.mov", "video/quicktime"), ("a.pdf", "application/pdf"), ("a.svg", "image/svg+xml")],
)
async def test_a_spoiler_that_is_plainly_no_screenshot_is_not_refused(channel, name, content_type):
    await channel.arrives(spoilers(channel, (b"anything", name, content_type)))
    assert not (channel.reading and channel.reading.outcome.parsed.refusals)
    assert await channel.grids() == {}


@pytest.mark.parametrize("traits", [{"channel": 51}, {"from_bot": True}, {"forwarded": True}])
@pytest.mark.parametrize("spoiler", [True, False])
async def test_no_other_picture_is_downloaded(channel, spoiler, traits):
    await channel.arrives(channel.post(ANN, WON, spoiler=spoiler, **traits))
    assert channel.downloads == []


async def test_nothing_is_downloaded_where_no_wordle_channel_is_named(group, channel):
    post = channel.post(ANN, WON, spoiler=True)
    async with group.posted_pictures.queued(SERVER + 1, [post]) as posts:
        assert posts == []


@pytest.mark.parametrize("spoiler", [True, False])
async def test_a_screenshot_counts_whether_or_not_it_is_in_the_open(channel, spoiler):
    await channel.arrives(channel.post(ANN, WON, spoiler=spoiler))
    assert (await channel.grids(), channel.reading.in_the_open) == ({ANN.id: GRID}, not spoiler)
    assert len(channel.downloads) == 1


@pytest.mark.parametrize("data", [HEIC, app_picture([GRID], 2006)], ids=["photo", "no board"])
async def test_any_other_picture_in_the_open_gets_silence(channel, data):
    assert await channel.refusal(channel.post(ANN, data)) == ""
    assert not channel.reading.in_the_open


async def test_an_open_screenshot_beside_a_paste_gives_the_word_away_too(group, channel):
    await channel.arrives(channel.post(ANN, WON, share(TODAY, 4)))
    assert (await group.scores(), channel.reading.in_the_open) == ({"ann": 4}, True)


@pytest.mark.parametrize("paste_first", [True, False])
@pytest.mark.parametrize("text", [share(TODAY, 4), "Wordle 2,006 4/6"], ids=["grid", "header"])
async def test_a_paste_outranks_a_screenshot(group, channel, text, paste_first):
    steps = [{"text": text, "attachments": ()}, {}]
    for traits in steps if paste_first else reversed(steps):
        await channel.arrives(channel.post(ANN, WON, **traits))
    assert await group.scores() == {"ann": 4}


async def test_a_screenshot_gives_its_grid_to_a_header_that_agrees(channel):
    await channel.arrives(channel.post(ANN, WON, "Wordle 2,006 2/6", attachments=()))
    await channel.arrives(channel.post(ANN, WON))
    assert await channel.grids() == {ANN.id: GRID}


async def test_a_lost_game_counts_if_it_fits_one_live_puzzle(group, channel):
    await channel.arrives(channel.post(ANN, screenshot(["hoist"] * 6, "moist")))
    assert await group.scores() == {"ann": 7}


async def test_a_refusal_in_public_does_not_say_how_a_game_compares_with_live_words(group, channel):
    fits_two = screenshot(["queue"] * 6, "moist")  # and FJORD
    fits_none, other_word = screenshot(["hoist"] * 6, "shout"), screenshot(["cigar"], "cigar")
    games = (fits_two, fits_none, other_word, WON)  # the last is past the three tries
    [said] = {await channel.refusal(channel.post(ANN, game)) for game in games}
    assert "cannot tell which daily puzzle" in said
    assert await group.scores() == {}


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (screenshot(GAME, "moist", rows_in_view=5), "cropped"),
        (screenshot(GAME[:1], "moist"), "not finished"),
        (screenshot(["crane"] * 6, "crank"), "cannot tell which"),
        (screenshot(["rupee"], "rupee"), "not today's"),
    ],
    ids=["cropped", "unfinished", "lost", "old"],
)
async def test_a_game_that_cannot_count_is_told_why_without_its_letters(channel, data, why):
    with pytest.raises(RequestError, match=why) as refusal:
        await submit(channel, ANN, data)
    assert not any(word in str(refusal.value).lower() for word in ("crane", "moist", "rupee"))


async def test_a_copy_of_someone_elses_screenshot_does_not_count(channel):
    await submit(channel, ANN, WON)
    with pytest.raises(RequestError, match="Another member"):
        await submit(channel, BOB, encoded(board(GAME, "moist").reduce(2), "JPEG"))
    assert "Another member" in await channel.refusal(channel.post(BOB, WON, spoiler=True))
    assert await channel.grids() == {ANN.id: GRID}


async def test_the_same_game_on_another_screen_counts(channel):
    await submit(channel, ANN, WON)
    await submit(channel, BOB, encoded(board(GAME, "moist").crop((0, 100, 780, 1400))))
    assert await channel.grids() == {ANN.id: GRID, BOB.id: GRID}


async def test_a_screenshot_beside_a_paste_is_not_downloaded(channel):
    await channel.arrives(channel.post(ANN, WON, share_of(2006, "crane moist"), spoiler=True))
    assert (await channel.grids(), channel.downloads) == ({ANN.id: GRID}, [])


async def test_a_picture_past_the_limits_is_not_downloaded(group, channel):
    with pytest.raises(PictureError, match="25 million"):
        await group.pictures.screenshot(channel.file(WON, width=9000, height=9000))
    assert channel.downloads == []


async def test_a_download_stops_at_the_limit_whatever_was_announced(group, channel):
    file = replace(channel.file(bytes(21 * 2**20)), size=10)
    channel.endless.add(file.id)  # or the decoder would refuse it too, once all of it had come
    with pytest.raises(PictureError, match="over 20 MB"):
        await group.pictures.screenshot(file)
