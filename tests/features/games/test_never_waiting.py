import asyncio
import threading

import pytest

from tests.features.group import ANN
from tests.turns import asked_by


@pytest.mark.parametrize(
    ("lanes", "has_counts"),
    [(("quick", "slow", "bulk"), True), (("endings",), False)],
    ids=["hints and reviews", "other people's wins"],
)
async def test_a_winning_guess_waits_for_nobodys_search(group, lanes, has_counts):
    gate = threading.Event()
    searches = [
        await asked_by(person, getattr(group.workers, lane).run(gate.wait, 60))
        for lane in lanes
        for person in range(10, 14)
    ]
    try:
        state = await (await asked_by(ANN.id, group.games.guess(ANN.id, "moist", "GGGGG")))
        assert not any(search.done() for search in searches)
    finally:
        gate.set()
    await asyncio.gather(*searches)
    assert (state.game.won, state.yardstick is not None) == (True, has_counts)
