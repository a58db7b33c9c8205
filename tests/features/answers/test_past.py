from datetime import UTC, datetime

from bot.core.app import open_app
from bot.features.answers.rules import AnswerHistory
from solver.pool import load_pool
from solver.simulate import run_forecast
from tests.features.group import SERVER, Group

DAY_40 = datetime(2021, 7, 29, 11, tzinfo=UTC)  # 39, 40 and 41 are live
HISTORY = dict(enumerate(load_pool().words[place] for place in load_pool().answers[::75]))


async def fill(group):
    group.clock.now = DAY_40
    group.feed.answers = dict(HISTORY)
    await group.answers.confirmed(None, range(39, 42), None)
    await group.past.fill()
    await group.fetcher.wait(range(39), None)


def test_a_history_is_complete_at_95_in_100():
    assert AnswerHistory.of(dict.fromkeys(range(95), "cigar"), 100).complete
    assert not AnswerHistory.of(dict.fromkeys(range(6, 101), "cigar"), 100).complete


async def test_the_history_holds_every_ended_puzzle_and_no_live_one(fed):
    await fill(fed)
    assert (await fed.past.ended()).words == {puzzle: HISTORY[puzzle] for puzzle in range(39)}


async def test_after_a_restart_only_the_gaps_are_fetched(fed):
    await fill(fed)
    async with fed.db.write() as sql:
        await sql.run("DELETE FROM answers WHERE puzzle IN (3, 17)")
    fed.feed.requests.clear()
    async with open_app(fed.db, fed.feed.url, fed.clock) as app:
        again = Group(app, fed.clock)
        await again.past.fill()
        await again.fetcher.wait(range(39), None)
    assert fed.feed.asked == [17, 3]


async def test_forecast_joins_the_boards_with_the_history_and_knows_up_to_three_days_before(fed):
    fed.clock.now = DAY_40
    words = {20: HISTORY[20], 41: HISTORY[41]}
    assert "forecast" not in (await fed.yardsticks.by_puzzle(words))[41].runs
    await fill(fed)
    for puzzle, stick in (await fed.yardsticks.by_puzzle(words)).items():
        known = {earlier: HISTORY[earlier] for earlier in range(puzzle - 2)}
        assert stick.runs["forecast"] == run_forecast(HISTORY[puzzle], known)


async def test_one_word_on_two_days_gets_two_games(fed):
    await fill(fed)
    sticks = await fed.yardsticks.by_puzzle({10: HISTORY[10], 30: HISTORY[10]})
    assert sticks[10].runs["optimal"] == sticks[30].runs["optimal"]
    assert await fed.db.reader.value("SELECT count(*) FROM runs WHERE strategy = 'forecast'") == 2


async def test_no_live_word_changes_the_history_or_the_forecasts_game(fed):
    await fill(fed)
    past, before = await fed.past.ended(), await fed.yardsticks.by_puzzle({41: "moist"})
    await fed.answers.set(0, {39: "moist", 40: "hoist"})
    await fed.answers.set(SERVER, {39: "moist", 40: "hoist"})
    async with open_app(fed.db, None, fed.clock) as app:
        again = Group(app, fed.clock)
        assert await again.past.ended() == past
        assert await again.yardsticks.by_puzzle({41: "moist"}, server=SERVER) == before
    assert await fed.db.reader.value("SELECT count(*) FROM runs WHERE strategy = 'forecast'") == 1


async def test_a_servers_own_words_fill_the_gaps_for_that_server_alone(group):
    group.clock.now = DAY_40
    await group.answers.set(SERVER, HISTORY)
    word = {30: HISTORY[30]}
    assert "forecast" in (await group.yardsticks.by_puzzle(word, server=SERVER))[30].runs
    assert "forecast" not in (await group.yardsticks.by_puzzle(word, server=SERVER + 1))[30].runs


async def test_a_long_board_does_not_wait_for_the_forecast(fed, monkeypatch):
    monkeypatch.setattr("bot.features.strategies.rules.MOST_AWAITED", 1)
    await fill(fed)
    words = {30: HISTORY[30], 31: HISTORY[31]}
    assert "forecast" not in (await fed.yardsticks.by_puzzle(words))[30].runs
    await fed.forecasts.play_backlog()
    assert "forecast" in (await fed.yardsticks.by_puzzle(words))[30].runs
