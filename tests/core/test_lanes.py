import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.core.app import Tasks
from bot.core.errors import LimitError
from bot.core.workers import SHARE, Lane, work_for
from tests.turns import asked_by

ANN, BOB, CY = 1, 2, 3


@pytest.fixture
def gate():
    yield (gate := threading.Event())
    gate.set()


def lane_of(threads, room=10):
    return Lane(ThreadPoolExecutor(threads), room)


async def test_people_take_turns_however_many_jobs_one_sent_first(gate):
    lane, order = lane_of(threads=1), []

    def job(person):
        gate.wait(60)
        order.append(person)

    jobs = [await asked_by(who, lane.run(job, who)) for who in (ANN, ANN, ANN, BOB, BOB, CY)]
    gate.set()
    await asyncio.gather(*jobs)
    assert order == [ANN, BOB, CY, ANN, BOB, ANN]


async def test_one_person_never_has_both_threads(gate):
    lane = lane_of(threads=2)
    anns = [await asked_by(ANN, lane.run(gate.wait, 60)) for _ in range(2)]
    assert not await (await asked_by(BOB, lane.run(gate.is_set)))
    assert not any(job.done() for job in anns)
    gate.set()
    await asyncio.gather(*anns)


async def test_one_person_cannot_fill_the_room_and_gets_their_places_back(gate):
    lane = lane_of(threads=1, room=SHARE + 1)
    jobs = [await asked_by(ANN, lane.run(gate.wait, 60)) for _ in range(SHARE)]
    with pytest.raises(LimitError, match="your other requests"):
        await (await asked_by(ANN, lane.run(int)))
    jobs.append(await asked_by(BOB, lane.run(int)))
    with pytest.raises(LimitError, match="very busy"):
        await (await asked_by(CY, lane.run(int)))
    gate.set()
    await asyncio.gather(*jobs)
    assert await (await asked_by(ANN, lane.run(int, "7"))) == 7


async def test_background_work_does_not_hold_the_turn_of_whoever_set_it_off(gate):
    lane = lane_of(threads=2)
    work_for(ANN)
    background = Tasks().spawn(lane.run(gate.wait, 60))
    await asyncio.sleep(0)
    await lane.run(int)
    assert not background.done()
    gate.set()
    await background
