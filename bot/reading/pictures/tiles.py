"""The tiles of a lattice, cut out at one size: what color each is, and what a toast hides.

The toast is the box with a word such as "Splendid" that hangs over the middle of the board. Its
height on the page depends on the screen, so it may cover a row's head or its foot.
"""

import colorsys
import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.reading.pictures.lattice import Floats, Lattice
from solver.feedback import LENGTH

PITCH = 64  # pixels of a cell as it is cut out: a tile, and half of the gap on each side
MARGIN = 9  # from a cell's edge to its face, which is clear of any gap or outline
FACE = slice(MARGIN, PITCH - MARGIN)
RIM = 4  # the outer pixels of the face, which no letter reaches
SAME = 22  # levels by which a pixel may differ from its tile's color, as JPEG makes it
SAME_GRAY = 14  # levels between gray tiles; without its color, a light green is 20 from them
LUMA = np.array([0.299, 0.587, 0.114], np.float32)

OPEN, BLANK, OTHER = "o", " ", "?"  # an empty or typed tile; the bare page; anything else
GRAY = "B"
# By hue, which a color profile or a dimmed screen hardly moves. High contrast is in lower case.
HUES = {"G": (85, 165), "Y": (38, 64), "g": (8, 33), "y": (190, 222)}

ROWS_REACHED = 2  # from the top of the board
MIDDLE = LENGTH // 2
HEAD = slice(MARGIN - 1, MARGIN + 2)  # the strips of a tile, of which one stays in view
FOOT = slice(PITCH - MARGIN - 2, PITCH - MARGIN + 1)
DIFFERENT = 14  # gray levels, few enough to notice a toast that has almost faded
CORNER = 4  # pixels by which a rounded corner makes the toast look narrower


