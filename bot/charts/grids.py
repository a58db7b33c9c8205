"""One day's games side by side: each player's colors, name and score, and never a letter.

Each color has a shape of its own, so the picture reads without them too.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from unicodedata import category

from PIL import Image, ImageDraw

from bot.charts import Chart
from bot.charts.card import MAX_ALT
from bot.charts.colors import GRAY, GREEN, INK, MUTED, PANEL, PAPER, SKY, YELLOW, to_png
from bot.charts.fonts import drawable
from bot.charts.lettering import width, write
from bot.core.names import plain

# In pixels. A phone shows the picture at half this size.
WIDTH, MARGIN, HEADING, FOOT = 720, 16, 64, 44
NAME_SIZE, SCORE_SIZE, LABELS, ROW_GAP = 22, 24, 60, 16
MOST_GAMES = 36  # six rows of six, beyond which a phone would shrink the picture
BARE_ROWS = 2  # the height of a score that has no grid


class ShownGame(NamedTuple):
    """A person's or a strategy's game, as far as everyone may see it."""

    name: str
    score: str  # such as 4/6
    grid: Sequence[str]  # empty for a bare score
    is_strategy: bool = False
    crown: bool = False


def grids_chart(title: str, games: Sequence[ShownGame]) -> Chart:
    """The games in the order given. If there are too many, the last people are only counted."""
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
    top = HEADING
    key: list[tuple[str, str]] = []
    write(picture, MARGIN, 44, title, INK, 30)
    for row, height in zip(rows, heights, strict=True):
        for place, game in enumerate(row):
            left = MARGIN + place * column
            _write_labels(picture, game, left, top, column - 8, key)
            _paste_grid(picture, game.grid, left, top + LABELS, pitch)
        top += height
    _write_foot(picture, top, len(left_out))

    return Chart(to_png(picture), _description(title, shown, len(left_out)), tuple(key))


def _write_labels(
    picture: Image.Image,
    game: ShownGame,
    left: int,
    top: int,
    room: int,
    key: list[tuple[str, str]],
) -> None:
    """A name that cannot be drawn gets a number, which `key` explains."""
    if not (name := _shortened(drawable(game.name) or "", room)):
        name = f"#{len(key) + 1}"
        key.append((name, game.name))
    color = SKY if game.is_strategy else INK
    write(picture, left, top + 21, name, color, NAME_SIZE)
    score = f"{game.score} ★" if game.crown else game.score
    write(picture, left, top + 51, score, YELLOW if game.crown else color, SCORE_SIZE)


def _shortened(name: str, room: int) -> str:
    """A cut name keeps its last letter, which tells apart names that begin alike.

    It is empty if not even its first and last letters fit.
    """
    if (whole := width(name, NAME_SIZE)) <= room:
        return name
    # A vowel sign or an accent cannot stand without its letter.
    last = max((at for at, char in enumerate(name) if category(char)[0] != "M"), default=0)
    most, end = int(len(name) * room / whole), name[last : last + 3]
    cuts = (f"{name[:kept].rstrip()}…{end}" for kept in range(most, 0, -1))
    return next((cut for cut in cuts if width(cut, NAME_SIZE) <= room), "")


def _paste_grid(picture: Image.Image, grid: Sequence[str], left: int, top: int, pitch: int) -> None:
    if not grid:
        picture.paste(_no_grid(pitch), (left, top))
    for row, colors in enumerate(grid):
        for place, color in enumerate(colors):
            picture.paste(_tile(color, pitch), (left + place * pitch, top + row * pitch))


def _write_foot(picture: Image.Image, top: int, left_out: int) -> None:
    left, baseline = MARGIN, top + 21
    for color, meaning in (("G", "right place"), ("Y", "wrong place")):
        picture.paste(_tile(color, 22), (left, top + 4))
        left = int(write(picture, left + 28, baseline, meaning, MUTED, 20)) + 28
    if left_out:
        write(picture, WIDTH - MARGIN, baseline, f"and {left_out:,} more", MUTED, 20, "right")


@cache
def _tile(color: str, pitch: int) -> Image.Image:
    """A square for green, a ring for yellow, and a dot for gray. Shrinking smooths its edges."""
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
def _no_grid(pitch: int) -> Image.Image:
    panel = Image.new("RGB", (5 * pitch - 3, BARE_ROWS * pitch - 3), PANEL)
    write(panel, panel.width / 2, panel.height / 2 + 7, "no grid", MUTED, 20, "center")
    return panel


def _description(title: str, shown: Sequence[ShownGame], left_out: int) -> str:
    scores = ", ".join(f"{plain(game.name)[:20]} {game.score}" for game in shown)
    more = f", and {left_out:,} more" if left_out else ""
    text = f"{title}: each game's rows of colors, with no letters. {scores}{more}."
    return text if len(text) <= MAX_ALT else text[: MAX_ALT - 1] + "…"
