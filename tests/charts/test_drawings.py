from datetime import date

from bot.charts.drawings import DistributionDrawing, FormDrawing, RaceDrawing
from bot.charts.histograms import distribution_chart
from bot.charts.races import race_chart
from bot.charts.timelines import form_chart
from bot.core.workers import Workers

STROKES = [(date(2026, 3, 1), -1.0), (date(2026, 3, 2), 0.5)]
RACE = ("March", [("Ann", STROKES), ("Bob", STROKES)], {"optimal": STROKES}, [1, 1])
DISTRIBUTION = ("Ann", [3, 4], {"random": [4, 5]}, {"random": 4.25})


async def test_the_drawing_process_draws_each_chart_without_the_solver_or_discord():
    workers = Workers()
    try:
        for drawing, chart in [
            (RaceDrawing(*RACE), race_chart(*RACE)),
            (DistributionDrawing(*DISTRIBUTION), distribution_chart(*DISTRIBUTION)),
            (FormDrawing("Ann", STROKES), form_chart("Ann", STROKES)),
        ]:
            assert await workers.drawing.run(drawing.draw) == chart
        # A function from this file would make that process import all that the tests do.
        loaded = await workers.drawing.run(eval, "set(__import__('sys').modules)")
    finally:
        workers.close()
    assert "matplotlib" in loaded
    assert not loaded & {"solver", "numba", "discord"}
