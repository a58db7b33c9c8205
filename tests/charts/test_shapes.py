import math

import numpy as np
import pytest
from PIL import Image

from bot.charts import shapes

SLOPE = np.array([(20.0, 20.0), (180.0, 140.0)])  # 200 long


def ink(draw, *arguments):
    """How much of each pixel a white shape covers."""
    picture = Image.new("RGB", (200, 200))
    draw(picture, *arguments)
    return np.asarray(picture)[..., 0] / 255


def middle(covered):
    y, x = np.indices(covered.shape) + 0.5
    return np.average(x, weights=covered), np.average(y, weights=covered)


def is_smooth(covered):
    return len(np.unique(covered)) > 5


def test_a_line_is_smooth_and_has_its_width_and_place():
    covered = ink(shapes.line, SLOPE, 6, "white")
    assert covered.sum() == pytest.approx(200 * 6 + math.pi * 3**2, rel=0.06)
    assert middle(covered) == pytest.approx((100, 80), abs=0.5)
    assert is_smooth(covered)


def test_dashes_leave_their_gaps():
    covered = ink(shapes.line, SLOPE, 5, "white", (3, 1))
    assert covered.sum() == pytest.approx(200 * 5 * 3 / 4, rel=0.1)


def test_a_dot_is_smooth_and_has_its_area_and_place():
    covered = ink(shapes.dots, np.array([(50.0, 70.0)]), 18, "white", 0.5)
    assert covered.sum() == pytest.approx(0.5 * math.pi * 9**2, rel=0.02)
    assert middle(covered) == pytest.approx((50, 70), abs=0.5)
    assert is_smooth(covered)


def test_a_tile_fills_its_box_except_for_the_corners():
    covered = ink(shapes.tile, (10, 20, 110, 70), 8, "white")
    assert covered.sum() == pytest.approx(100 * 50 - (4 - math.pi) * 8**2, abs=10)
    assert covered[20, 10] == 0 and covered[20, 60] == covered[69, 60] == 1
