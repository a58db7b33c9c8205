"""Pictures to games: a player's screenshot, and the cards of Discord's Wordle app.

Pillow, SciPy and the templates are loaded by the first picture, so start-up does not wait for them.
"""

from bot.reading.pictures.values import AppPicture, PictureError, Screenshot

__all__ = [
    "AppPicture",
    "PictureError",
    "Screenshot",
    "read_app_picture",
    "read_avatar",
    "read_screenshot",
]


def read_screenshot(data: bytes) -> Screenshot:
    """The guesses on a Wordle board, or a PictureError if they cannot be read with confidence."""
    from bot.reading.pictures import screenshots

    return screenshots.read(data)


def read_app_picture(data: bytes) -> AppPicture:
    """The grids in one of the Wordle app's pictures, or a PictureError if it is not one."""
    from bot.reading.pictures import cards

    return cards.read_app_picture(data)


def read_avatar(data: bytes) -> bytes:
    """An avatar's own file as a thumbnail, like those in `AppPicture.avatars`."""
    from bot.reading.pictures import cards

    return cards.read_avatar(data)
