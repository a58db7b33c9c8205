"""Every game whose words were seen is that day's game, and counts in My progress."""

import asyncio
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.core.database import open_database
from bot.core.errors import RequestError
from bot.core.puzzles import day_of
from bot.features.answers.tries import Attempt, Tries
from bot.features.coach import backlog, store
from bot.features.coach.reviews import Reviewed
from bot.features.coach.store import Origin
from bot.features.coach.text.grids import estimate_text
from bot.features.results.store import standings
from tests.core.test_samples import FOLDER
from tests.features.coach.test_forecast import feed, invented_past
from tests.features.group import ANN, SERVER, noon_of, post_game
from tests.shares import TODAY, WORDS, share_of

OLD = TODAY - 30
SCOREDLE = "\n\nScoredle 2/6\n\n14,855\n||⬛⬛⬛⬛⬛ CRANE (506)\n🟩🟩🟩🟩🟩 MOIST||"
GAME = share_of(TODAY, "crane moist")


async def counted(group):
    return await store.by_day(group.db.reader, ANN.id)


async def test_a_paste_with_its_words_counts_without_a_review_being_asked_for(group):
    await group.say(ANN, GAME + SCOREDLE)
    [game] = (await group.backlog.progress(ANN.id)).games
    assert game.day == day_of(TODAY)


async def test_the_words_of_a_later_post_of_the_same_game_are_used(group):
    await group.say(ANN, GAME)
    await group.say(ANN, GAME + SCOREDLE)
    outcome = await group.grids.open(SERVER, ANN.id, TODAY)
    assert isinstance(outcome, Reviewed) and outcome.game.words == ("crane", "moist")


async def test_a_missing_last_word_is_not_filled_in_while_the_puzzle_is_live(group):
    await group.answers.set(SERVER, WORDS)
    await group.say(ANN, GAME + SCOREDLE.replace(" MOIST", ""))
    with pytest.raises(RequestError, match="nothing to chart"):
        await group.backlog.progress(ANN.id)
    group.let_pass(days=3)
    assert len((await group.backlog.progress(ANN.id)).games) == 1


@pytest.mark.parametrize(("beside", "picks"), [("", True), (SCOREDLE.replace(" MOIST", ""), False)])
async def test_picking_is_promised_only_to_someone_whose_words_are_missing(group, beside, picks):
    await group.answers.set(SERVER, WORDS)
    await group.say(ANN, GAME + beside)
    text = estimate_text(await group.grids.open(SERVER, ANN.id, TODAY))
    assert "type the answer" in text
    assert ("pick your words" in text) == picks


async def test_typed_words_that_give_an_old_grid_are_that_days_game_and_stay_private(group):
    await group.answers.set(SERVER, {OLD: "moist"})
    await group.say(ANN, share_of(OLD, "crane moist"), noon_of(OLD))
    await group.reviews.of_words(ANN.id, SERVER, "tarse moist", None, False)
    assert not await counted(group)
    typed = await group.reviews.of_words(ANN.id, SERVER, "crane moist", None, False)
    assert (typed.game.origin, typed.game.puzzle) == (Origin.PLAYED, OLD)
    assert [game.day for game in await counted(group)] == [day_of(OLD)]
    assert (await group.grids.open(SERVER, ANN.id, OLD)).number == typed.number
    [result] = await standings.of_puzzle(group.db.reader, SERVER, OLD)
    assert result.words == result.pasted_words == ()


async def test_matching_a_live_grid_spends_a_try_and_stops_when_they_run_out(group):
    await group.answers.set(SERVER, WORDS)
    await group.say(ANN, GAME)
    for words in ("crane foist", "crane hoist", "crane moist"):
        reviewed = await group.reviews.of_words(ANN.id, SERVER, words, None, False)
        assert reviewed.game.puzzle is None
    tries = group.app.service(Tries)
    assert await tries.allow(Attempt(ANN.id, "joist"), TODAY)
    assert not await tries.allow(Attempt(ANN.id, "posit"), TODAY)


async def test_a_result_is_reviewed_when_it_has_settled_and_nobody_is_waiting(group, monkeypatch):
    monkeypatch.setattr(backlog, "PAUSE", 0)
    await group.answers.set(SERVER, WORDS)
    await post_game(group, ANN, "crane moist")
    await group.backlog.work_while_idle()
    assert not await counted(group)
    group.let_pass(days=1)
    done = threading.Event()
    hint = asyncio.create_task(group.workers.quick.run(done.wait))
    work = asyncio.create_task(group.backlog.work_while_idle())
    try:
        for _ in range(200):
            assert not await counted(group) and group.workers.slow.idle
    finally:
        done.set()
    await asyncio.gather(hint, work)
    assert len(await counted(group)) == 1


async def test_stored_reviews_are_worked_out_again_and_never_mixed(group, monkeypatch):
    await group.answers.set(SERVER, {TODAY: "moist", TODAY - 1: "might"})
    await group.reviews.of_words(ANN.id, SERVER, "fight might", None, False)
    await group.reviews.of_words(ANN.id, SERVER, "crane moist", None, False)
    before = await counted(group)
    used = {6: "light", 7: "night", 8: "right", 9: "sight", 10: "tight", 11: "eight", 12: "wight"}
    await feed(group, {p: w for p, w in invented_past().items() if w != "might"} | used)
    monkeypatch.setattr("bot.features.answers.rules.KEPT", 1e-9)
    monkeypatch.setattr(backlog, "MOST_AWAITED", 1)
    progress = await group.backlog.progress(ANN.id)
    assert (len(progress.games), progress.waiting) == (1, 1)
    await group.backlog.work_while_idle()
    after = await counted(group)
    assert len(after) == 2 and after[0].game.cost < before[0].game.cost - 0.3


async def test_reviews_from_format_2_are_kept_and_wait_to_be_worked_out_again(tmp_path):
    path = shutil.copy(FOLDER / "format-2.sqlite", tmp_path / "bot.db")
    with closing(sqlite3.connect(path)) as old:
        before = old.execute("SELECT id, cost FROM reviews WHERE daily ORDER BY id DESC").fetchall()
    async with open_database(path) as db:
        waiting = await store.outdated(db.reader, None, by_forecast=True)
        without_turns = await store.outdated(db.reader, None, by_forecast=False)
    assert without_turns == waiting
    assert before and [(number, game.cost) for number, game in waiting] == before


async def test_a_review_that_lacks_its_turns_gets_them_in_the_background(group):
    await group.answers.set(SERVER, {TODAY: "moist"})
    reviewed = await group.reviews.of_words(ANN.id, SERVER, "crane audio moist", None, False)
    async with group.db.write() as sql:
        await sql.run("UPDATE reviews SET turn_costs = '[]'")
    await group.backlog.work_while_idle()
    [daily] = await counted(group)
    assert [turn.cost for turn in daily.game.turn_costs] == [t.cost for t in reviewed.review.turns]
    assert daily.game.turn_costs[1].better == reviewed.review.turns[1].better.word
