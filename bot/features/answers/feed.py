"""One request to the NYT's undocumented feed of answers."""

import json
import re

import aiohttp

from bot.core.network import certificate_trouble
from bot.core.puzzles import day_of

DEFAULT_URL = "https://www.nytimes.com/svc/wordle/v2/{date}.json"
TIMEOUT = 10
MOST_BYTES = 64 * 1024


class FeedError(Exception):
    """The feed gave nothing usable, so try later."""


async def fetch_answer(session: aiohttp.ClientSession, url: str, puzzle: int) -> str | None:
    """The puzzle's word, or None if the feed says that it has none."""
    date = day_of(puzzle).isoformat()
    status, body = await _get(session, url.replace("{date}", date))
    if status not in (200, 404):
        raise FeedError(f"it answered with status {status}")
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        raise FeedError(f"it answered with status {status}, and not in JSON") from None
    if status == 404:
        return None
    if not isinstance(fields, dict) or fields.get("print_date") != date:
        raise FeedError(f"its answer was not for {date}")
    word = fields.get("solution")
    if not isinstance(word, str) or not re.fullmatch("[a-z]{5}", word):
        raise FeedError("its answer held no five-letter word")
    return word


async def _get(session: aiohttp.ClientSession, url: str) -> tuple[int, bytes]:
    try:
        async with session.get(url, timeout=aiohttp.ClientTimeout(TIMEOUT)) as response:
            body = b""
            async for chunk in response.content.iter_any():
                if len(body := body + chunk) > MOST_BYTES:
                    break
            return response.status, body
    except TimeoutError:
        raise FeedError(f"it did not answer in {TIMEOUT} seconds") from None
    except aiohttp.ClientError as error:
        trouble = certificate_trouble(error)
        raise FeedError(
            trouble or f"it could not be reached ({error}), so check the network"
        ) from None
