"""One day's games side by side: each player's colors, name and score, and never a letter.

It is drawn with Pillow, since matplotlib takes several times as long over so many names. Each color
has a shape of its own, so the picture reads without them too.
"""

import io
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from bot.charts import Chart
from bot.charts.card import GREEN, INK, MAX_ALT, MUTED, PANEL, PAPER, SKY, YELLOW
from bot.charts.fonts import drawable, font_file
from bot.core.names import plain

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont

# In pixels. A phone shows the picture at half this size.
WIDTH, MARGIN, HEADING, FOOT = 720, 16, 64, 44
NAME_SIZE, SCORE_SIZE, LABELS, ROW_GAP = 22, 24, 60, 16
MOST_GAMES = 36  # six rows of six, beyond which a phone would shrink the picture
BARE_ROWS = 2  # the height of a score that has no grid
GRAY = "#4a4f5c"


class ShownGame(NamedTuple):
    """A person's or a strategy's game, as far as everyone may see it."""

    name: str
    score: str  # such as 4/6
    grid: Sequence[str]  # empty for a bare score
    is_strategy: bool = False
    crown: bool = False


def grids_chart(title: str, games: Sequence[ShownGame]) -> Chart:
    """The games in the order given. If there are too many, the last people are only counted."""
    from PIL import Image, ImageDraw

    room = MOST_GAMES - sum(game.is_strategy for game in games)
    left_out = [game for game in games if not game.is_strategy][room:]
    shown = [game for game in games if not any(game is other for other in left_out)]
    columns = 4 if len(shown) <= 8 else 5 if len(shown) <= 20 else 6
    column = (WIDTH - 2 * MARGIN) // columns
    pitch = (column - 14) // 5
    rows = [shown[start : start + columns] for start in range(0, len(shown), columns)]
    heights = [
        LABELS + pitch * max(len(g.grid) or BARE_ROWS for g in row) + ROW_GAP for row in rows
    ]

    picture = Image.new("RGB", (WIDTH, HEADING + sum(heights) + FOOT), PAPER)
    pen, top = ImageDraw.Draw(picture), HEADING
    key: list[tuple[str, str]] = []
    pen.text((MARGIN, 16), title, INK, _font(30))
    for row, height in zip(rows, heights, strict=True):
        for place, game in enumerate(row):
            left = MARGIN + place * column
            _write_labels(pen, game, left, top, column - 8, key)
            _paste_grid(picture, game.grid, left, top + LABELS, pitch)
        top += height
    _write_foot(picture, pen, top, len(left_out))

    png = io.BytesIO()
    picture.save(png, "PNG", compress_level=2)
    return Chart(png.getvalue(), _description(title, shown, len(left_out)), tuple(key))


def _write_labels(
    pen: "ImageDraw", game: ShownGame, left: int, top: int, room: int, key: list[tuple[str, str]]
) -> None:
    """A name that no one font can draw gets a number, which `key` explains."""
    name = drawable(game.name) or ""
    if not name or not (file := font_file(name)):
        name, file = f"#{len(key) + 1}", None
        key.append((name, game.name))
    font, color = _font(NAME_SIZE, file), SKY if game.is_strategy else INK
    pen.text((left, top), _shortened(name, font, room), color, font)
    score = f"{game.score} ★" if game.crown else game.score
    pen.text((left, top + 28), score, YELLOW if game.crown else color, _font(SCORE_SIZE))


def _shortened(name: str, font: "FreeTypeFont", room: int) -> str:
    """A cut name keeps its last letter, which tells apart names that begin alike."""
    if (width := font.getlength(name)) <= room:
        return name
    kept = int(len(name) * room / width)
    while kept > 1 and font.getlength(f"{name[:kept].rstrip()}…{name[-1]}") > room:
        kept -= 1
    return f"{name[:kept].rstrip()}…{name[-1]}"


def _paste_grid(picture: "Image", grid: Sequence[str], left: int, top: int, pitch: int) -> None:
    if not grid:
        picture.paste(_no_grid(pitch), (left, top))
    for row, colors in enumerate(grid):
        for place, color in enumerate(colors):
            picture.paste(_tile(color, pitch), (left + place * pitch, top + row * pitch))


def _write_foot(picture: "Image", pen: "ImageDraw", top: int, left_out: int) -> None:
    font, left = _font(20), MARGIN
    for color, meaning in (("G", "right place"), ("Y", "wrong place")):
        picture.paste(_tile(color, 22), (left, top + 4))
        pen.text((left + 28, top + 2), meaning, MUTED, font)
        left += 56 + int(font.getlength(meaning))
    if left_out:
        pen.text((WIDTH - MARGIN, top + 2), f"and {left_out:,} more", MUTED, font, anchor="ra")


@cache
def _tile(color: str, pitch: int) -> "Image":
    """A square for green, a ring for yellow, and a dot for gray. Shrinking smooths its edges."""
    from PIL import Image, ImageDraw

    tile = Image.new("RGB", (120, 120), PAPER)
    pen = ImageDraw.Draw(tile)
    if color == "G":
        pen.rounded_rectangle((0, 0, 104, 104), 14, GREEN)
    elif color == "Y":
        pen.ellipse((2, 2, 102, 102), outline=YELLOW, width=30)
    else:
        pen.rounded_rectangle((24, 24, 80, 80), 12, GRAY)
    return tile.resize((pitch, pitch), Image.Resampling.LANCZOS)


@cache
def _no_grid(pitch: int) -> "Image":
    from PIL import Image, ImageDraw

    panel = Image.new("RGB", (5 * pitch - 3, BARE_ROWS * pitch - 3), PANEL)
    middle = panel.width / 2, panel.height / 2
    ImageDraw.Draw(panel).text(middle, "no grid", MUTED, _font(20), anchor="mm")
    return panel


@cache
def _font(size: int, file: str | None = None) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(file or str(font_file("A")), size)


def _description(title: str, shown: Sequence[ShownGame], left_out: int) -> str:
    scores = ", ".join(f"{plain(game.name)[:20]} {game.score}" for game in shown)
    more = f", and {left_out:,} more" if left_out else ""
    text = f"{title}: each game's rows of colors, with no letters. {scores}{more}."
    return text if len(text) <= MAX_ALT else text[: MAX_ALT - 1] + "…"
