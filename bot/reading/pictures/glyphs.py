"""Matching a letter or a digit against templates, which `scripts/make_templates.py` draws."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.reading.pictures.lattice import Floats

TEMPLATES = Path(__file__).with_name("templates.npz")
SIDE, CAPITAL = 56, 32  # a template's side, and the height of a capital in its middle
HEIGHT, WIDTH = 20, 28  # of the frame in which glyphs are compared
TALL = 16  # a glyph in it
BLUR = 0.8  # of the frame's pixels, which evens out fonts and sizes
SOFTNESS = 0.5  # the same, of a letter as a screenshot shows it


@cache
def templates(kind: str) -> Floats:
    """The "letters" or the "digits", by font and glyph."""
    with np.load(TEMPLATES) as stored:
        images: Floats = stored[kind].astype(np.float32) / 255
    return images


def boxes(ink: Floats) -> Floats:
    """The top, bottom, left and right of each glyph, to a fraction of a pixel. Ink is 0 to 1."""
    return np.stack([*_extent(ink.max(axis=2)), *_extent(ink.max(axis=1))], axis=1)


def framed(ink: Floats, box: Floats) -> Floats:
    """Each glyph centered in the frame and scaled to one height. It keeps its proportions."""
    top, bottom, left, right = box.T
    scale = np.maximum(bottom - top, 1) / TALL
    down = _sampler((top + bottom) / 2, scale, HEIGHT, ink.shape[1])
    across = _sampler((left + right) / 2, scale, WIDTH, ink.shape[2])
    frames: Floats = down @ ink @ across.swapaxes(1, 2)
    return frames


def drawn(images: Floats, box: Floats, side: int) -> Floats:
    """Templates as they would look on a square of some side, with a capital in that box."""
    top, bottom, left, right = box
    scale = np.array([CAPITAL / (bottom - top)])
    down = _sampler(SIDE / 2 + (side - top - bottom) / 2 * scale, scale, side, SIDE, SOFTNESS)
    across = _sampler(SIDE / 2 + (side - left - right) / 2 * scale, scale, side, SIDE, SOFTNESS)
    glyphs: Floats = down[0] @ images @ across[0].T
    return glyphs


def likeness(frames: Floats, kind: str) -> Floats:
    """The correlation of each frame with each template: by frame, font and glyph."""
    # Not `@`: at this size BLAS wakes its threads, which doubles a picture's CPU time.
    scores: Floats = np.einsum("ap,fgp->afg", _standardized(frames), _standard_templates(kind))
    return scores


@cache
def _standard_templates(kind: str) -> Floats:
    images = templates(kind)
    ink = images.reshape(-1, SIDE, SIDE)
    return _standardized(framed(ink, boxes(ink))).reshape(*images.shape[:2], -1)


def _standardized(frames: Floats) -> Floats:
    flat = frames.reshape(*frames.shape[:-2], -1).astype(np.float32)
    flat = flat - flat.mean(axis=-1, keepdims=True)
    unit: Floats = flat / np.maximum(np.linalg.norm(flat, axis=-1, keepdims=True), 1e-6)
    return unit


def _extent(profiles: Floats) -> tuple[Floats, Floats]:
    """Where each profile first rises through one half, and where it last falls through it."""
    padded = np.pad(profiles, ((0, 0), (1, 1)))
    return _rise(padded) - 1, profiles.shape[1] + 1 - _rise(padded[:, ::-1])


def _rise(profiles: Floats) -> Floats:
    each = np.arange(len(profiles))
    first: NDArray[np.intp] = (profiles > 0.5).argmax(axis=1)
    low, high = profiles[each, first - 1], profiles[each, first]
    place: Floats = first + 0.5 - (high - 0.5) / np.maximum(high - low, 1e-6)
    return place.clip(0, profiles.shape[1])


def _sampler(centers: Floats, scales: Floats, size: int, source: int, blur: float = BLUR) -> Floats:
    """For each glyph, the matrix that shifts, scales and blurs it along one axis."""
    places = centers[:, None] + scales[:, None] * (np.arange(size) - (size - 1) / 2)
    spread = np.maximum(blur * scales, 0.5).astype(np.float32)[:, None, None]
    apart = places.astype(np.float32)[:, :, None] - np.arange(0.5, source, dtype=np.float32)
    # Capped, because the smallest floats are very slow to multiply.
    weights: Floats = np.exp(-np.minimum((apart / spread) ** 2 / 2, 20)) / (spread * 2.5066)
    return weights
