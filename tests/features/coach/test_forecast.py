"""Hints, chances and reviews that go by past answers."""

import random

import pytest

from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.models import Game
from bot.features.answers import store as answers_store
from bot.features.coach import store as coach_store
from bot.features.coach.text.hints import candidates_text, hint_text
from bot.features.coach.text.reviews import review_text, shared_text
from bot.features.strategies.text import comparison_text
from solver.pool import load_pool
from tests.features.group import ANN, SERVER, FakeClock, Group
from tests.shares import TODAY, played

HOIST_DAY = TODAY - 100  # 7 Sep 2026


def invented_past():
    """Every ended puzzle's word. Of the words that end in OIST, only HOIST has been one."""
    pool = load_pool("classic")
    words = [pool.words[w] for w in pool.answers if not pool.words[w].endswith("oist")]
    words.remove("crane")
    return dict(enumerate(random.Random(1).sample(words, TODAY))) | {HOIST_DAY: "hoist", 5: "crane"}


async def feed(group, words):
    async with group.db.write() as sql:
        await answers_store.put(sql, answers_store.FEED, words)


@pytest.mark.parametrize(("missing", "strategy"), [(100, "forecast"), (101, "optimal")])
async def test_forecast_is_the_default_with_95_percent_of_the_answers(group, missing, strategy):
    await feed(group, {p: word for p, word in invented_past().items() if p >= missing})
    await group.games.guess(1, "crane", "BBBBB")
    assert (await group.hints.hint(1)).advice.hint.strategy == strategy
    rough = "lacks 101 past answers" in candidates_text(await group.hints.candidates(1))
    assert rough == (strategy == "optimal")


async def test_a_practice_game_owes_nothing_to_past_answers(group):
    await feed(group, invented_past())
    await group.games.practice(1, hard=False)
    assert (await group.hints.hint(1)).advice.hint.strategy == "optimal"
    assert not (await group.hints.candidates(1)).chances


async def test_a_past_answer_comes_last_of_the_candidates_with_its_date(group):
    await feed(group, invented_past())
    await group.games.start(1, hard=False, rows="joist BGGGG")
    found = await group.hints.candidates(1)
    assert found.words[-1] == "hoist"
    table = candidates_text(found).split("```")[1].strip().splitlines()
    assert [line.endswith("used 7 Sep 2026") for line in table] == [False, False, True]


async def test_a_review_mentions_one_past_answer_and_does_not_charge_for_it(group):
    await feed(group, invented_past())
    reviewed = await group.reviews.of_words(1, None, "crane joist hoist moist", None, False)
    assert [repeat.word for repeat in reviewed.review.repeats] == ["crane", "hoist"]
    assert reviewed.review.turns[2].cost == 0
    assert review_text(reviewed).count("had been the answer") == 1
    assert "HOIST had been the answer on 7 Sep 2026" in review_text(reviewed)


async def test_a_review_does_not_blame_a_player_for_following_the_hints(group):
    await feed(group, invented_past())
    game = (await group.games.start(1, hard=False, rows="crane BBBBB")).game
    while not game.over:
        word = (await group.hints.hint(1)).advice.word
        game = (await group.games.guess(1, *played(word, "moist")[0])).game
    reviewed = await group.reviews.of_game(None, game, None)
    assert reviewed.review.foreseen
    assert not any(turn.better for turn in reviewed.review.turns)
    again = await group.reviews.again(1, reviewed.number)
    assert review_text(again) == review_text(reviewed)
    assert shared_text("Ann", again).count("Good") == len(game.rows)


async def test_words_typed_for_an_old_puzzle_are_not_blamed_for_later_answers(group):
    await feed(group, invented_past() | {50: "moist"})
    reviewed = await group.reviews.of_words(1, None, "crane hoist moist", None, False)
    assert [repeat.word for repeat in reviewed.review.repeats] == ["crane"]


async def test_an_old_puzzle_is_reviewed_by_the_answers_before_it_and_is_no_daily_game(group):
    await feed(group, invented_past() | {50: "moist"})
    game = Game(1, group.clock(), rows=tuple(played("crane hoist moist")), puzzle=50)
    reviewed = await group.reviews.of_game(None, game, None)
    assert [repeat.word for repeat in reviewed.review.repeats] == ["crane"]
    assert not await coach_store.daily(group.db.reader, 1)


async def all_that_is_said(path, live):
    clock = FakeClock()
    async with open_database(path) as db, open_app(db, None, clock) as app:
        group = Group(app, clock)
        await feed(group, invented_past() | live)
        await group.answers.set(SERVER, live)
        await group.games.start(ANN.id, hard=False, rows="crane BBBBB")
        said = [
            hint_text(await group.hints.hint(ANN.id)),
            candidates_text(await group.hints.candidates(ANN.id)),
            comparison_text(await group.yardsticks.compare("moist", hard=False), False),
        ]
        for row in played("foist hoist moist"):
            game = (await group.games.guess(ANN.id, *row)).game
        typed = await group.reviews.of_words(ANN.id, SERVER, "crane foist hoist moist", None, False)
        return [*said, *map(review_text, [typed, await group.reviews.of_game(SERVER, game, None)])]


async def test_changing_a_live_word_changes_no_hint_chance_or_mark(tmp_path):
    one = await all_that_is_said(tmp_path / "a.db", {TODAY: "moist", TODAY + 1: "foist"})
    other = await all_that_is_said(tmp_path / "b.db", {TODAY: "foist", TODAY + 1: "fjord"})
    assert one == other
    hint, candidates, comparison, *reviews = one
    assert (
        "forecast counts past answers" in hint and "%" in candidates and "forecast:" in comparison
    )
    assert all("had been the answer" in review for review in reviews)
