"""Whose words Games shows. The word of the puzzle is MOIST."""

from dataclasses import replace

import pytest

from bot.chat.reply import EMBED_LENGTH
from bot.core.errors import RequestError
from bot.core.models import Person, Source
from bot.features.replays.rules import Replays
from bot.features.replays.text import games_text
from tests.features.group import ANN, BOB, CY, SERVER, post_game
from tests.shares import TODAY, played

CHANNEL, CLOSED = 5, 6
ANNS, BOBS = "crane sloth moist", "crane foist hoist moist"


def share_of(words, *, with_words=True):
    rows = [
        colors.translate(str.maketrans("GYB", "🟩🟨⬛")) + f" ||{word}||" * with_words
        for word, colors in played(words, "moist")
    ]
    return "\n".join([f"Wordle {TODAY} {len(rows)}/6", *rows])


@pytest.fixture
async def replays(group):
    await group.answers.set(SERVER, {TODAY: "moist"})
    return group.app.service(Replays)


async def paste(group, player, words, channel=CHANNEL, **options):
    post = replace(group.post(player, share_of(words, **options)), channel=channel)
    await group.recorder.record(SERVER, post)
    return post


async def seen(replays, viewer=CY, typed="moist"):
    return await replays.side_by_side(SERVER, TODAY, viewer.id, {CHANNEL}.__contains__, typed)


async def whose(replays):
    return [game.name for game in (await seen(replays)).people]


async def test_words_in_a_readable_message_are_shown_with_where_they_parted(group, replays):
    await paste(group, ANN, ANNS)
    await paste(group, BOB, BOBS)
    text = games_text(await seen(replays))
    assert "**ann** 3/6: CRANE\u00a0(" in text
    assert "After CRANE, **ann** played SLOTH; **bob** played FOIST." in text
    assert "🤖 `optimal`" in text


async def test_people_with_openers_of_their_own_parted_at_the_first_word(group, replays):
    await paste(group, ANN, ANNS)
    await paste(group, BOB, "audio joist moist")
    assert "from the very first word" in games_text(await seen(replays))
    await paste(group, CY, ANNS)
    assert "from the very first word" not in games_text(await seen(replays))


async def test_words_from_a_channel_that_the_viewer_cannot_read_are_not(group, replays):
    await paste(group, ANN, ANNS, CLOSED)
    view = await seen(replays)
    assert (view.people, view.others) == ([], ["ann"])


@pytest.mark.parametrize("way", ["post result", "submit", "review", "stored before"])
async def test_other_words_are_shown_only_by_choice_which_can_be_taken_back(group, replays, way):
    if way == "post result":
        await post_game(group, ANN, ANNS)
    elif way == "submit":
        post = replace(group.post(ANN, share_of(ANNS)), channel=CHANNEL)
        await group.recorder.submit(SERVER, post, Source.SUBMIT)
    else:
        await paste(group, ANN, ANNS, with_words=way == "stored before")
        async with group.db.write() as sql:
            await sql.run("UPDATE results SET words_posted = 0")
    review = await group.reviews.of_words(ANN.id, SERVER, ANNS, None, False)
    assert await whose(replays) == []
    assert await replays.show_words(SERVER, ANN.id, review.number) == TODAY
    assert (await seen(replays)).people[0].words == tuple(ANNS.split())
    await replays.hide_words(ANN.id, TODAY)
    assert await whose(replays) == []


async def test_only_the_game_that_counts_can_be_shown(group, replays):
    await paste(group, ANN, BOBS, with_words=False)
    review = await group.reviews.of_words(ANN.id, SERVER, ANNS, None, False)
    with pytest.raises(RequestError, match="not your result"):
        await replays.show_words(SERVER, ANN.id, review.number)


@pytest.mark.parametrize("change", ["delete", "edit"])
async def test_words_that_leave_a_settled_message_are_private_again(group, replays, change):
    post = await paste(group, ANN, ANNS)
    group.let_pass(days=3)
    assert await whose(replays) == ["ann"]
    if change == "delete":
        await group.recorder.delete(SERVER, [post.id])
    else:
        edited = replace(post, text=share_of(ANNS, with_words=False), edited_at=group.clock.now)
        await group.recorder.record(SERVER, edited, edit=True)
    assert (await whose(replays), await group.scores()) == ([], {"ann": 3})


async def test_a_live_puzzle_takes_its_word_within_three_tries(group, replays):
    for word in ("hoist", "foist", "joist"):
        with pytest.raises(RequestError, match="is not the word"):
            await seen(replays, typed=word)
    with pytest.raises(RequestError, match="only 3 words"):
        await seen(replays)
    assert (await seen(replays, BOB)).strategies


async def test_a_live_puzzle_stays_shut_if_its_word_is_only_from_a_members_game(group):
    await post_game(group, ANN, ANNS)
    with pytest.raises(RequestError, match="cannot check its word"):
        await seen(group.app.service(Replays))


async def test_someone_who_has_not_played_gets_spoiler_bars_and_is_then_late(group, replays):
    await paste(group, ANN, ANNS)
    group.let_pass(days=1)
    assert "||" not in games_text(await seen(replays, ANN, ""))
    before, _, after = games_text(await seen(replays, BOB, "")).split("||")
    assert "MOIST" not in before + after
    group.let_pass(minutes=1)
    await paste(group, BOB, BOBS)
    assert [line.late for line in (await group.day()).players] == [False, True]


async def test_a_crowd_fits_one_message(group, replays):
    for number in range(40):
        player = Person(100 + number, "*_" * 16)
        await paste(group, player, "fuzzy vivid mummy foist hoist moist")
    assert len(games_text(await seen(replays))) <= EMBED_LENGTH


async def test_only_a_player_whose_words_are_missing_is_told_how_to_add_them(group, replays):
    await paste(group, ANN, ANNS)
    await paste(group, BOB, BOBS, with_words=False)
    told = [who for who in (ANN, BOB, CY) if "To add yours" in games_text(await seen(replays, who))]
    assert told == [BOB]
