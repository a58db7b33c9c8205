"""Games that are said to be old puzzles, and games that look like them."""

import pytest

from bot.core.errors import RequestError
from bot.core.puzzles import live_puzzles
from bot.features.coach.text.hints import hint_text
from bot.features.games.text import game_text
from bot.features.games.views import game_reply
from tests.features.coach.test_forecast import HOIST_DAY, feed, invented_past
from tests.features.group import ANN, SERVER
from tests.shares import TODAY, WORDS, share_of

OIST = "joist BGGGG"  # FOIST, HOIST and MOIST are left


async def test_an_old_puzzles_hints_go_by_the_answers_before_it_and_name_it(group):
    await feed(group, invented_past() | {50: "moist", 60: "foist"})
    today = (await group.games.start(ANN.id, hard=False, rows=OIST)).game
    assert (await group.hints.hint(ANN.id)).advice.word != "hoist"
    await group.games.name_puzzle(ANN.id, today.id, HOIST_DAY)
    advised = await group.hints.hint(ANN.id)
    assert advised.advice.word == (await group.hints.candidates(ANN.id)).words[0] == "hoist"
    assert "Wordle 1,906, of 7 Sep 2026" in hint_text(advised)


async def test_a_puzzle_is_old_only_once_it_has_ended_everywhere(group):
    live = live_puzzles(group.clock()).start
    assert (await group.games.start(ANN.id, hard=False, puzzle=live - 1)).game.puzzle == live - 1
    with pytest.raises(RequestError, match="has not ended everywhere"):
        await group.games.start(ANN.id, hard=False, puzzle=live)
    with pytest.raises(RequestError, match="has not ended everywhere"):
        await group.games.name_puzzle(ANN.id, 0, live)


async def test_an_old_puzzle_that_was_never_begun_does_not_catch_the_next_days_guess(group):
    await group.games.start(ANN.id, hard=False, puzzle=12)
    group.let_pass(hours=20)
    assert (await group.games.guess(ANN.id, "crane", "BBBBB")).game.puzzle is None


@pytest.mark.parametrize(("puzzle", "assisted"), [(HOIST_DAY, False), (5, True)])
async def test_help_with_an_old_puzzle_marks_today_only_if_the_rows_do_not_fit_it(
    group, puzzle, assisted
):
    await feed(group, invented_past())
    await group.games.start(ANN.id, hard=False, rows="crane BBBBB", puzzle=puzzle)
    assert (await group.hints.hint(ANN.id)).marks_assisted == assisted
    post = group.post(ANN, share_of(TODAY, "crane moist"))
    assert (await group.recorder.record(SERVER, post)).new[0].assisted == assisted


async def test_an_old_puzzle_cannot_be_posted_even_on_todays_word(group):
    await group.answers.set(SERVER, WORDS)
    state = await group.games.start(ANN.id, hard=False, rows="moist GGGGG", puzzle=12)
    assert "Post result" not in [each.label for each in game_reply(state, can_post=True).buttons]
    with pytest.raises(RequestError, match="Wordle 12, an old puzzle"):
        await group.posting.puzzle_of(SERVER, state.game)
    with pytest.raises(RequestError, match="Wordle 12, an old puzzle"):
        await group.posting.post(SERVER, group.post(ANN, ""), state.game, TODAY)


async def test_post_result_names_a_past_answer_and_still_takes_one_that_has_returned(group):
    await feed(group, {5: "crane", 50: "moist"})
    await group.answers.set(SERVER, WORDS)
    old = (await group.games.start(ANN.id, hard=False, rows="crane GGGGG")).game
    with pytest.raises(RequestError, match="CRANE was the answer to Wordle 5, on 24 Jun 2021"):
        await group.posting.puzzle_of(SERVER, old)
    returned = (await group.games.start(ANN.id, hard=False, rows="moist GGGGG")).game
    assert await group.posting.puzzle_of(SERVER, returned) == TODAY


async def test_a_finished_game_shows_forecast_once_the_past_answers_are_known(group):
    await feed(group, invented_past())
    state = await group.games.start(ANN.id, hard=False, rows="moist GGGGG")
    assert "`forecast`" in game_text(state)


async def test_a_game_that_was_called_old_by_mistake_can_be_todays_again(group):
    await feed(group, invented_past())
    game = (await group.games.start(ANN.id, hard=False, rows=OIST, puzzle=HOIST_DAY)).game
    assert (await group.games.name_puzzle(ANN.id, game.id, None)).puzzle is None
    await group.games.name_puzzle(ANN.id, game.id, HOIST_DAY)
    assert (await group.games.guess(ANN.id, "moist", "GGGGG")).game.puzzle is None
