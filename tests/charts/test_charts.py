import io
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread
from scipy.optimize import isotonic_regression

from bot.charts import fonts
from bot.charts.card import ORANGE, SKY, YELLOW
from bot.charts.histograms import distribution_chart, histograms_chart
from bot.charts.races import _nearest_rising, race_chart
from bot.charts.timelines import form_chart

# matplotlib warns whenever it draws a box for a missing character.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture(autouse=True)
def only_the_bundled_font(monkeypatch):
    """So that the tests say the same whatever fonts a machine has."""
    bundled = {fonts.BASE: f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSans.ttf"}
    monkeypatch.setattr(fonts, "_installed", lambda: bundled)
    fonts.fonts_for.cache_clear()
    yield
    fonts.fonts_for.cache_clear()


def daily(*strokes):
    return [(date(2026, 3, 1) + timedelta(day), value) for day, value in enumerate(strokes)]


def pixels(chart):
    return imread(io.BytesIO(chart.png))


def height_of(color, image):
    """The mean distance from the top of the pixels that have this color."""
    return np.nonzero(np.abs(image[..., :3] - to_rgb(color)).max(axis=2) < 0.01)[0].mean()


def test_a_chart_is_opaque_so_that_discords_theme_cannot_show_through():
    image = pixels(distribution_chart("A", [7], {}))
    assert image.shape[1] == 1080 and image[..., 3].min() == 1


def test_a_distribution_is_described_with_its_counts_and_means():
    chart = distribution_chart("A", [3, 4, 4, 7], {"entropy": [4, 4, 4, 3], "optimal": [3] * 4})
    assert "1: 0, 2: 0, 3: 1, 4: 2, 5: 0, 6: 0, X: 1. Mean 4.50" in chart.alt
    assert "optimal 3.00, entropy 3.75" in chart.alt


def test_a_histograms_long_tail_counts_in_full():
    chart = histograms_chart("Bench", {"random": {4: 2.5, 6: 0.5, 15: 1}, "optimal": {3: 4}})
    assert "optimal 3.00, 100.0%; random 7.00, 75.0%" in chart.alt


def test_form_draws_better_games_higher_and_averages_the_last_seven():
    chart = form_chart("A", daily(2, 2, 2, *[-1] * 7)[::-1])
    assert "Average −0.10 over 10 games. Average of the last 7 games, now −1.00" in chart.alt
    assert height_of(SKY, pixels(chart)) < height_of(ORANGE, pixels(chart))


def test_a_races_lines_finish_in_the_order_of_the_ranks_whoever_played_more():
    players = [("Twin", daily(-1)), ("Twin", daily(-1, -0.5, -0.6))]
    chart = race_chart("March", players, {"optimal": daily(0, -1, 0)})
    assert "1. Twin −1.00; 2. Twin −0.70; strategy optimal −0.33" in chart.alt
    assert height_of(YELLOW, pixels(chart)) < height_of(SKY, pixels(chart))


def test_a_race_names_its_caller_wherever_they_stand():
    players = [(f"P{rank}", daily(rank / 10)) for rank in range(1, 9)]
    assert "P8" not in race_chart("March", players, {}).alt
    assert "6. P6 +0.60; 8. P8 +0.80" in race_chart("March", players, {}, caller=7).alt


def test_a_crowded_race_with_long_names_keeps_within_discords_limits():
    players = [("W" * 500, daily(*[rank / 100] * 30)) for rank in range(200)]
    chart = race_chart("T" * 5000, players, {})
    assert len(chart.alt) <= 1024 and "200 players" in chart.alt and len(chart.png) < 2**20


def test_a_name_that_no_font_has_gets_a_fallback_and_a_key():
    names = ["山田", "$x^$ \x1b\u202e", "🦊", "Zoë 🦊", "\u3164"]
    chart = race_chart("ワードル", [(name, daily(0)) for name in names], {})
    assert chart.key == (("The race", "ワードル"), ("#1", "山田"), ("#3", "🦊"), ("#5", "\u3164"))
    assert "\x1b" not in chart.alt and "\u202e" not in chart.alt


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Zoë 🦊", "Zoë"), ("𝓐𝓷𝓷", "Ann"), ("a\n\u202eb\0", "a b"), ("Жук", "Жук"), ("A 山", None)],
)
def test_a_name_loses_only_its_ornaments(name, drawn):
    assert fonts.drawable(name) == drawn


def test_no_games_give_a_card_that_says_so():
    charts = [form_chart("A", []), distribution_chart("A", [], {}), race_chart("A", [], {})]
    assert {chart.alt for chart in [*charts, histograms_chart("A", {})]} == {"A: no games yet."}


def test_threads_draw_the_same_picture_and_leave_matplotlibs_settings_alone():
    settings = dict.copy(matplotlib.rcParams)
    with ThreadPoolExecutor(3) as threads:
        charts = list(threads.map(lambda _: form_chart("A", daily(1, -1)), range(3)))
    assert len({chart.png for chart in charts}) == 1
    assert dict.copy(matplotlib.rcParams) == settings


def test_labels_are_spread_as_scipy_would():
    rng = np.random.default_rng(0)
    for size in range(1, 15):
        wanted = rng.normal(size=size)
        assert _nearest_rising(wanted) == pytest.approx(isotonic_regression(wanted).x)
