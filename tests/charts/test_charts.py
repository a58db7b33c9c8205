import io
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from functools import partial
from unicodedata import normalize

import numpy as np
import pytest
from PIL import Image, ImageColor
from scipy.optimize import isotonic_regression

from bot.charts import card, fonts, grids
from bot.charts.axes import round_ticks
from bot.charts.coaching import coaching_chart
from bot.charts.colors import GREEN, INK, ORANGE, SKY, YELLOW, to_png
from bot.charts.histograms import distribution_chart, histograms_chart
from bot.charts.races import _nearest_rising, race_chart
from bot.charts.timelines import form_chart
from bot.core.names import plain


def daily(*strokes):
    return [(date(2026, 3, 1) + timedelta(day), value) for day, value in enumerate(strokes)]


def pixels(chart):
    return np.asarray(Image.open(io.BytesIO(chart.png)).convert("RGBA"))


def where(color, image):
    return (image[..., :3] == ImageColor.getrgb(color)).all(axis=2)


def height_of(color, image):
    """The mean distance from the top of the pixels that have this color."""
    return np.nonzero(where(color, image))[0].mean()


def test_a_chart_is_opaque_so_that_discords_theme_cannot_show_through():
    image = pixels(distribution_chart("A", [7], {}))
    assert image.shape[1] == 1080 and image[..., 3].min() == 255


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
    ranks = [1, 2, 3, 4, 5, 6, 8]
    players = [(f"P{rank}", daily(rank / 10)) for rank in ranks]
    assert "6. P6 +0.60; 8. P8 +0.80" in race_chart("March", players, {}, ranks, caller=6).alt


def test_a_race_with_long_names_keeps_within_discords_limits():
    players = [("W" * 500, daily(*[rank / 100] * 30)) for rank in range(7)]
    chart = race_chart("T" * 5000, players, {})
    assert len(chart.alt) <= 1024 and "7 players" in chart.alt and len(chart.png) < 2**20


def test_a_name_that_no_font_has_gets_a_fallback_and_a_key():
    names = ["山田", "$x^$ \x1b\u202e", "🦊", "Zoë 🦊", "\u3164"]
    chart = race_chart("ワードル", [(name, daily(0)) for name in names], {})
    assert chart.key == (("The race", "ワードル"), ("#1", "山田"), ("#3", "🦊"), ("#5", "\u3164"))
    assert "\x1b" not in chart.alt and "\u202e" not in chart.alt


def test_tied_names_that_no_font_has_are_told_apart():
    chart = race_chart("March", [("山田", daily(0)), ("佐藤", daily(0))], {}, ranks=[1, 1])
    assert chart.key == (("Player 1", "山田"), ("Player 2", "佐藤"))


@pytest.mark.parametrize("mark", ["\u0363", "\u0e47", "\u20dd", "\u0e47\u200d"])
def test_a_tower_of_marks_is_cut_in_any_script(mark):
    assert len(plain(f"x{mark * 30}y")) == 6


@pytest.mark.parametrize("name", ["བསྒྲུབས", "น้ำผึ้ง", "שִּׁיר", "Nguyễn", "👨\u200d👩\u200d👧"])
def test_a_real_name_keeps_its_marks(name):
    assert plain(name) == normalize("NFC", name)


def test_a_name_that_cannot_be_cut_to_fit_a_grid_gets_a_number(monkeypatch):
    monkeypatch.setattr(grids, "NAME_SIZE", 80)  # as if its letters were very wide
    games = [grids.ShownGame(name, "4/6", []) for name in ("WWWW", "Al")]
    assert grids.grids_chart("Wordle", games).key == (("#1", "WWWW"),)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Zoë 🦊", "Zoë"), ("𝓐𝓷𝓷", "Ann"), ("a\n\u202eb\0", "a b"), ("Жук", "Жук"), ("A 山", None)],
)
def test_a_name_loses_only_its_ornaments(name, drawn):
    assert fonts.drawable(name) == drawn


def test_no_games_give_a_card_that_says_so():
    charts = [form_chart("A", []), distribution_chart("A", [], {}), race_chart("A", [], {})]
    assert {chart.alt for chart in [*charts, histograms_chart("A", {})]} == {"A: no games yet."}


def test_bars_are_as_tall_as_their_shares():
    image = pixels(distribution_chart("A", [3, 3, 3, 4, 4, 4, 4, 4, 4, 7, 7], {}))
    three, four = where(GREEN, image)[:, [512, 607]].sum(axis=0)
    failed = where(ORANGE, image)[:555, 892].sum()
    assert (three / four, failed / four) == pytest.approx((1 / 2, 1 / 3), abs=0.01)


@pytest.mark.parametrize("color", [ORANGE, SKY])
def test_less_cost_and_more_luck_both_make_a_line_rise(color):
    chart = coaching_chart([(day, 1 - gain, gain) for day, gain in daily(*np.linspace(0, 1, 20))])
    line = where(color, pixels(chart))
    early, late = (np.nonzero(line[:, x])[0][-1] for x in (400, 800))
    assert late < early - 20


def test_a_long_name_stops_short_of_its_score():
    long, short = (pixels(race_chart("T", [(name, daily(1))], {})) for name in ("W" * 40, "I"))
    changed = np.nonzero((long != short).any(axis=(0, 2)))[0]
    assert 860 < changed.max() < 925


@pytest.mark.parametrize(
    ("low", "high", "most", "ticks"),
    [
        (-1, 1, 4, [-1, -0.5, 0, 0.5, 1]),
        (-0.1, 0.5, 6, [-0.1, 0, 0.1, 0.2, 0.3, 0.4, 0.5]),
        (-2.3, 3.9, 6, [-4, -2, 0, 2, 4]),
    ],
)
def test_ticks_are_round_numbers(low, high, most, ticks):
    assert round_ticks(low, high, most) == pytest.approx(ticks)


def every_chart():
    rng = np.random.default_rng(0)
    players = [(f"P{place}", daily(*rng.normal(size=20))) for place in range(7)]
    scores = {key: rng.integers(1, 8, 50).tolist() for key in "abc"}
    return [
        partial(race_chart, "March", players, dict(players[:2]), caller=6),
        partial(form_chart, "Ann", daily(*rng.normal(size=200))),
        partial(distribution_chart, "Ann", scores["a"], scores),
        partial(coaching_chart, [(day, abs(luck), luck) for day, luck in players[0][1]]),
    ]


@pytest.mark.parametrize("drawing", every_chart(), ids=lambda drawing: drawing.func.__name__)
def test_the_palette_has_a_close_color_for_all_that_is_drawn(drawing, monkeypatch):
    drawn = []
    monkeypatch.setattr(card, "to_png", lambda picture: drawn.append(picture) or to_png(picture))
    saved = pixels(drawing())[..., :3].astype(int)
    errors = np.abs(saved - np.asarray(drawn[0])).max(axis=2)
    assert (errors > 12).mean() < 0.002 and errors.max() < 48
    assert where(INK, saved).any()


def test_threads_draw_the_same_pictures_as_one_does():
    drawings = every_chart() * 3
    with ThreadPoolExecutor(4) as threads:
        charts = list(threads.map(lambda drawing: drawing(), drawings))
    assert charts == [drawing() for drawing in drawings[:4]] * 3


def test_labels_are_spread_as_scipy_would():
    rng = np.random.default_rng(0)
    for size in range(1, 15):
        wanted = rng.normal(size=size)
        assert _nearest_rising(wanted) == pytest.approx(isotonic_regression(wanted).x)
