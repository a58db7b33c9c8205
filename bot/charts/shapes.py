"""Lines, dots and tiles with smooth edges. Lengths are pixels, and points are rows of (x, y).

Pillow's own shapes are jagged. So each is drawn enlarged on a mask, which is then shrunk.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Floats = NDArray[np.float64]

_ENLARGED = 3


def tile(picture: Image.Image, box: Sequence[int], radius: float, color: str) -> None:
    """A rectangle with round corners. `box` is its left, top, right and bottom."""
    left, top, right, bottom = box
    picture.paste(color, (left, top), _tile_mask(right - left, bottom - top, radius))


@lru_cache(maxsize=8)
def _tile_mask(width: int, height: int, radius: float) -> Image.Image:
    mask = Image.new("L", (_ENLARGED * width, _ENLARGED * height))
    whole = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(whole, round(_ENLARGED * radius), 255)
    return mask.reduce(_ENLARGED)


def dots(picture: Image.Image, points: Floats, width: float, color: str, opacity: float) -> None:
    side = int(width) + 2
    across = np.arange(side) - (side - 1) / 2
    covered = np.clip(width / 2 + 0.5 - np.hypot(across, across[:, None]), 0, 1)
    mask = Image.fromarray((255 * opacity * covered).round().astype(np.uint8))
    pen = ImageDraw.Draw(picture)
    for corner in (points - side / 2).round().astype(int).tolist():
        pen.bitmap(corner, mask, color)


def line(
    picture: Image.Image,
    points: Floats,
    width: float,
    color: str,
    dashes: tuple[float, float] | None = None,
) -> None:
    """A line through `points`. `dashes` has the lengths of a dash and a gap, in widths."""
    corner = np.floor(points.min(axis=0) - width).astype(int)
    size = np.ceil(points.max(axis=0) + width).astype(int) - corner
    mask = Image.new("L", (_ENLARGED * size).tolist())
    pen, thickness = ImageDraw.Draw(mask), round(_ENLARGED * width)
    points = _ENLARGED * (points - corner)
    if dashes:
        for dash in _dashes(points, dashes[0] * thickness, dashes[1] * thickness):
            pen.line(dash, 255, thickness)
    else:
        pen.line(points.ravel().tolist(), 255, thickness)
        radius = (thickness - 1) // 2
        for x, y in points.astype(int).tolist():  # round joints
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    picture.paste(color, tuple(corner.tolist()), mask.reduce(_ENLARGED))


def _dashes(points: Floats, dash: float, gap: float) -> list[list[float]]:
    """The x and y of each dash's start, middle and end."""
    lengths = _lengths(points)
    starts = np.arange(0, lengths[-1], dash + gap)
    places = [_along(points, lengths, starts + share * dash) for share in (0, 0.5, 1)]
    return list(np.concatenate(places).T.tolist())


def _lengths(points: Floats) -> Floats:
    """How far along the line each point is."""
    return np.append(0.0, np.cumsum(np.hypot(*np.diff(points, axis=0).T)))


def _along(points: Floats, lengths: Floats, distances: Floats) -> tuple[Floats, Floats]:
    return np.interp(distances, lengths, points[:, 0]), np.interp(distances, lengths, points[:, 1])
