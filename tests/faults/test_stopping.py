import asyncio
import sqlite3
from contextlib import closing

from tests.shares import TODAY, share


async def test_sigterm_stops_a_bot_that_is_reconnecting(club):
    await club.start()
    async with club.outage(wait=False, settle=False):
        await club.a_few_ticks()
        assert await club.process.stop(timeout=30) == 0


async def test_sigterm_lets_a_guess_that_is_under_way_finish(club):
    await club.start()
    with closing(sqlite3.connect(club.db, timeout=10)) as other:
        other.execute("BEGIN IMMEDIATE")
        await club.say(club.bob, share(TODAY, 3), settle=False)
        guess = asyncio.create_task(club.slash(club.ann, "guess", word="crane", colors="BBBBB"))
        await club.wait_for(lambda: any(result.deferred for result in club.results.values()))
        stop = asyncio.create_task(club.process.stop(timeout=30))
        await asyncio.sleep(0.2)
    assert await stop == 0
    assert "CRANE" in (await guess).text
    assert club.standing() == {(TODAY, club.bob.id, 3)}


async def test_work_that_is_finished_after_sigterm_can_still_call_another_feature(club):
    await club.start()
    form = await club.slash(club.ann, "submit")
    with closing(sqlite3.connect(club.db, timeout=10)) as other:
        other.execute("BEGIN IMMEDIATE")
        submit = asyncio.create_task(club.submit(form, {"result": share(TODAY, 3)}))
        await club.wait_for(lambda: any(result.deferred for result in club.results.values()))
        stop = asyncio.create_task(club.process.stop(timeout=30))
        await asyncio.sleep(0.5)
    assert await stop == 0
    assert "3/6" in (await submit).text
