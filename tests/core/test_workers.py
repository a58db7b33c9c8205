import os
import sys

import pytest

from bot.core.workers import Workers


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives a thread its own priority")
async def test_work_gives_way_to_the_event_loop_and_a_review_to_a_hint():
    workers, before = Workers(give_way=True), os.nice(0)
    hints, reviews = [await lane.run(os.nice, 0) for lane in (workers.quick, workers.slow)]
    workers.close()
    assert (os.nice(0), hints, reviews) == (before, min(before + 5, 19), min(before + 10, 19))
