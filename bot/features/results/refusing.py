"""Who is told what about a refused message, so that nobody is nagged.

A person gets a public reply for each reason once a month in a server. After that the message only
gets a reaction, and /help explains it.
"""

from collections.abc import Collection
from datetime import timedelta

from bot.core import opt_outs, sent
from bot.core.app import App
from bot.features.results.intake import ParsedPost
from bot.features.results.store import refusals
from bot.features.results.store.refusals import Refused

BETWEEN_REPLIES = timedelta(days=30)


class Refusals:
    """Keeps the record of refused pastes and screenshots, and decides which get a reply."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock

    async def note(self, server: int, parsed: ParsedPost) -> bool:
        """Store why a message is refused. False if its author has asked to be forgotten."""
        reasons = {refusal.reason.name for refusal in parsed.refusals}
        async with self._db.write() as sql:
            if await opt_outs.stopped(sql, [parsed.post.author.id]):
                return False
            await refusals.note(sql, server, parsed.post, reasons, self._clock())
        return True

    async def gets_reply(self, refused: Refused) -> bool:
        """A message that has a reply keeps it, so that an edit brings the reply up to date."""
        if await sent.get(self._db.reader, refused.reply_key):
            return True
        since = self._clock() - BETWEEN_REPLIES
        return await refusals.has_untold_reason(self._db.reader, refused, since)

    async def note_told(self, refused: Refused) -> None:
        async with self._db.write() as sql:
            await refusals.note_told(sql, refused, self._clock())

    async def note_mended(self, server: int, message: int) -> None:
        """Store that a message has been mended or deleted."""
        async with self._db.write() as sql:
            await refusals.note_mended(sql, server, message)

    async def among(self, server: int, messages: Collection[int]) -> list[Refused]:
        return await refusals.among(self._db.reader, server, messages)

    async def latest(self, server: int | None, player: int) -> list[Refused]:
        """A person's newest message that is still refused, once for each reason."""
        return await refusals.latest(self._db.reader, server, player)
