"""The words on a board: how well each letter fits each tile, and the one legal game that fits."""

import itertools
import math

import numpy as np
from numpy.typing import NDArray

from bot.reading.pictures import glyphs
from bot.reading.pictures.lattice import Floats
from bot.reading.pictures.tiles import FACE, LUMA, PITCH, TileRow
from bot.reading.pictures.values import PictureError
from solver.feedback import LENGTH, to_pattern
from solver.pool import load_pool

FAINTEST = 20  # gray levels between a letter and its tile
HEIGHTS = (0.14 * PITCH, 0.62 * PITCH)  # of a letter
SMALLEST = 6.5  # pixels of the picture; in a shorter letter, M and N run together
WORST_MATCH = 0.82  # a correlation; no true letter of a real board was under 0.9
WORST_PART = 0.3  # the least misfit, past which what shows of a hidden letter is no letter's
PART_WEIGHT = 0.45  # part of a letter is weaker evidence than all of one
NOISE = 1.5  # added to a part's ink, so that a sliver says next to nothing
SHIFTS = [(down, across) for down in (-0.3, 0.3) for across in (-1.2, -0.6, 0, 0.6, 1.2)]

NO_LETTERS = (
    "That grid has no letters. Send a screenshot of the board itself, or paste the squares as text."
)
UNCLEAR = (
    "Some letters in that picture are too covered, small or blurred to be sure of. "
    "Send a new screenshot, or type the words."
)

MOST_LOSS = 0.035  # of a row: any more, and the word on the tiles is some other one
MARGIN = 0.025  # by which the best game must beat the next
MOST_GAMES = 2000


def losses(rows: list[TileRow], pitch: float) -> Floats:
    """By row, column and letter: how much worse it fits than the tile's best letter.

    `pitch` is in the picture's own pixels.
    """
    ink = np.concatenate([_ink(row) for row in rows])
    covered = np.concatenate([row.covered[:, FACE, FACE] for row in rows])
    clear = ~covered.any(axis=(1, 2))
    peaks = ink.max(axis=(1, 2))
    if not clear.any() or np.median(peaks[clear]) < FAINTEST:
        raise PictureError(NO_LETTERS)
    # What shows of a hidden letter may be nothing but the toast's own blurred edge.
    peaks[~clear] = np.maximum(peaks[~clear], np.median(peaks[clear]) * 0.7)
    ink /= np.maximum(peaks, FAINTEST * 2)[:, None, None]

    boxes = glyphs.boxes(ink[clear])
    heights = boxes[:, 1] - boxes[:, 0]
    usual = np.median(heights)
    scores = glyphs.likeness(glyphs.framed(ink[clear], boxes), "letters")
    best = scores.max(axis=(1, 2))
    # Q and J may hang below the line.
    even = heights.min() > 0.8 * usual and heights.max() < 1.4 * usual
    if best.min() < WORST_MATCH or not even or not HEIGHTS[0] < usual < HEIGHTS[1]:
        raise PictureError(UNCLEAR)
    if usual * pitch / PITCH < SMALLEST:
        raise PictureError(UNCLEAR)

    found = np.zeros((len(ink), 26))
    found[clear] = best[:, None] - scores.max(axis=1)
    fonts = np.argsort(-scores.max(axis=2).mean(axis=0))[:3]
    for tile in np.flatnonzero(~clear):
        found[tile] = _part_losses(ink[tile], ~covered[tile], np.median(boxes, axis=0), fonts)
    return found.reshape(len(rows), LENGTH, 26)


def is_typed(row: TileRow) -> bool:
    """Whether an open row begins with a letter."""
    ink = _ink(row)[:1]
    ink /= max(ink.max(), FAINTEST * 2)
    return bool(glyphs.likeness(glyphs.framed(ink, glyphs.boxes(ink)), "letters").max() > 0.9)


def _ink(row: TileRow) -> Floats:
    """How far each pixel of the faces is from its tile's brightness, whichever way."""
    colors, _ = row.fills
    ink: Floats = abs(row.luma - (colors @ LUMA)[:, None, None]) * row.seen
    return ink[:, FACE, FACE]


def _part_losses(
    ink: Floats, shown: NDArray[np.bool_], box: Floats, fonts: NDArray[np.intp]
) -> Floats:
    """Compare only what shows, placed where the board's other letters stand in their tiles."""
    templates = glyphs.templates("letters")[fonts]
    misfits = []
    for shift in SHIFTS:
        patterns = glyphs.drawn(templates, box + np.repeat(shift, 2), len(ink))[..., shown]
        apart = ((ink[shown] - patterns) ** 2).sum(axis=2)
        misfits.append(apart / ((ink[shown] ** 2 + patterns**2).sum(axis=2) + NOISE))
    misfit = np.min(misfits, axis=(0, 1))
    if misfit.min() > WORST_PART:
        raise PictureError(UNCLEAR)
    loss: Floats = (misfit - misfit.min()) * PART_WEIGHT
    return loss


def spell(losses: Floats, grid: list[str], *, under_toast: bool) -> list[str]:
    """The legal guesses of least loss for which some answer gives every row's colors."""
    pool = load_pool()
    word_losses = np.sum([losses[:, at, pool.letters[:, at]] for at in range(LENGTH)], axis=0)
    choices = [np.flatnonzero(row <= MOST_LOSS + MARGIN).tolist() for row in word_losses]
    for number, row in enumerate(word_losses, 1):
        if row.min() > MOST_LOSS:
            raise PictureError(
                f"Row {number} of that picture does not read as a word that Wordle accepts. "
                "Send a clearer screenshot, or type the words."
            )
    if math.prod(map(len, choices)) > MOST_GAMES:
        raise _in_doubt(under_toast=False)

    # Each guess's possible answers as the bits of one number, so that rows combine quickly.
    options = [
        [
            (float(row[guess]), guess, _bits(pool.patterns(guess, pool.everything) == pattern))
            for guess in guesses
        ]
        for row, guesses, pattern in zip(word_losses, choices, map(to_pattern, grid), strict=True)
    ]
    games = []
    for game in itertools.product(*options):
        answers = -1
        for _, _, fitting in game:
            answers &= fitting
        if answers:
            games.append(([loss for loss, _, _ in game], [guess for _, guess, _ in game]))
    games.sort(key=lambda game: sum(game[0]))
    if not games or max(games[0][0]) > MOST_LOSS:
        raise PictureError(
            "No answer gives the colors in that picture, so it may be of another game. "
            "If it is Wordle, type the words."
        )
    if len(games) > 1 and sum(games[1][0]) - sum(games[0][0]) < MARGIN:
        raise _in_doubt(under_toast=under_toast)
    return [pool.words[guess] for guess in games[0][1]]


def _bits(flags: np.ndarray) -> int:
    return int.from_bytes(np.packbits(flags).tobytes())


def _in_doubt(*, under_toast: bool) -> PictureError:
    if under_toast:
        return PictureError(
            "The message over the board hides a letter, and more than one word fits. "
            "Send a screenshot without it, or type the words."
        )
    return PictureError(
        "That picture is too small or blurred to be sure of every word. "
        "Send a larger screenshot, or type the words."
    )
