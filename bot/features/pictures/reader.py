"""Downloading a picture within the limits, and reading it off the event loop. None is kept."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from http import HTTPStatus
from pathlib import PurePath
from typing import TypeVar

from cachetools import TTLCache

from bot.core.app import App
from bot.core.models import Attachment
from bot.core.workers import Line
from bot.reading.pictures import (
    AppPicture,
    PictureError,
    Screenshot,
    read_app_picture,
    read_avatar,
    read_screenshot,
)
from bot.reading.pictures.values import check_size

TIMEOUT = 15  # seconds for one download
AT_ONCE = 4  # pictures in memory
WAITING = 100  # and requests for a turn, which hold only a URL
MANY_PICTURES = "Wordpar has many pictures to read just now. Try again in a minute."
# The formats in which screenshots come, as a file's suffix or its content type's subtype. Those in
# the second row cannot be read, which their sender is told.
SCREENSHOT_FORMATS = (
    *("png", "jpg", "jpeg", "webp", "gif", "avif"),
    *("heic", "heif", "jxl", "jxr", "bmp", "tif", "tiff"),
)
Value = TypeVar("Value")

AVATARS_KEPT = 6 * 3600  # seconds

# Gives the URLs of a member's own avatars. A default one is shared by many, so it is left out.
AvatarUrls = Callable[[int], Awaitable[Sequence[str]]]


class DownloadError(PictureError):
    """Discord did not hand a picture over, so it is worth asking again."""

    def __init__(self, cause: str, status: int | None = None) -> None:
        self.status = status
        super().__init__(f"That picture could not be downloaded from Discord ({cause}). Try again.")


def pictures_in(attachments: Iterable[Attachment]) -> list[Attachment]:
    """The attachments that Discord, or else their name, says are pictures."""
    return [
        file
        for file in attachments
        if (file.content_type or "").startswith("image/") or may_be_screenshot(file)
    ]


def may_be_screenshot(file: Attachment) -> bool:
    """False for a video or a document, and for a drawing such as an SVG."""
    subtype = (file.content_type or "").removeprefix("image/")
    suffix = PurePath(file.filename).suffix.removeprefix(".").lower()
    return subtype in SCREENSHOT_FORMATS or suffix in SCREENSHOT_FORMATS


class PictureReader:
    """Downloads and decodes pictures, a few at a time, and refuses those past the limits."""

    def __init__(self, app: App) -> None:
        self._lane = app.workers.pictures
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._line = Line(WAITING, MANY_PICTURES)

    async def screenshot(self, file: Attachment) -> Screenshot:
        check_size(file.size, file.width or 0, file.height or 0)
        return await self._read(file.url, read_screenshot)

    async def app_picture(self, file: Attachment) -> AppPicture:
        check_size(file.size, file.width or 0, file.height or 0)
        return await self._read(file.url, read_app_picture)

    async def avatar(self, url: str) -> bytes:
        """An avatar's thumbnail, to compare with those on a card."""
        return await self._read(url, read_avatar)

    async def _read(self, url: str, read: Callable[[bytes], Value]) -> Value:
        async with self._line.turn(), self._turns:
            return await self._lane.run(read, await _download(url))


class Avatars:
    """A cache of thumbnails of members' avatars, to tell whose grid is whose on a card."""

    def __init__(self, app: App) -> None:
        self._reader = app.service(PictureReader)
        self._known: TTLCache[tuple[int, int], list[bytes]] = TTLCache(10_000, AVATARS_KEPT)

    async def of(
        self, server: int, players: Iterable[int], urls: AvatarUrls
    ) -> dict[int, list[bytes]]:
        found = {}
        for player in players:
            if (thumbnails := self._known.get((server, player))) is None:
                read = [await self._read(url) for url in await urls(player)]
                thumbnails = self._known[server, player] = list(filter(None, read))
            found[player] = thumbnails
        return found

    async def _read(self, url: str) -> bytes | None:
        try:
            return await self._reader.avatar(url)
        except DownloadError as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise
        except PictureError:
            pass  # an avatar that cannot be read is no evidence
        return None


async def _download(url: str) -> bytes:
    import aiohttp  # slow to import, and `wordpar league` downloads nothing

    from bot.core.network import HEADERS  # which needs aiohttp

    body = bytearray()
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIMEOUT)) as session,
            session.get(url, headers=HEADERS, allow_redirects=False) as response,
        ):
            if response.status != 200:
                raise DownloadError(f"status {response.status}", response.status)
            async for chunk in response.content.iter_any():
                body += chunk
                check_size(len(body))  # whatever size was announced
    except TimeoutError:
        raise DownloadError(f"no answer in {TIMEOUT} seconds") from None
    except aiohttp.ClientError:  # its text may hold the signed URL
        raise DownloadError("the connection failed") from None
    return bytes(body)
