import shutil
from datetime import date

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.charts import fonts, lettering
from bot.charts.grids import ShownGame, grids_chart
from bot.charts.races import race_chart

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
    assert np.abs(ink(name) - both).max() < 0.5  # only a line's start is on a whole pixel


def test_a_font_that_is_removed_while_the_bot_runs_is_passed_over(a_system_font):
    fonts.warm_up()
    a_system_font.unlink()
    assert fonts.drawable(ONLY_IN_BOLD) == "Ann"


def test_a_name_whose_font_is_removed_before_it_is_written_is_left_blank(a_system_font):
    assert fonts.drawable(ONLY_IN_BOLD) == ONLY_IN_BOLD
    a_system_font.unlink()
    assert not ink(ONLY_IN_BOLD).any()


@pytest.mark.parametrize("text", ["", " ", "\u200d"])
def test_blank_text_leaves_no_mark(text):
    assert not ink(text).any()


@pytest.mark.parametrize("letter", "gRé7Ж")
def test_a_letter_has_the_shape_and_place_that_freetype_gives_it(letter):
    picture = Image.new("L", (700, 60))
    font = ImageFont.FreeTypeFont(fonts.BASE, 32, layout_engine=ImageFont.Layout.BASIC)
    ImageDraw.Draw(picture).text((10, 40), letter, 255, font, "ls")
    expected = np.asarray(picture) / 255
    assert np.abs(ink(letter) - expected).sum() < 0.25 * expected.sum()
    assert lettering.width(letter, 32) == pytest.approx(font.getlength(letter), abs=0.6)


@pytest.mark.parametrize(
    ("name", "from_the_left"),
    [
        ("שרה", "הרש"),
        ("שרה 12 (Ann)", "(Ann) 12 הרש"),
        ("Ann שר<ה", "Ann ה>רש"),
        ("שרה…\u200f", " …הרש"),
        ("محمد ١٢", "١٢ \ufeaa\ufee4\ufea4\ufee3"),  # the final, medial and initial forms
        ("שמ علا", "\ufefc\ufecb מש"),  # lam and alef make one shape
        ("שרה 𝗔𝗻𝗻 כהן", "ןהכ 𝗔𝗻𝗻 הרש"),
    ],
)
def test_letters_are_joined_mirrored_and_put_in_order(name, from_the_left, a_system_font):
    drawn = lettering._line(name, False).glyphs
    for glyph, char in zip(drawn, from_the_left, strict=True):
        assert glyph.number == fonts.load(glyph.file).get_nominal_glyph(ord(char)) != 0


def test_an_accent_rises_to_clear_a_capital():
    top = np.nonzero(ink("Q").any(axis=1))[0].min()
    assert np.allclose(ink("Q\u0308")[top:], ink("Q")[top:], atol=0.05)
    assert ink("Q\u0308")[:top].any()


def test_names_that_need_shaping_get_no_fallback():
    names = ["محمد", "Ann שרה", "ນ້ຳ"]
    race = race_chart("March", [(name, [(date(2026, 3, 1), 0)]) for name in names], {})
    grids = grids_chart("Today", [ShownGame(name, "3/6", []) for name in names])
    assert race.key == grids.key == ()
