"""What a picture can say, and how large it may be."""

from dataclasses import dataclass, field

from bot.core.errors import WordparError
from solver.feedback import ALL_GREEN, TURNS

MOST_BYTES = 20 * 2**20
MOST_PIXELS = 25_000_000  # a phone's screen has under 5 million, and a 6K monitor 20 million
LONGEST_SIDE = 16_000


class PictureError(WordparError):
    """A picture cannot be read with confidence. The message never repeats its letters."""


class FormatError(PictureError):
    """A file cannot be opened as a picture at all, so nothing is known of what it shows."""


@dataclass(frozen=True)
class Screenshot:
    """A board. Letters that were typed and not entered are left out."""

    rows: tuple[tuple[str, str], ...]  # each guess, with its colors
    whole: bool  # all six rows were in view, so no guess can be missing
    # The picture's shape and the board's place in it, which a resized copy keeps.
    framing: tuple[float, ...] = field(default=(), compare=False, repr=False)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(word for word, _ in self.rows)

    @property
    def grid(self) -> tuple[str, ...]:
        return tuple(colors for _, colors in self.rows)

    @property
    def won(self) -> bool:
        return ALL_GREEN in self.grid

    @property
    def over(self) -> bool:
        return self.won or len(self.rows) == TURNS


@dataclass(frozen=True)
class AppPicture:
    """A live card or a recap's picture. A player who has not guessed yet has an empty grid."""

    grids: tuple[tuple[str, ...], ...]  # in reading order
    puzzle: int | None  # from the heading, if that could be read
    avatars: tuple[bytes, ...] = field(default=(), compare=False, repr=False)  # as thumbnails


def check_size(size: int, width: int = 0, height: int = 0) -> None:
    """Refuse a picture that is past the limits, by what is known of it before it is decoded."""
    advice = "Send a plain screenshot, or crop it to the board."
    if size > MOST_BYTES:
        raise PictureError(f"That picture is over {MOST_BYTES // 2**20} MB. {advice}")
    if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
        raise PictureError(
            f"That picture is {width:,} by {height:,} pixels, and the limit is "
            f"{MOST_PIXELS // 10**6} million in all and {LONGEST_SIDE:,} a side. {advice}"
        )
