import pytest

from bot.core.errors import RequestError
from bot.core.puzzles import day_of
from bot.features.coach.reviews import own_grid
from bot.features.coach.text.reviews import review_text
from tests.features.group import ANN, SERVER
from tests.shares import TODAY, WORDS, share_of


async def test_a_played_game_outranks_words_typed_before_it_in_stats(group):
    await group.answers.set(SERVER, WORDS)
    await group.reviews.of_words(ANN.id, SERVER, "moist", None, False)
    game = (await group.games.start(ANN.id, hard=False, rows="crane BBBBB moist GGGGG")).game
    assert (await group.reviews.of_game(SERVER, game, None)).game.puzzle == 2006
    old = own_grid(ANN.id, group.post(ANN, share_of(100, "tarse cigar")))
    await group.reviews.of_grid(ANN.id, old, "tarse cigar", None)
    coaching = (await group.stats.of(SERVER, ANN, own=True)).coaching
    assert [opener.word for opener in coaching.openers] == ["crane"]


async def test_a_review_blames_nobody_for_a_sound_probe_or_for_avoiding_a_slur(group):
    for words in ("tarse colin amuck aback", "tarse point hotly"):
        text = review_text(await group.reviews.of_words(1, None, words, None, False))
        assert "your choices cost 0.00" in text
        assert "could not be" not in text
    unlisted = await group.reviews.of_words(1, None, "crane sport loris", None, False)
    assert "a rare word" in review_text(unlisted)


async def test_only_the_first_review_of_a_daily_word_feeds_stats(group):
    await group.answers.set(SERVER, WORDS)
    first = await group.reviews.of_words(ANN.id, SERVER, "crane moist", None, False)
    for words in ("crane moist", "tarse moist", "tarse crane"):
        await group.reviews.of_words(ANN.id, SERVER, words, None, False)
    coaching = (await group.stats.of(SERVER, ANN, own=True)).coaching
    assert (coaching.games, coaching.cost) == (1, first.review.cost)
    assert [(o.word, o.cost) for o in coaching.openers] == [("crane", first.review.turns[0].cost)]


async def test_the_chart_has_one_point_a_daily_game_on_its_puzzles_day(group):
    await group.answers.set(SERVER, WORDS)
    with pytest.raises(RequestError, match="nothing to chart"):
        await group.backlog.progress(ANN.id)
    today, yesterday, *_ = [
        (await group.reviews.of_words(ANN.id, SERVER, words, None, False)).review
        for words in ("crane moist", "crane waste", "tarse moist", "crane cigar")
    ]
    games = (await group.backlog.progress(ANN.id)).games
    assert [(daily.day, daily.game.cost, daily.game.luck) for daily in games] == [
        (day_of(TODAY - 1), yesterday.cost, yesterday.luck),
        (day_of(TODAY), today.cost, today.luck),
    ]
