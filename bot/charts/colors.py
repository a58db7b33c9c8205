"""The charts' colors, and the PNG palette that is made of them."""

import io
from functools import cache
from itertools import combinations

from PIL import Image, ImageColor

PAPER, PANEL, RULE, GRAY = "#1b1d23", "#272a32", "#3d414c", "#4a4f5c"
INK, MUTED = "#f4f5f7", "#aab0bd"
# From Okabe and Ito's palette for color-blind readers, lightened to suit a dark ground.
YELLOW, SKY, ORANGE, GREEN, PINK = "#f0e442", "#56b4e9", "#f08a3c", "#2fc9a0", "#e79bc7"
VIOLET = "#9d8cff"
DEEP_BLUE = "#1769a8"  # as bright as white text allows


def mix(start: str, end: str, share: float) -> str:
    """The color that is `share` of the way from `start` to `end`."""
    channels = zip(ImageColor.getrgb(start), ImageColor.getrgb(end), strict=True)
    return "#" + "".join(f"{round(a + share * (b - a)):02x}" for a, b in channels)


def to_png(picture: Image.Image) -> bytes:
    """With a palette, the file is a third of the size and takes a third of the time."""
    png = io.BytesIO()
    indexed = picture.quantize(palette=_palette(), dither=Image.Dither.NONE)
    indexed.save(png, "PNG", compress_level=2)
    return png.getvalue()


@cache
def _palette() -> Image.Image:
    """Every color above, and the blends where two of them meet. There is room for 256."""
    bright = (INK, MUTED, YELLOW, SKY, ORANGE, GREEN, PINK, VIOLET)
    blends = [
        (PAPER, MUTED, 24),
        *((PAPER, color, 14) for color in bright if color != MUTED),
        *((one, other, 3) for one, other in combinations(bright, 2)),
        (PANEL, DEEP_BLUE, 24),
        (DEEP_BLUE, INK, 10),
        (mix(PANEL, DEEP_BLUE, 0.5), INK, 10),
    ]
    colors = [PAPER, PANEL, RULE, GRAY]
    for start, end, steps in blends:
        colors += [mix(start, end, step / steps) for step in range(1, steps + 1)]
    palette = Image.new("P", (1, 1))
    palette.putpalette(b"".join(bytes.fromhex(color[1:]) for color in dict.fromkeys(colors)))
    return palette
