"""Bytes to pixels, within the limits."""

import io
import math
import subprocess
import sys
from pathlib import Path

from PIL import Image, ImageOps

from bot.reading.pictures.values import MOST_PIXELS, FormatError, PictureError, check_size

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF")  # told apart by content, since names mislead
# Their decoders take twice the memory, so they may have half the pixels.
COSTLY_FORMATS = {"WEBP": "a WebP", "AVIF": "an AVIF"}
WORKING_PIXELS = 9_000_000  # a picture with more is shrunk at once, to free its memory
AVIF_TO_PNG = Path(__file__).with_name("avif.py")
AVIF_TIMEOUT = 20  # seconds


def decode(data: bytes, behind: tuple[int, int, int] | None = None) -> Image.Image:
    """The picture's first frame, upright and in RGB. `behind` shows where it is transparent."""
    check_size(len(data))
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
        check_size(len(data), *image.size)
        costly = COSTLY_FORMATS.get(image.format or "")
        if costly and image.width * image.height > MOST_PIXELS // 2:
            raise PictureError(
                f"That picture is too large for {costly}. Send it as a PNG or a JPEG."
            )
        if image.format == "AVIF":
            image = _decode_avif(data)
        if image.width * image.height > WORKING_PIXELS:  # a JPEG can be halved as it is decoded
            image.draft(None, (image.width // 2, image.height // 2))
        ImageOps.exif_transpose(image, in_place=True)
        if behind:
            image = Image.alpha_composite(
                Image.new("RGBA", image.size, behind), image.convert("RGBA")
            )
        image = image if image.mode == "RGB" else image.convert("RGB")
        return shrunk(image, WORKING_PIXELS)[0]
    except PictureError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise PictureError(
            f"That picture has over {MOST_PIXELS // 10**6} million pixels. Send a plain screenshot."
        ) from None
    except Exception as error:  # Pillow's decoders raise many kinds for a damaged file
        raise FormatError(
            "That file is damaged, or is not a PNG, JPEG, WebP, GIF or AVIF picture. "
            "Send a screenshot in one of those formats."
        ) from error


def shrunk(image: Image.Image, pixels: int) -> tuple[Image.Image, int]:
    """A picture made smaller by a whole factor until it has at most so many pixels; the factor."""
    factor = math.ceil(math.sqrt(image.width * image.height / pixels))
    return image.reduce(factor) if factor > 1 else image, factor


def _decode_avif(data: bytes) -> Image.Image:
    command = [sys.executable, "-P", str(AVIF_TO_PNG)]
    done = subprocess.run(
        command, input=data, capture_output=True, check=True, timeout=AVIF_TIMEOUT
    )
    return Image.open(io.BytesIO(done.stdout), formats=["PNG"])
