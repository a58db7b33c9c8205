import asyncio

import pytest

from bot.core.errors import RequestError
from bot.features.games import store as games_store
from bot.features.games.drafts import RefusedRowsError
from bot.features.games.text import game_text
from solver import compare_strategies
from solver.strategies import ABOUTS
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
    with pytest.raises(RequestError, match="must contain an S"):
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


@pytest.mark.parametrize(
    ("word", "colors", "last_line"),
    [
        ("sloth", "GGGGG", "SLOTH GGGGG"),
        ("mosit", "BBBBB", "MOSIT BBBBB"),
        ("moist", "red", "MOIST red"),
        ("moist", None, "MOIST"),
    ],
)
async def test_a_refused_row_is_offered_back_under_the_rows_so_far(group, word, colors, last_line):
    before = (await group.games.guess(1, "crane", "BBBBY")).game
    with pytest.raises(RefusedRowsError) as refused:
        await group.games.guess(1, word, colors)
    assert await group.games.current(1) == before
    game, text = await group.games.to_correct(1, 0, refused.value.draft)
    assert (game, text) == (before, f"CRANE BBBBY\n{last_line}")
    mended = (await group.games.correct(game, "CRANE WWWWW\nmoistGGGGG")).game
    assert (mended.id, mended.grid) == (before.id, ("BBBBB", "GGGGG"))
    with pytest.raises(RequestError, match="no longer kept"):
        await group.games.to_correct(2, 0, refused.value.draft)


async def test_a_refused_new_game_keeps_its_rows_mode_and_puzzle_through_two_slips(group):
    under_way = (await group.games.guess(1, "audio", "BBBBB")).game
    with pytest.raises(RefusedRowsError) as refused:
        await group.games.start(1, hard=True, rows="crane BBBBB slope BBBBG", puzzle=12)
    game, text = await group.games.to_correct(1, 0, refused.value.draft)
    assert text == "crane BBBBB slope BBBBG"
    with pytest.raises(RefusedRowsError) as again:
        await group.games.correct(game, "crane BBBBG slope BBB")
    game, text = await group.games.to_correct(1, 0, again.value.draft)
    assert (text, await group.games.current(1)) == ("crane BBBBG slope BBB", under_way)
    mended = (await group.games.correct(game, "crane BBBBG slope BBBBG")).game
    assert (mended.hard, mended.puzzle, mended.words) == (True, 12, ("crane", "slope"))


async def test_a_finished_game_shows_each_strategy_once_on_the_line_of_its_games_score(group):
    state = await group.games.start(1, hard=False, rows="crane BBBBB moist GGGGG")
    runs = compare_strategies("moist").runs
    shown = game_text(state).splitlines()
    assert any(line.startswith("**2** **you**") for line in shown)
    for key in (key for key in runs if ABOUTS[key].on_boards):
        [line] = [line for line in shown if f"`{key}`" in line]
        assert line.startswith(f"**{len(runs[key].words)}** ")
