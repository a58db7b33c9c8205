"""The NYT's answer feed on loopback."""

import contextlib
import json
import math
import re
import threading
import time
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

FIRST_DAY = date(2021, 6, 19)
JSON, HTML = "application/json", "text/html"
FAULTS = ("html", "junk", "wrong-date", "bad-word", "hang", "drop")


class FeedRequest(NamedTuple):
    at: float  # time.monotonic()
    path: str
    puzzle: int | None  # None if the path names no date
    user_agent: str


class FakeFeed:
    """Use it with `with` or `async with`: it serves from threads, so its caller may block.

    `answers` maps a puzzle to its word, and may change at any time. Like the real feed, it gives
    out future words too. `url` is the value for WORDPAR_ANSWER_URL.
    """

    def __init__(self, answers=()):
        self.answers = dict(answers)
        self.requests: list[FeedRequest] = []
        self.struck = 0  # requests that met a fault
        self.retry_after = None  # the header that goes with any status but 200
        self._fault, self._times = None, 0
        self._lock, self._released = threading.Lock(), threading.Event()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.feed = self
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}/svc/wordle/v2/{{date}}.json"
        return self

    def __exit__(self, *_):
        self.recover()
        self._server.shutdown()
        self._server.server_close()

    async def __aenter__(self):
        return self.__enter__()

    async def __aexit__(self, *_):
        self.__exit__()

    @property
    def asked(self) -> list[int | None]:
        """The puzzle of each request, in order."""
        return [request.puzzle for request in self.requests]

    def fail(self, fault, *, times=math.inf):
        """Meet requests with an HTTP status or one of `FAULTS`, by default until `recover`."""
        if not isinstance(fault, int) and fault not in FAULTS:
            raise ValueError(f"a fault is a status code or one of {FAULTS}")
        with self._lock:
            self._fault, self._times = fault, times

    def recover(self):
        """End the fault, and drop the connections that hang."""
        with self._lock:
            self._times = 0
            self._released.set()
            self._released = threading.Event()

    def respond(self, path, user_agent):
        """A status, a content type and a body, or None to close the connection."""
        puzzle = _puzzle_in(path)
        with self._lock:
            self.requests.append(FeedRequest(time.monotonic(), path, puzzle, user_agent))
            fault, released = self._fault if self._times > 0 else None, self._released
            self._times -= 1
            self.struck += fault is not None
        if fault == "hang":
            released.wait()
        return None if fault in ("hang", "drop") else self._page(puzzle, fault)

    def _page(self, puzzle, fault):
        if fault == "junk":
            return 200, JSON, b'\xff\x00{"solution": '
        if fault == "html" or (isinstance(fault, int) and fault != 404):
            return 200 if fault == "html" else fault, HTML, b"<html><body>Sorry</body></html>"
        if fault == 404 or puzzle not in self.answers:
            return 404, JSON, b'{"status": "ERROR", "errors": ["Not Found"], "results": []}'
        day = FIRST_DAY + timedelta(days=puzzle - (fault == "wrong-date"))
        word = "t0o long" if fault == "bad-word" else self.answers[puzzle]
        # As in the real feed, `id` is not the puzzle's number.
        page = {"id": puzzle + 123, "solution": word, "print_date": day.isoformat()}
        return 200, JSON, json.dumps(page).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        feed = self.server.feed
        if response := feed.respond(self.path, self.headers.get("User-Agent", "")):
            status, content_type, body = response
            with contextlib.suppress(ConnectionError):
                self.send_response(status)
                self.send_header("Content-Type", content_type)
                self.send_header("Content-Length", str(len(body)))
                if status != 200 and feed.retry_after is not None:
                    self.send_header("Retry-After", feed.retry_after)
                self.end_headers()
                self.wfile.write(body)

    def log_message(self, *_):
        pass


def _puzzle_in(path):
    if match := re.fullmatch(r"/svc/wordle/v2/(\d{4}-\d\d-\d\d)\.json", path):
        with contextlib.suppress(ValueError):
            return (date.fromisoformat(match[1]) - FIRST_DAY).days
    return None
