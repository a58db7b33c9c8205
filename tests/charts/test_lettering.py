import shutil
from datetime import date
from itertools import cycle

import numpy as np
import pytest
from PIL import Image

from bot.charts import fonts, lettering
from bot.charts.grids import ShownGame, grids_chart
from bot.charts.races import race_chart

needs_fribidi = pytest.mark.skipif(not fonts.CAN_SHAPE, reason="the system has no FriBiDi")
ONLY_IN_BOLD = "𝗔𝗻𝗻"


def ink(text, x=10, **options):
    picture = Image.new("RGB", (700, 60))
    lettering.write(picture, x, 40, text, "white", 32, **options)
    return np.asarray(picture)[..., 0] / 255


@pytest.fixture
def a_system_font(monkeypatch, tmp_path):
    """The bold font, which has some characters that the base lacks."""
    file = tmp_path / "other.ttf"
    shutil.copy(fonts.BOLD, file)
    monkeypatch.setattr(fonts, "_usable_family", lambda found: "Other")
    return file


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("center", 0.5), ("right", 1)])
def test_text_is_aligned_on_its_place(align, share):
    columns = np.nonzero(ink("TEXT", 300, align=align).any(axis=0))[0]
    assert columns.min() + share * np.ptp(columns) == pytest.approx(300, abs=2)


def test_only_regular_fonts_that_open_are_listed(tmp_path):
    (tmp_path / "sans").mkdir()
    (tmp_path / "broken.ttf").write_text("no font")
    shutil.copy(fonts.BOLD, tmp_path)
    shutil.copy(fonts.BASE, tmp_path / "sans")
    assert fonts._installed() == (tmp_path / "sans" / fonts.BASE.name,)


def test_a_name_takes_from_the_systems_fonts_what_the_base_lacks(a_system_font):
    name = f"Bob{ONLY_IN_BOLD}"
    assert fonts.drawable(name) == name
    both = ink("Bob") + ink(ONLY_IN_BOLD, 10 + lettering.width("Bob", 32), bold=True)
    assert np.abs(ink(name) - both).max() < 0.01


def test_a_font_that_is_removed_while_the_bot_runs_is_passed_over(a_system_font):
    fonts.warm_up()
    a_system_font.unlink()
    assert fonts.drawable(ONLY_IN_BOLD) == "Ann"


@needs_fribidi
def test_hebrew_runs_from_right_to_left():
    first, second = ink("ש", 10 + lettering.width("ל", 32)), ink("ל")
    assert np.abs(ink("של") - first - second).sum() < 0.2 * first.sum()


@needs_fribidi
@pytest.mark.parametrize(
    "name",
    [
        "שרה כהן Ann Lee",
        "Ann שרה כהן Lee",
        "שרה 12 כהן",
        "Ann שרה 50% x",
        "שרה Ann 7!",
        "שרה Ann (Lee) כהן",
        "Ann (שרה כהן) Lee",
        "محمد ١٢ Ali",
    ],
)
def test_words_in_several_fonts_come_in_the_order_that_fribidi_gives(name, monkeypatch, tmp_path):
    in_one_font = ink(name)
    twins = cycle([fonts.BASE, shutil.copy(fonts.BASE, tmp_path / "twin.ttf")])
    files = [file for word, file in zip(name.split(), twins, strict=False) for _ in f"{word} "]
    monkeypatch.setattr(fonts, "fonts_for", lambda text, bold: files[: len(text)])
    lettering._pieces.cache_clear()
    # Pieces start on whole pixels, so letters may move by one.
    drift = np.cumsum(ink(name) - in_one_font, axis=1)
    assert np.abs(drift).max() < 1.5


def test_without_fribidi_a_name_that_needs_it_gets_a_fallback(monkeypatch):
    monkeypatch.setattr(fonts, "CAN_SHAPE", False)
    names = ["محمد", "Жук", "Ann שרה", "Zoe\u0308", "ນ້ຳ"]
    race = race_chart("March", [(name, [(date(2026, 3, 1), 0)]) for name in names], {})
    assert race.key == (("#1", "محمد"), ("#3", "Ann שרה"), ("#5", "ນ້ຳ"))
    grids = grids_chart("Today", [ShownGame(name, "3/6", []) for name in names])
    assert [name for _, name in grids.key] == [name for _, name in race.key]
