"""A screenshot of a board: which rows it has, and whether any could be missing.

A dropped row passes every check of words and colors, so the rows around the board are looked at
too, and anything there that may be a guess is a reason to refuse.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from bot.reading.pictures import letters, tiles
from bot.reading.pictures.decoding import decode
from bot.reading.pictures.lattice import Floats, Lattice, lattices
from bot.reading.pictures.letters import spell
from bot.reading.pictures.tiles import (
    BLANK,
    FACE,
    GRAY,
    LUMA,
    OPEN,
    ROWS_REACHED,
    TileRow,
    without_toast,
)
from bot.reading.pictures.values import PictureError, Screenshot
from solver.feedback import ALL_GREEN, LENGTH, TURNS

MOST_LATTICES = 3  # tried from each search
PALETTES = ({GRAY, "G", "Y"}, {GRAY, "g", "y"})
FAINTEST_MARK, FAINTEST_INK = 16, 170  # gray levels from the page; tiles lie between the two
THINNEST_PAINT, THINNEST_SCRAP = 9, 4  # pixels of a cell

NO_BOARD = (
    "There is no Wordle board in that picture. "
    "Close anything that covers it, and send a screenshot that shows all six rows."
)
NO_COLORS = "The colors of that board cannot be told apart. Send a plain screenshot, in color."
BROKEN_ROW = (
    "A row of that board is cut off, covered or still turning over. "
    "Send a screenshot that shows all six rows."
)
TWO_BOARDS = "That picture has more than one board. Crop it to yours."


def read(data: bytes) -> Screenshot:
    image = decode(data)
    refusals = []
    for found in lattices(image):
        boards = []
        for lattice in found[:MOST_LATTICES]:
            try:
                boards.append(_read_board(image, lattice))
            except PictureError as error:
                refusals.append(error)
                if not boards:
                    break  # what is smaller may be only a part of the same board
        if len({board.rows for board in boards if board.rows}) > 1:
            raise PictureError(TWO_BOARDS)
        if boards:
            return max(boards, key=lambda board: bool(board.rows))
    raise refusals[0] if refusals else PictureError(NO_BOARD)


def _read_board(image: Image.Image, lattice: Lattice) -> Screenshot:
    spare = TURNS - lattice.rows
    rows = tiles.cut_out(image, lattice, range(-spare - 1, TURNS + 1))
    page = tiles.page_color([rows[number] for number in range(lattice.rows)])
    first, board, kinds = _board_rows(rows, lattice.rows, page)
    guesses = next((n for n, row in enumerate(kinds) if not _scored(row)), len(kinds))
    grid = [row.upper() for row in kinds[:guesses]]
    whole = len(kinds) == TURNS

    if not all(_open(row) for row in kinds[guesses:]) or ALL_GREEN in grid[:-1]:
        raise PictureError(BROKEN_ROW)
    in_play = guesses < len(kinds) and ALL_GREEN not in grid
    if in_play and not tiles.is_clean(board[guesses], page):
        raise PictureError(BROKEN_ROW)
    if not any(set("".join(kinds[:guesses])) <= palette for palette in PALETTES):
        raise PictureError(NO_BOARD)
    if not whole:
        more_may_follow = guesses == len(kinds) and ALL_GREEN not in grid
        beyond = [first - 1, first + guesses] if more_may_follow else [first - 1]
        if any(_may_be_a_guess(rows[number], page) for number in beyond):
            raise PictureError(BROKEN_ROW)
        if more_may_follow and all(rows[number].in_view for number in beyond):
            raise PictureError(BROKEN_ROW)  # no crop took the other rows, so something covers them
    if not grid:
        if not whole and not letters.is_typed(board[0]):
            raise PictureError(NO_BOARD)  # any table has empty squares
        return Screenshot((), whole)

    scored = board[:guesses]
    losses = letters.losses(scored, lattice.down)
    if not tiles.has_one_gray(scored, grid):
        raise PictureError(NO_COLORS)
    words = spell(losses, grid, under_toast=any(row.covered.any() for row in scored))
    top = lattice.top + first * lattice.down
    framing = tuple(at / image.width for at in (image.height, lattice.left, top, lattice.across))
    return Screenshot(tuple(zip(words, grid, strict=True)), whole, framing)


def _board_rows(
    rows: dict[int, TileRow], found: int, page: Floats
) -> tuple[int, list[TileRow], list[str]]:
    """The number of the first row, the rows from there on, and the kinds of cell in each.

    The search for squares can miss a row, if its outlines are faint or a toast is over it.
    """
    first = 0 if rows[0].in_view else 1
    last = found - 1 if rows[found - 1].in_view else found - 2
    if first > last:
        raise PictureError(BROKEN_ROW)
    while last - first < TURNS - 1 and first - 1 in rows and rows[first - 1].in_view:
        above = tiles.kinds(without_toast(rows[first - 1], page), page)
        if not (_scored(above) or _open(above)):
            break
        if _open(above) and _scored(tiles.kinds(rows[first], page)):
            break  # no empty row is above a guess, so these outlines are something else
        first -= 1
    board = [rows[number] for number in range(first, first + TURNS) if number in rows]
    board[:ROWS_REACHED] = [
        without_toast(row, page) if row.in_view else row for row in board[:ROWS_REACHED]
    ]
    kinds = [tiles.kinds(row, page) for row in board[: last - first + 1]]
    if len(kinds) > 1 and set(kinds[-1]) <= {OPEN, BLANK} and not _open(kinds[-1]):
        kinds.pop()  # a stray square under the board
    while len(kinds) < len(board) and rows[first + len(kinds)].in_view:
        row = tiles.kinds(board[len(kinds)], page)
        if not (_scored(row) or _open(row)):
            break
        kinds.append(row)
    return first, board[: len(kinds)], kinds


def _scored(row: str) -> bool:
    return set(row.upper()) <= set("GYB")


def _open(row: str) -> bool:
    """Whether a row is empty or typed. A pointer or a finger's trace may lie on one tile of it."""
    return row.count(OPEN) >= LENGTH - 2 and not set(row.upper()) & set("GYB")


def _may_be_a_guess(row: TileRow, page: Floats) -> bool:
    """Whether the place of a row has paint or scraps of tiles, as far as it is in the picture.

    The page's header may be there too, but that is only thin rules and strokes of ink.
    """
    seen, apart = row.seen[:, FACE, FACE], abs(row.luma - page @ LUMA)[:, FACE, FACE]

    def shares(marked: NDArray[np.bool_], thickness: int) -> Floats:
        solid = ndimage.grey_opening(marked | ~seen, (1, thickness, thickness)) & seen
        found: Floats = solid.sum(axis=(1, 2)) / np.maximum(seen.sum(axis=(1, 2)), 1)
        return found

    paint = shares(apart > FAINTEST_MARK, THINNEST_PAINT) > 0.3
    scraps = shares((apart > FAINTEST_MARK) & (apart < FAINTEST_INK), THINNEST_SCRAP) > 0.02
    return bool((paint | scraps).sum() >= 3)
