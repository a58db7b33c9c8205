"""What everyone can read shows no word while it is played, and afterwards only in spoiler bars."""

import re

import pytest

from bot.core.puzzles import ends_at
from bot.features.boards.text import board_text, detail_text
from bot.features.coach.text.reviews import shared_text
from tests.features.group import ANN, SERVER
from tests.shares import TODAY, WORDS, share

WORD = WORDS[TODAY].upper()


@pytest.fixture(autouse=True)
async def ann_has_played(group):
    await group.answers.set(SERVER, WORDS)
    await group.say(ANN, share(TODAY, 3))


async def board_and_details(group):
    board = await group.day()
    return board_text(board, 0, ANN.id).upper(), detail_text(board, 0, ANN.id, {}).upper()


async def test_with_no_time_zone_the_word_is_held_back_until_its_day_ends_everywhere(group):
    group.clock.now = ends_at(TODAY, None)
    group.let_pass(minutes=-1)
    assert [WORD in text for text in await board_and_details(group)] == [False, False]
    group.let_pass(minutes=1)
    assert [WORD in text for text in await board_and_details(group)] == [True, True]


async def test_the_word_and_the_strategies_guesses_are_in_spoiler_bars(group):
    group.let_pass(days=2)
    for text in await board_and_details(group):
        assert WORD in text
        assert WORD not in re.sub(r"\|\|.*?\|\|", "", text)


async def test_a_shared_review_has_none_of_the_games_words(group):
    reviewed = await group.reviews.of_words(ANN.id, SERVER, "crane hoist moist", None, False)
    text = shared_text(ANN.name, reviewed).upper()
    assert "WORDLE 2,006" in text
    assert [word for word in ("CRANE", "HOIST", "MOIST") if word in text] == []
