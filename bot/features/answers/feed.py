"""One request to the NYT's undocumented feed of answers."""

import json
import re
import time
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz

import aiohttp

from bot.core.network import HEADERS, certificate_trouble
from bot.core.puzzles import day_of

DEFAULT_URL = "https://www.nytimes.com/svc/wordle/v2/{date}.json"
TIMEOUT = 10
MOST_BYTES = 64 * 1024
LONGEST_RETRY_AFTER = 6 * 3600  # seconds, so that one wrong header cannot cost a day's word


class FeedError(Exception):
    """The feed gave nothing usable, so try later: after `retry_after` seconds at the soonest."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


async def fetch_answer(session: aiohttp.ClientSession, url: str, puzzle: int) -> str | None:
    """The puzzle's word, or None if the feed says that it has none."""
    date = day_of(puzzle).isoformat()
    status, body = await _get(session, url.replace("{date}", date))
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
    """The status, which is 200 or 404, and the body."""
    timeout = aiohttp.ClientTimeout(TIMEOUT)
    try:
        async with session.get(url, headers=HEADERS, timeout=timeout) as response:
            if response.status not in (200, 404):
                pause = _seconds_to_wait(response.headers.get("Retry-After", ""))
                raise FeedError(f"it answered with status {response.status}", pause)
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


def _seconds_to_wait(retry_after: str) -> float:
    """What a Retry-After header asks for, as seconds or as a date. 0 if it is neither."""
    seconds = 0.0
    with suppress(ValueError, OverflowError):
        date = parsedate_tz(retry_after)
        seconds = mktime_tz(date) - time.time() if date else float(retry_after)
    return min(seconds, LONGEST_RETRY_AFTER) if seconds > 0 else 0
