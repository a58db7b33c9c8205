import pytest

from bot.core.errors import RequestError
from tests.features.group import ANN, BOB, SERVER, post_game
from tests.shares import TODAY, WORDS


async def test_post_result_finds_the_puzzle_by_its_word_or_says_that_none_matches(group):
    await group.answers.set(SERVER, WORDS)
    game = await post_game(group, ANN, "crane waste", TODAY - 1)
    assert await group.posting.puzzle_of(SERVER, game) == TODAY - 1
    with pytest.raises(RequestError, match="answer of Wordle 2,006"):
        await post_game(group, BOB, "crane")
    with pytest.raises(RequestError, match="any Wordle of the last few days"):
        await group.posting.puzzle_of(SERVER, await group.games.finished(BOB.id))
