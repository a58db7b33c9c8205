"""A puzzle's number, as people type it into a form."""

import re

from bot.core.errors import RequestError
from solver.feedback import excerpt


def parse_puzzle(text: str) -> int:
    """From 2015, 2,015 or Wordle #2 015."""
    digits = re.sub(r"(?i)wordle|[\s#,.'’]", "", text)
    if not re.fullmatch(r"[0-9]{1,5}", digits):
        raise RequestError(f"{excerpt(text)} is not a puzzle's number. It is in Wordle's share.")
    return int(digits)
