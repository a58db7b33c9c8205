"""Waiting longer after each failure in a row."""

import time
from collections.abc import Callable

DOUBLINGS = 7  # unless told otherwise, the longest pause is 128 times the first


class Backoff:
    """Counts one thing's failures in a row, and says how many seconds to leave it alone."""

    def __init__(
        self,
        first: float,
        longest: float | None = None,
        seconds: Callable[[], float] = time.monotonic,
    ) -> None:
        self.failures = 0
        self.pause = 0.0  # after the last failure
        self._first, self._seconds = first, seconds
        self._longest = first * 2**DOUBLINGS if longest is None else longest
        self.retry_at = float("-inf")

    @property
    def due(self) -> bool:
        """Whether the pause is over, for a caller that looks now and then rather than sleeps."""
        return self._seconds() >= self.retry_at

    def failed(self) -> float:
        """Count a failure, and return the pause that it calls for."""
        self.failures += 1
        self.pause = min(2 * self.pause or self._first, self._longest)
        self.retry_at = self._seconds() + self.pause
        return self.pause

    def succeeded(self) -> None:
        self.failures, self.pause, self.retry_at = 0, 0.0, float("-inf")