@dataclass(frozen=True)
class TileRow:
    """Five cells side by side."""

    pixels: NDArray[np.uint8]  # by column, y, x and channel
    seen: NDArray[np.bool_]  # the same without channels: False beyond the picture's edge
    covered: NDArray[np.bool_]  # by a toast, and so not seen either

    @property
    def in_view(self) -> bool:
        """Whether the picture has enough of these tiles to hold all of any letter."""
        middle = slice(PITCH // 2 - 17, PITCH // 2 + 17)
        return bool(self.seen[:, middle, middle].all())

    @cached_property
    def luma(self) -> Floats:
        luma: Floats = self.pixels.astype(np.float32) @ LUMA
        return luma

    @cached_property
    def fills(self) -> tuple[Floats, Floats]:
        """Each tile's color, and the share of its rim that has it."""
        down, across = _rim()
        colors, shares = np.zeros((LENGTH, 3), np.float32), np.zeros(LENGTH)
        rims = zip(self.pixels[:, down, across], self.seen[:, down, across], strict=True)
        for column, (pixels, seen) in enumerate(rims):
            if len(pixels := pixels[seen]):
                colors[column] = np.sort(pixels, axis=0, kind="stable")[len(pixels) // 2]
                alike = abs((pixels - colors[column]) @ LUMA) < SAME
                shares[column] = np.count_nonzero(alike) / len(pixels)
        return colors, shares

    def hiding(self, hidden: NDArray[np.bool_]) -> "TileRow":
        return TileRow(self.pixels, self.seen & ~hidden, hidden) if hidden.any() else self


def cut_out(image: Image.Image, lattice: Lattice, rows: range) -> dict[int, TileRow]:
    """Rows of the lattice by number, which may lie beyond those that were found."""
    left = lattice.left - lattice.across / 2
    top = lattice.top + (rows.start - 0.5) * lattice.down
    right, bottom = left + LENGTH * lattice.across, top + len(rows) * lattice.down
    x = left + (np.arange(LENGTH * PITCH) + 0.5) * lattice.across / PITCH
    y = top + (np.arange(len(rows) * PITCH) + 0.5) * lattice.down / PITCH
    seen_x, seen_y = (x > 0.5) & (x < image.width - 0.5), (y > 0.5) & (y < image.height - 0.5)
    box = (
        max(0, left + seen_x.argmax() * lattice.across / PITCH),
        max(0, top + seen_y.argmax() * lattice.down / PITCH),
        min(image.width, right - seen_x[::-1].argmax() * lattice.across / PITCH),
        min(image.height, bottom - seen_y[::-1].argmax() * lattice.down / PITCH),
    )
    size = int(seen_x.sum()), int(seen_y.sum())
    part = image.resize(size, Image.Resampling.HAMMING, box, reducing_gap=1)
    canvas = Image.new("RGB", (len(x), len(y)))
    canvas.paste(part, (int(seen_x.argmax()), int(seen_y.argmax())))
    pixels = np.asarray(canvas).reshape(len(rows), PITCH, LENGTH, PITCH, 3).swapaxes(1, 2)
    seen = np.outer(seen_y, seen_x).reshape(len(rows), PITCH, LENGTH, PITCH).swapaxes(1, 2)
    nothing = np.zeros_like(seen[0])
    return {row: TileRow(pixels[place], seen[place], nothing) for place, row in enumerate(rows)}


def page_color(rows: list[TileRow]) -> Floats:
    """The color in the gaps between tiles."""
    gaps = [row.pixels[1:, :, 0][row.seen[1:, :, 0]] for row in rows]
    color: Floats = np.median(np.concatenate(gaps), axis=0)
    return color


def pageward(page: Floats) -> int:
    """The way from a tile's brightness to the page's: 1 in a light theme, and -1 in a dark one."""
    return 1 if page @ LUMA > 100 else -1


@cache
def _rim() -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The y and x of every third pixel of a face's rim."""
    rim = np.zeros((PITCH, PITCH), np.bool_)
    rim[FACE, FACE] = True
    rim[MARGIN + RIM : -MARGIN - RIM, MARGIN + RIM : -MARGIN - RIM] = False
    down, across = np.nonzero(rim)
    return down[::3], across[::3]


def kinds(row: TileRow, page: Floats) -> str:
    """What each cell is: one of the colors, OPEN, BLANK or OTHER."""
    colors, shares = row.fills
    # A filled tile fades to the page at its edge. An open one has an outline, which goes the
    # other way. That holds however blurred the gaps are, and however dim the screen.
    seen = _edges(row.seen)
    shift = (_edges(row.luma) - (colors @ LUMA)[:, None, None, None]) * seen * pageward(page)
    steps = shift.sum(axis=3) / np.maximum(seen.sum(axis=3), 1)
    leanings = steps.max(axis=2).clip(min=0) + steps.min(axis=2).clip(max=0)
    return "".join(
        _kind(color, leaning, page) if share > 0.65 else OTHER
        for color, share, leaning in zip(colors, shares, leanings, strict=True)
    )


def is_clean(row: TileRow, page: Floats) -> bool:
    """Whether an open row is just that, and no guess that was painted over in the page's color."""
    colored = (np.ptp(row.pixels - page.astype(np.int16), axis=3) > 28) & row.seen
    colored[:, : MARGIN - 3] = False  # the row above bleeds into this
    letter = slice(MARGIN + RIM, -MARGIN - RIM)
    colored[:, letter, letter] = False  # some screens give a typed letter colored fringes
    colors, shares = row.fills
    # A typed letter stands out from the page. One that goes the page's way is on a filled tile.
    ink = (row.luma - (colors @ LUMA)[:, None, None]) * row.seen * pageward(page)
    if ((ink[:, letter, letter] > 2 * SAME).mean(axis=(1, 2)) > 0.03).sum() >= 3:
        return False
    return bool((colored.mean(axis=(1, 2)) > 0.005).sum() < 2 and (shares > 0.97).sum() >= 4)


def has_one_gray(rows: list[TileRow], grid: list[str]) -> bool:
    """Whether the gray tiles are all alike. If not, some have only lost their color."""
    levels = np.concatenate([row.fills[0] @ LUMA for row in rows])
    grays = levels[[kind == GRAY for kind in "".join(grid)]]
    return not len(grays) or bool(np.ptp(grays) <= SAME_GRAY)


def _edges(cells: NDArray[np.generic]) -> Floats:
    """The strips between each face and its cell's edges: by column, side, depth and length."""
    along, near, far = slice(MARGIN, -MARGIN, 3), slice(MARGIN), slice(-MARGIN, None)
    turned = cells.swapaxes(1, 2)
    sides = [view[:, edge, along] for view in (cells, turned) for edge in (near, far)]
    return np.stack(sides, axis=1, dtype=np.float32)


def _kind(color: Floats, leanings: Floats, page: Floats) -> str:
    hue, saturation, brightest = colorsys.rgb_to_hsv(*color.tolist())
    _, second, third, most = sorted(leanings.tolist())  # of the four sides
    if round(saturation * brightest) <= 17 or abs(color - page).max() <= 10:
        if most > 7 and second + third >= 0:
            return GRAY
        return OPEN if third < -3 else BLANK
    for kind, (low, high) in HUES.items():
        # A dark or dull blue is what some imitations of the game use for gray.
        strong = saturation > 0.3 and brightest > 110 if kind == "y" else saturation > 0.2
        if low <= math.floor(hue * 360) <= high and strong and most > 7:
            return kind
    return OTHER


def without_toast(row: TileRow, page: Floats) -> TileRow:
    """A row, less what a toast covers of it. Mostly that is nothing."""
    head, foot = (np.median(row.luma[MIDDLE, strip, FACE]) for strip in (HEAD, FOOT))
    # A toast is white on a dark page and black on a light one, so further from it than any tile.
    on_foot = (head - foot) * pageward(page) > DIFFERENT
    if on_foot and row.seen[MIDDLE, HEAD, FACE].all() and row.seen[MIDDLE, FOOT, FACE].all():
        return row.hiding(_from_above(row.luma[:, ::-1], row.seen[:, ::-1])[:, ::-1])
    return row.hiding(_from_above(row.luma, row.seen))


def _from_above(luma: Floats, seen: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The pixels, by column, y and x, under a toast that leaves the foot of each tile in view."""
    fills = np.median(luma[:, FOOT, FACE], axis=(1, 2))
    unlike = (abs(luma - fills[:, None, None]) > DIFFERENT) & seen
    hidden = np.zeros((PITCH, LENGTH * PITCH), np.bool_)

    # No letter reaches both sides of its tile's rim, and a toast does.
    sides = np.r_[MARGIN : MARGIN + RIM, PITCH - MARGIN - RIM : PITCH - MARGIN]
    across = np.flatnonzero(unlike[MIDDLE, MARGIN : FOOT.start, sides].mean(axis=0) > 0.7)
    if len(across):
        bottom = MARGIN + int(across[-1]) + 1
        line = unlike[:, max(MARGIN, bottom - CORNER)].copy()  # under the toast's own word
        line[:, :MARGIN] = line[:, -MARGIN:] = True
        middle = LENGTH * PITCH // 2
        # It is centered, so the shorter arm is the true one if the other runs on into a letter.
        arms = line.ravel()[middle:] & line.ravel()[middle - 1 :: -1]
        arms[: PITCH // 2] = True
        reach = int(np.append(arms, False).argmin()) + CORNER
        hidden[:bottom, max(0, middle - reach) : middle + reach] = True
    return hidden.reshape(PITCH, LENGTH, PITCH).swapaxes(0, 1)
