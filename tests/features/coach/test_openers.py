import pytest

from bot.features.coach.text.hints import opener_text
from solver import SolverError, review_game
from tests.features.group import ANN, BOB, SERVER


async def told(group, word="", player=ANN, *, hard=False):
    return opener_text(await group.openers.worth(SERVER, player.id, word, hard=hard))


async def test_an_opener_is_as_far_behind_the_best_as_a_review_says(group):
    worth = await group.openers.worth(SERVER, ANN.id, " Crane", hard=False)
    first = review_game(["crane", "moist"]).turns[0]
    assert worth.opener.mean - worth.best.mean == pytest.approx(first.cost)
    assert worth.everyday[0].word == first.everyday
    assert f"one guess more every {1 / first.cost:.0f} games" in opener_text(worth)
    assert "No opener is better" in await told(group, "tarse")


async def test_with_no_word_it_is_the_callers_own_and_nobody_elses(group):
    await group.games.start(ANN.id, hard=False, rows="crane BBBBB moist GGGGG")
    assert "does not know your usual opener" in await told(group)
    await group.games.start(ANN.id, hard=False, rows="crane BYBBG")
    assert "Your usual opener, **CRANE**" in await told(group)
    assert "CRANE" not in await told(group, player=BOB)


async def test_a_word_that_is_not_one_gets_a_suggestion(group):
    with pytest.raises(SolverError, match="Did you mean CRANE"):
        await told(group, "crnae")


async def test_the_rank_follows_the_guesses_and_not_what_the_colors_tell(group):
    assert "roughly 300th of 14,855" in await told(group, "soare")  # 337th, by Selby's results
    assert "top 20" in await told(group, "slate")


async def test_in_hard_mode_the_openers_that_are_recommended_cannot_lose(group):
    worth = await group.openers.worth(SERVER, ANN.id, "", hard=True)
    assert [opener.win_chance for opener in worth.everyday] == [1, 1, 1]
