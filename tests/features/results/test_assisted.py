from datetime import timedelta

import pytest

from bot.features.results.assisted import is_replay
from tests.features.group import ANN, SERVER
from tests.shares import NOW, TODAY, played, share, share_of

HEADER = "Wordle 2,006 3/6"


async def hinted(group, words, answer=None):
    """Play here, and ask for help after the first row."""
    for turn, (word, colors) in enumerate(played(words, answer)):
        await group.games.guess(ANN.id, word, colors)
        if turn == 0:
            await group.hints.candidates(ANN.id)
    group.let_pass(minutes=1)


async def marked(group, puzzle=TODAY):
    query = "SELECT assisted FROM standing WHERE server = ? AND puzzle = ?"
    [(assisted,)] = await group.db.reader.run(query, (SERVER, puzzle))
    return bool(assisted)


@pytest.mark.parametrize("server", [SERVER, SERVER + 1])
async def test_replaying_a_posted_grid_marks_nothing(group, server):
    await group.recorder.record(server, group.post(ANN, share(TODAY, 3)))
    group.let_pass(hours=10)  # the next puzzle has begun, and this one is still live
    assert await is_replay(group.db.reader, ANN.id, ("BBBBB",), group.clock())
    await hinted(group, "crane", "moist")
    await group.say(ANN, share(TODAY + 1, 3))
    assert not await marked(group, TODAY + 1)


async def test_help_beyond_the_rows_that_were_posted_still_marks(group):
    await group.say(ANN, share(TODAY, 3))
    group.let_pass(hours=10)
    await hinted(group, "crane", "waste")
    await group.say(ANN, share_of(TODAY + 1, "crane waste"))
    assert await marked(group, TODAY + 1)


@pytest.mark.parametrize(
    ("zone", "hours", "assisted"),
    [("UTC", 12, False), ("Auckland", 12, True), ("off", 12, False), ("off", 1, True)],
)
async def test_help_marks_no_puzzle_that_had_not_begun_for_the_server(group, zone, hours, assisted):
    await group.settings_changes.change_settings(SERVER, timezone=zone)
    await hinted(group, "crane", "moist")
    group.let_pass(hours=hours)
    await group.say(ANN, share(TODAY + 1, 3))
    assert await marked(group, TODAY + 1) is assisted


@pytest.mark.parametrize(
    ("word", "header", "assisted"),
    [("moist", HEADER, True), ("waste", HEADER, False), ("moist", "Wordle 2,006 4/6", False)],
)
async def test_a_bare_header_is_marked_if_that_game_was_finished_here(
    group, word, header, assisted
):
    await group.answers.set(SERVER, {TODAY: word})
    await hinted(group, "crane pilot moist")
    await group.say(ANN, header)
    assert await marked(group) is assisted


@pytest.mark.parametrize("name", ["<@1>", "@ann"])
async def test_so_is_a_score_in_the_apps_recap(group, name):
    await group.say(ANN, "hello")
    await group.answers.set(SERVER, {TODAY: "moist"})
    await hinted(group, "crane pilot moist")
    await group.recap(f"3/6: {name}", at=NOW + timedelta(hours=16))
    assert await marked(group)


async def test_the_mark_comes_once_the_word_is_known(group):
    await hinted(group, "crane pilot moist")
    await group.say(ANN, HEADER)
    assert not await marked(group)
    await group.answers.set(SERVER, {TODAY: "moist"})
    await group.recorder.mark_overlooked()
    assert await marked(group)


async def test_a_game_replayed_after_its_header_is_not_marked(group):
    await group.answers.set(SERVER, {TODAY: "moist"})
    await group.say(ANN, HEADER)
    await hinted(group, "crane pilot moist")
    await group.recorder.mark_overlooked()
    assert not await marked(group)


async def test_help_marks_a_player_who_is_a_day_ahead_of_the_server(group):
    await group.settings_changes.change_settings(SERVER, timezone="America/New_York")
    group.let_pass(hours=7)  # the next morning in Sydney
    await hinted(group, "crane", "moist")
    await group.say(ANN, share_of(TODAY + 1, "crane sloth moist"))
    assert await marked(group, TODAY + 1)


@pytest.mark.parametrize("instead", [HEADER, share_of(TODAY, "audio sloth moist")])
async def test_posting_a_marked_result_in_another_form_keeps_the_mark(group, instead):
    await hinted(group, "crane", "moist")
    post = await group.say(ANN, share_of(TODAY, "crane sloth moist"))
    await group.recorder.delete(SERVER, [post.id])
    await group.say(ANN, instead)
    assert await marked(group)
