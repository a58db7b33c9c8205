"""Which mentions of the bot get a pointer to /help."""

from cachetools import TTLCache

from bot.core.app import App
from bot.core.models import Post
from bot.features.results.intake import parse_post

PAUSE = 60  # seconds before the same person gets another in the same channel


class Pointers:
    """Decides which mentions are answered, and remembers the recent ones."""

    def __init__(self, app: App) -> None:
        self._pointed: TTLCache[tuple[int, int], None] = TTLCache(10_000, PAUSE)

    def allow(self, mention: Post, channel: int) -> bool:
        """Whether to answer this mention. A yes starts its author's pause in that channel."""
        asker = mention.author.id, channel
        if asker in self._pointed or not asks_for_pointer(mention):
            return False
        self._pointed[asker] = None
        return True


def asks_for_pointer(mention: Post) -> bool:
    """Whoever hands the bot a result with their mention gets an answer to that instead."""
    parsed = parse_post(mention)
    return not (mention.from_bot or parsed.results or parsed.refusals)
