"""The limits, and damaged pictures: the readers give the truth or a PictureError."""

import io
import random
import struct
import sys
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFilter

from bot.reading import PictureError, read_app_picture, read_screenshot
from bot.reading.pictures.decoding import decode
from tests.pictures import THEMES, app_picture, board, encoded
from tests.shares import played

READERS = [read_screenshot, read_app_picture]
WORDS = "board gourd dough roomy moist"
GRID = ("BYBBB", "YBBGB", "BGGGG", "GGGGG")


def announcing(width, height):
    """A tiny PNG whose header claims a size, so that decoding it would fail in another way."""
    data = encoded(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("size", [(5001, 5000), (16_001, 10), (60_000, 60_000)])
def test_too_many_pixels_are_refused_from_the_header(read, size):
    with pytest.raises(PictureError, match="25 million"):
        read(announcing(*size))


def test_a_webp_has_half_the_limit():
    with pytest.raises(PictureError, match="too large for a WebP"):
        read_screenshot(encoded(Image.new("RGB", (5000, 2501)), "WEBP", lossless=True, method=0))


def test_an_avif_has_half_the_limit():
    data = encoded(Image.new("RGB", (64, 64)), "AVIF")
    size_at = data.index(b"ispe") + 8
    with pytest.raises(PictureError, match="too large for an AVIF"):
        read_screenshot(data[:size_at] + struct.pack(">II", 5000, 2501) + data[size_at + 8 :])


@pytest.mark.slow
def test_the_largest_avif_that_is_allowed_has_enough_memory():
    largest = Image.new("RGBA", (5000, 2500), (9, 9, 9, 200))
    assert decode(encoded(largest, "AVIF", speed=10, subsampling="4:4:4")).size == (2500, 1250)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit on memory")
def test_an_avif_that_hides_a_huge_picture_is_refused():
    """The file is a black square of 14,000 pixels a side, whose header was changed to say 100."""
    data = Path(__file__).with_name("hidden-size.avif").read_bytes()
    assert Image.open(io.BytesIO(data)).size == (100, 100)
    with pytest.raises(PictureError, match="damaged"):
        decode(data)


@pytest.mark.parametrize("read", READERS)
def test_too_many_bytes_are_refused(read):
    with pytest.raises(PictureError, match="over 20 MB"):
        read(bytes(20 * 2**20 + 1))


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("data", [b"", b"Wordle 3/6", encoded(Image.new("RGB", (9, 9)), "TIFF")])
def test_another_kind_of_file_is_told_which_are_read(read, data):
    with pytest.raises(PictureError, match="PNG, JPEG"):
        read(data)


@pytest.mark.parametrize("read", READERS)
@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGBA", "I;16"])
@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (40, 40)])
def test_a_blank_picture_of_any_shape_is_refused(read, mode, size):
    with pytest.raises(PictureError):
        read(encoded(Image.new(mode, size)))


def damaged(image, chance):
    """A picture with one or two things done to it, and sometimes broken bytes as well."""
    for _ in range(chance.randint(1, 2)):
        width, height = image.size
        x, y = chance.randrange(width), chance.randrange(height)
        match chance.randrange(5):
            case 0:
                left, top = x // 4, y // 3
                image = image.crop((left, top, width - left // 2, max(top + 1, height - y // 2)))
            case 1:
                scale = chance.uniform(0.3, 1.3)
                image = image.resize((round(width * scale) or 1, round(height * scale) or 1))
            case 2:
                image, paint = image.copy(), chance.choice(["red", "black", "white", "gray"])
                end = chance.randrange(width), y + chance.randint(-40, 40)
                ImageDraw.Draw(image).line((x, y, *end), paint, chance.randint(1, 70))
            case 3:
                image = image.rotate(chance.uniform(-3, 3), Image.Resampling.BILINEAR)
            case 4:
                image = image.filter(ImageFilter.GaussianBlur(chance.uniform(0.3, 3)))
    if chance.random() < 0.6:
        data = bytearray(encoded(image, compress_level=1))
    else:
        data = bytearray(encoded(image, "JPEG", quality=chance.randint(10, 95)))
    if chance.random() < 0.15:
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data[: chance.randrange(len(data))] if chance.random() < 0.05 else data)


@pytest.mark.parametrize("rounds", [50, pytest.param(1000, marks=pytest.mark.slow)])
def test_a_damaged_board_is_never_misread(rounds):
    chance, rows, read = random.Random(1), tuple(played(WORDS)), 0
    boards = [board(WORDS.split(), "moist", theme=theme).reduce(2) for theme in THEMES]
    stretches = {rows[start:stop] for start in range(6) for stop in range(start, 6)}
    for _ in range(rounds):
        try:
            shot = read_screenshot(damaged(chance.choice(boards), chance))
        except PictureError:
            continue
        assert shot.rows in ({rows} if shot.whole else stretches)
        read += 1
    assert read > rounds / 3


@pytest.mark.parametrize("rounds", [150, pytest.param(2000, marks=pytest.mark.slow)])
def test_a_damaged_card_is_never_misread(rounds):
    chance, read = random.Random(2), 0
    card = Image.open(io.BytesIO(app_picture([GRID], 1986)))
    for _ in range(rounds):
        try:
            picture = read_app_picture(damaged(card, chance))
        except PictureError:
            continue
        assert picture.grids == (GRID,)
        assert picture.puzzle in (1986, None)
        read += 1
    assert read
