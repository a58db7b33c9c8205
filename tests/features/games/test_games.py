import asyncio

import pytest

from bot.core.errors import RequestError
from bot.features.games import store as games_store
from solver import SolverError
from tests.features.group import ANN, SERVER
from tests.shares import TODAY, played, share_of


async def test_guesses_sent_together_are_both_kept(group):
    await asyncio.gather(*(group.games.guess(1, *row) for row in played("crane sloth", "moist")))
    assert (await group.games.current(1)).words == ("crane", "sloth")


async def test_colors_typed_straight_after_the_word_are_its_colors(group):
    assert (await group.games.guess(1, "crane b y b b g", None)).game.rows == (("crane", "BYBBG"),)


async def test_colors_choose_the_game_and_other_commands_take_the_last_touched(group):
    await group.games.guess(1, "crane", "BBBBB")
    await group.games.practice(1, hard=False)
    assert (await group.games.guess(1, "xylyl", None)).game.words == ("xylyl",)
    assert (await group.games.guess(1, "sloth", "YBYYB")).game.words == ("crane", "sloth")
    assert (await group.games.undo(1)).game.words == ("crane",)
    assert (await group.games.guess(1, "qajaq", None)).game.words == ("xylyl", "qajaq")


async def test_hard_mode_gives_its_reason_and_carries_over_to_the_next_game(group):
    await group.games.start(1, hard=True, rows="sloth YBYYB")
    with pytest.raises(SolverError, match="must contain an S"):
        await group.games.guess(1, "crane", "BBBBB")
    await group.games.guess(1, "moist", "GGGGG")
    assert (await group.games.guess(1, "crane", "BBBBB")).game.hard


async def test_the_buttons_of_a_replaced_game_change_nothing(group):
    old = (await group.games.guess(1, "crane", "BBBBB")).game
    await group.games.start(1, hard=False, rows="sloth YBYYB")
    with pytest.raises(RequestError, match="another game"):
        await group.games.undo(1, old.id)
    with pytest.raises(RequestError, match="no longer kept"):
        await group.games.undo(2, old.id)
    assert (await group.games.current(1)).words == ("sloth",)


async def test_a_row_that_does_not_fit_the_idle_game_leaves_both_games(group):
    await group.games.guess(1, "crane", "BBBBB")
    group.let_pass(hours=7)
    state = await group.games.guess(1, "slope", "BBBBG")
    with pytest.raises(RequestError, match="CRANE showed no E"):
        await group.games.resume(1, state.game.id, state.earlier.id)
    assert await group.games.current(1) == state.game
    assert (await games_store.of_player(group.db.reader, 1))[1] == state.earlier


@pytest.mark.parametrize(
    ("typed", "hours", "later"),
    [
        ("crane moist", -1, True),  # the pasted game, with its words
        ("crane", -1, False),  # the pasted game, left half typed
        ("crane moist", -30, False),  # another day's, with the same colors
        ("sloth moist", -1, False),
        ("sloth moist", 1, True),
        ("sloth", 1, True),
    ],
)
async def test_the_latest_game_is_the_typed_or_the_pasted_one(group, typed, hours, later):
    post = group.post(ANN, share_of(TODAY, "crane moist"))
    [pasted] = (await group.recorder.record(SERVER, post)).new
    assert not await group.games.has_later_game(ANN.id, pasted)
    group.let_pass(hours=hours)
    for row in played(typed, "moist"):
        game = (await group.games.guess(ANN.id, *row)).game
    assert await group.games.has_later_game(ANN.id, pasted) == later
    group.let_pass(hours=7)
    assert await group.games.has_later_game(ANN.id, pasted) == (later and game.over)
