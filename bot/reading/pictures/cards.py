"""The pictures of Discord's Wordle app: a card for each player, with an avatar and a grid.

The app draws them in exact colors on whole pixels, so only its own file is read, and never a
resized or recompressed copy.
"""

import itertools
import statistics

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.reading.pictures import glyphs
from bot.reading.pictures.decoding import decode
from bot.reading.pictures.lattice import Floats, regions
from bot.reading.pictures.values import AppPicture, PictureError
from solver.feedback import ALL_GREEN, LENGTH, TURNS

PAGE = (21, 21, 21)
EMPTY = (18, 18, 19)
COLORS = {"G": (83, 141, 78), "Y": (181, 159, 59), "B": (58, 58, 60)}
MOST_PIXELS = 2_000_000  # the app's are 512 by 280
SMALLEST_CELL = 4
GAPS = (1, 2, 3)  # pixels between cells
IN_ONE_ROW = range(2, 6)  # so many cards stand side by side, each with its avatar above its grid

NOT_THE_APPS = "That is not a picture from Discord's Wordle app, as the app itself attached it."

Point = tuple[int, int]
Cells = dict[Point, tuple[int, int]]  # the width and height, by the top left corner
Channels = list[NDArray[np.uint8]]

THUMBNAIL_SIDE = 12

DIGITS = 4  # from March 2024, before there was an app, until 2048
BRIGHT = 110  # of the text, and not of a card's outline
TALLEST_HEADING = 30
WORST_DIGIT = 0.88
DIGIT_MARGIN = 0.015  # over the next best digit


def read_app_picture(data: bytes) -> AppPicture:
    image = decode(data)
    if image.width * image.height > MOST_PIXELS:
        raise PictureError(NOT_THE_APPS)
    channels = [np.asarray(band) for band in image.split()]
    if np.count_nonzero(_near(channels, PAGE, 4)) < image.width * image.height / 5:
        raise PictureError(NOT_THE_APPS)
    filled = np.any([_near(channels, color, 6) for color in COLORS.values()], axis=0)
    cells = _cells(filled)
    pitch = _pitch(cells)
    grids = {block[0][0]: _grid(channels, block, pitch) for block in _blocks(cells)}

    # Empty cells that are in none of those grids are of players who have not guessed yet.
    empty = _near(channels, EMPTY, 1)
    for x, y in grids:
        empty[y : y + TURNS * pitch, x : x + LENGTH * pitch] = False
    if np.count_nonzero(empty) >= TURNS * LENGTH * SMALLEST_CELL**2:
        empties = _cells(empty, outline=1)
        grids |= {block[0][0]: () for block in _blocks(empties) if len(block) == TURNS}
        pitch = pitch or _pitch(empties)
    if not grids:
        raise PictureError(NOT_THE_APPS)

    corners = sorted(grids, key=lambda corner: corner[::-1])
    above = len(corners) in IN_ONE_ROW
    return AppPicture(
        tuple(grids[corner] for corner in corners),
        _puzzle_in_heading(channels[1][: corners[0][1]]),
        tuple(_avatar(image, corner, pitch, above=above) for corner in corners),
    )


def _near(channels: Channels, color: tuple[int, int, int], within: int) -> NDArray[np.bool_]:
    red, green, blue = (
        (channel >= level - within) & (channel <= level + within)
        for channel, level in zip(channels, color, strict=True)
    )
    return red & green & blue


def _cells(mask: NDArray[np.bool_], outline: int = 0) -> Cells:
    """The solid squares of the commonest size. The app's rounding can add a pixel to a side."""
    left, top, width, height, area = regions(mask, SMALLEST_CELL**2).T
    solid = (abs(width - height) <= 1) & (area == width * height)
    if solid.sum() < LENGTH:
        return {}
    solid &= abs(width - np.bincount(width[solid]).argmax()) <= 1
    boxes = np.stack([left - outline, top - outline, width + 2 * outline, height + 2 * outline])
    return {(x, y): (wide, tall) for x, y, wide, tall in boxes.T[solid].tolist()}


def _pitch(cells: Cells) -> int:
    return statistics.mode(width for width, _ in cells.values()) + 1 if cells else 0


def _blocks(cells: Cells) -> list[list[list[Point]]]:
    """The cells that adjoin, as rows. A lone square is part of an avatar."""
    beside, below = {}, {}
    for (x, y), (width, height) in cells.items():
        for gap in GAPS:
            if (x + width + gap, y) in cells:
                beside[x, y] = x + width + gap, y
            if (x, y + height + gap) in cells:
                below[x, y] = x, y + height + gap

    def chain(cell: Point, following: dict[Point, Point]) -> list[Point]:
        found = [cell]
        while found[-1] in following:
            found.append(following[found[-1]])
        return found

    corners = {*beside, *below} - {*beside.values(), *below.values()}
    return [[chain(first, beside) for first in chain(corner, below)] for corner in corners]


