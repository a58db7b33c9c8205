"""Draw the letter and digit templates of the picture readers, and copy their fonts' notices.

The fonts are openly licensed, and come from Fontsource's packages. In an empty folder:

    npm install @fontsource/{libre-franklin,arimo,roboto,inter,clear-sans,open-sans,dejavu-sans}

Then give this script that folder's `node_modules/@fontsource`.
"""

import argparse
import shutil
import string
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from bot.reading.pictures import glyphs

# The game's own Franklin, and the likes of what devices put in its place.
LETTER_FONTS = [
    ("libre-franklin", 600),
    ("libre-franklin", 700),
    ("arimo", 700),
    ("roboto", 700),
    ("inter", 700),
    ("clear-sans", 700),
    ("open-sans", 700),
    ("dejavu-sans", 700),
]
DIGIT_FONTS = [
    ("libre-franklin", 500),
    ("libre-franklin", 600),
    ("arimo", 400),
    ("arimo", 700),
    ("inter", 500),
    ("dejavu-sans", 400),
    ("dejavu-sans", 700),
]
FINER = 4  # each template is drawn so many times too large, and shrunk


def draw(file: Path, characters: str) -> NDArray[np.uint8]:
    """Each character centered on its template, and standing on the same line as the others."""
    side, capital = glyphs.SIDE * FINER, glyphs.CAPITAL * FINER
    height = -ImageFont.truetype(file, 1000).getbbox("H", anchor="ls")[1]
    font = ImageFont.truetype(file, capital * 1000 / height)
    templates = []
    for character in characters:
        image = Image.new("L", (2 * side, side))
        ImageDraw.Draw(image).text((side, (side + capital) / 2), character, 255, font, "ms")
        left, _, right, _ = image.getbbox() or (0, 0, 0, 0)
        start = (left + right - side) // 2
        templates.append(np.asarray(image.crop((start, 0, start + side, side)).reduce(FINER)))
    return np.stack(templates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="the folder node_modules/@fontsource")
    folder = parser.parse_args().fonts

    def drawn(fonts: list[tuple[str, int]], characters: str) -> NDArray[np.uint8]:
        files = (f"{name}/files/{name}-latin-{weight}-normal.woff" for name, weight in fonts)
        return np.stack([draw(folder / file, characters) for file in files])

    np.savez_compressed(
        glyphs.TEMPLATES,
        letters=drawn(LETTER_FONTS, string.ascii_uppercase),
        digits=drawn(DIGIT_FONTS, string.digits),
    )
    for name in {name for name, _ in LETTER_FONTS + DIGIT_FONTS}:
        shutil.copy(folder / name / "LICENSE", glyphs.TEMPLATES.parent / "notices" / f"{name}.txt")


if __name__ == "__main__":
    main()
