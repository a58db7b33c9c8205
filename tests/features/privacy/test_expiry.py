"""What is deleted after 30 days, and what stays."""

import json

from bot.features.coach import store as coach_store
from bot.features.coach.store import Origin, ReviewedGame
from tests.features.group import ANN, SERVER
from tests.shares import TODAY, share


async def stored_after(group, **time):
    group.let_pass(**time)
    await group.privacy.delete_expired()
    return json.loads(await group.privacy.export(ANN.id))


async def test_a_request_for_help_is_kept_for_30_days(group):
    await group.games.guess(ANN.id, "crane", "BYYGG")
    await group.hints.hint(ANN.id)
    assert len((await stored_after(group, days=29))["assists"]) == 1
    assert (await stored_after(group, days=2))["assists"] == []


async def test_a_practice_review_is_kept_for_30_days_and_a_daily_one_for_good(group):
    async def answers_after(days):
        return {review["answer"] for review in (await stored_after(group, days=days))["reviews"]}

    practice = ReviewedGame(("cigar",), "cigar", False, 0, 0, 0, Origin.PRACTICE, None)
    daily = ReviewedGame(("moist",), "moist", False, 0, 0, 0, Origin.PLAYED, TODAY)
    async with group.db.write() as sql:
        for game in (practice, daily):
            await coach_store.add(sql, ANN.id, game, game is daily, group.clock())
    assert await answers_after(29) == {"cigar", "moist"}
    assert await answers_after(2) == {"moist"}


async def test_a_servers_results_are_kept_for_30_days_after_it_removes_the_bot(group):
    async def servers_after(days):
        return {result["server"] for result in (await stored_after(group, days=days))["results"]}

    staying = SERVER + 1
    await group.settings.present_in([SERVER, staying], and_no_others=True)
    for server in (SERVER, staying):
        await group.recorder.record(server, group.post(ANN, share(TODAY, 4)))
    await group.settings.present_in([staying], and_no_others=True)
    assert await servers_after(29) == {SERVER, staying}
    assert await servers_after(2) == {staying}