def _grid(channels: Channels, block: list[list[Point]], pitch: int) -> tuple[str, ...]:
    """The colors of a block of whole rows, under which the rest of the six must be empty."""
    left, top = block[0][0]
    down, across = slice(top + pitch // 2, None, pitch), slice(left + pitch // 2, None, pitch)
    middles = np.dstack([channel[down, across][:TURNS, :LENGTH] for channel in channels])
    if middles.shape[:2] != (TURNS, LENGTH) or any(len(row) != LENGTH for row in block):
        raise PictureError(NOT_THE_APPS)
    apart = abs(middles[:, :, None] - np.array([*COLORS.values(), EMPTY])).max(axis=3)
    rows = ["".join("GYB "[kind] for kind in row) for row in apart.argmin(axis=2)]
    grid = tuple(rows[: len(block)])
    filled = len("".join(rows).replace(" ", ""))
    if apart.min(axis=2).max() > 6 or filled != len(block) * LENGTH or ALL_GREEN in grid[:-1]:
        raise PictureError(NOT_THE_APPS)
    if (apart[len(block) :, :, -1] > 1).any():  # the bare page, so the first rows are missing
        raise PictureError(NOT_THE_APPS)
    return grid


def _avatar(image: Image.Image, corner: Point, pitch: int, *, above: bool) -> bytes:
    """An avatar is as wide as its grid, and one cell away from it."""
    x, y = corner
    x, y = (x, y - 6 * pitch - 1) if above else (x - 6 * pitch, y + (pitch - 1) // 2)
    return _thumbnail(image.crop((x, y, x + LENGTH * pitch, y + LENGTH * pitch)))


def _thumbnail(avatar: Image.Image) -> bytes:
    """The colors well inside the circle to which an avatar is cut."""
    small = np.asarray(avatar.resize((THUMBNAIL_SIDE, THUMBNAIL_SIDE), Image.Resampling.BOX))
    from_middle = np.arange(THUMBNAIL_SIDE) - (THUMBNAIL_SIDE - 1) / 2
    return bytes(
        small[np.hypot(from_middle, from_middle[:, None]) < THUMBNAIL_SIDE / 2 - 0.7].ravel()
    )


def read_avatar(data: bytes) -> bytes:
    """The thumbnail of an avatar's own file, as it would look on a card."""
    return _thumbnail(decode(data, behind=(21, 21, 21)))


def _puzzle_in_heading(gray: NDArray[np.uint8]) -> int | None:
    """The number that ends the first line, "Wordle No. 1807", if every digit of it is clear."""
    lines = _runs(gray.max(axis=1) > BRIGHT)
    if not lines or len(lines[0]) > TALLEST_HEADING:
        return None
    line = gray[max(0, lines[0].start - 1) : lines[0].stop + 1].astype(np.float32)
    ink = (line - line.min()) / np.ptp(line).clip(min=1)
    number = _after_full_stop(ink)
    if number is None or not len(ink) < number.shape[1] < DIGITS * len(ink):
        return None
    scores = _best_split(number)
    second, best = np.sort(scores, axis=1)[:, -2:].T
    if best.min() < WORST_DIGIT or (best - second).min() < DIGIT_MARGIN:
        return None
    return int("".join(map(str, scores.argmax(axis=1))))


def _runs(flags: NDArray[np.bool_]) -> list[range]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return [range(start, stop) for start, stop in edges.reshape(-1, 2)]


def _after_full_stop(ink: Floats) -> Floats | None:
    """What follows the first stroke that lies on the line and has a space after it."""
    strokes = _runs(ink.max(axis=0) > 0.3)
    high = ink[: len(ink) * 3 // 5].max(axis=0) > 0.3
    for stroke, following in itertools.pairwise(strokes):
        low = not high[stroke.start : stroke.stop][-2:].any()
        if low and following.start - stroke.stop >= len(ink) / 5:
            return ink[:, following.start : strokes[-1].stop]
    return None


def _best_split(ink: Floats) -> Floats:
    """Each digit's likeness to 0 to 9. Digits touch, so every way to cut them apart is weighed."""
    height, width = ink.shape
    slack = height // 3  # by which a cut may miss an even split, since a 1 is narrow
    evenly = (round(width * cut / DIGITS) for cut in range(1, DIGITS))
    cuts = [[0], *(range(max(at - slack, 1), min(at + slack + 1, width)) for at in evenly), [width]]
    spans = [
        (start, stop)
        for starts, stops in itertools.pairwise(cuts)
        for start, stop in itertools.product(starts, stops)
        if height / 4 <= stop - start <= height
    ]
    if not spans:
        return np.zeros((DIGITS, 10))
    pieces = np.zeros((len(spans), height, height), np.float32)
    for piece, (start, stop) in zip(pieces, spans, strict=True):
        piece[:, : stop - start] = ink[:, start:stop]
    scores = glyphs.likeness(glyphs.framed(pieces, glyphs.boxes(pieces)), "digits").max(axis=1)

    merits = scores.max(axis=1).tolist()
    ways: dict[int, tuple[float, list[int]]] = {0: (0, [])}  # the best to each cut, with its spans
    for _ in range(DIGITS):
        longer: dict[int, tuple[float, list[int]]] = {}
        for place, (start, stop) in enumerate(spans):
            if start in ways:
                way = ways[start][0] + merits[place], [*ways[start][1], place]
                longer[stop] = max(way, longer.get(stop, way))
        ways = longer
    return scores[ways[width][1]] if width in ways else np.zeros((DIGITS, 10))
