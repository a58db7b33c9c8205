"""Pure parsers, in three folders: `shares` for messages, `files` and `pictures`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.reading.files.answers import read_answers
    from bot.reading.pictures import (
        AppPicture,
        PictureError,
        Screenshot,
        read_app_picture,
        read_screenshot,
    )
    from bot.reading.shares.pastes import Share, ShareError, parse_shares
    from bot.reading.shares.recaps import RecapEntry, parse_recap

__all__ = [
    "AppPicture",
    "PictureError",
    "RecapEntry",
    "Screenshot",
    "Share",
    "ShareError",
    "parse_recap",
    "parse_shares",
    "read_answers",
    "read_app_picture",
    "read_screenshot",
]

_MODULES = {
    "files.answers": ("read_answers",),
    "pictures": ("AppPicture", "PictureError", "Screenshot", "read_app_picture", "read_screenshot"),
    "shares.pastes": ("Share", "ShareError", "parse_shares"),
    "shares.recaps": ("RecapEntry", "parse_recap"),
}


def __getattr__(name: str) -> Any:
    """Each name is imported on first use, so that reading a typed row loads no reader of files."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"bot.reading.{module}"), name)
    raise AttributeError(f"module 'bot.reading' has no attribute {name!r}")
