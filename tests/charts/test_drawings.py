from datetime import date
from functools import partial

from bot.charts.coaching import coaching_chart
from bot.charts.histograms import distribution_chart
from bot.charts.races import race_chart
from bot.charts.timelines import form_chart
from bot.core.workers import Workers

STROKES = [(date(2026, 3, 1), -1.0), (date(2026, 3, 2), 0.5)]
RACE = ("March", [("Ann", STROKES), ("Bob", STROKES)], {"optimal": STROKES}, [1, 1])
DISTRIBUTION = ("Ann", [3, 4], {"random": [4, 5]})


async def test_the_drawing_process_draws_each_chart_without_the_solver_or_discord():
    workers = Workers()
    try:
        for drawing in [
            partial(race_chart, *RACE),
            partial(distribution_chart, *DISTRIBUTION),
            partial(form_chart, "Ann", STROKES),
            partial(coaching_chart, [(date(2026, 3, 1), 0.2, -0.5)]),
        ]:
            assert await workers.drawing.run(drawing) == drawing()
        # A function from this file would make that process import all that the tests do.
        loaded = await workers.drawing.run(eval, "set(__import__('sys').modules)")
    finally:
        workers.close()
    assert "matplotlib" in loaded
    assert not loaded & {"solver", "numba", "discord"}
