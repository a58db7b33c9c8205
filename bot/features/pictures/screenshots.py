"""A screenshot as a result. It shows the word, so nothing that is said of it repeats a letter."""

from dataclasses import replace

from bot.core import opt_outs
from bot.core.app import App
from bot.core.errors import LimitError, RequestError
from bot.core.models import Attachment, Post, Result, Source
from bot.core.puzzles import live_puzzles
from bot.core.sql import Sql
from bot.features.answers.rules import Answers, WhyUnknown
from bot.features.answers.tries import OUT_OF_TRIES, Tries
from bot.features.pictures import store
from bot.features.pictures.reader import PictureReader
from bot.features.results.intake import (
    EXPLANATIONS,
    PASTE_INSTEAD,
    UNDATED,
    ParsedPost,
    Reason,
    parse_post,
)
from bot.features.results.saving import Outcome, save_and_date
from bot.features.servers.rules import ServerSettings
from bot.reading.pictures import Screenshot
from solver.feedback import FAILURE

MOST_PICTURES = 3  # of one message that are looked at
SAME_FRAMING = 0.008  # of a picture's width

MARK_AS_SPOILER = (
    "A screenshot can give the word away. Next time, tap it before you send it and mark it as a "
    "spoiler, or use `/submit`."
)


class ScreenshotError(RequestError):
    """A screenshot does not count. Its message is for its player alone; its reason is public."""

    def __init__(self, reason: Reason, in_private: str = "") -> None:
        self.reason = reason
        super().__init__(in_private or EXPLANATIONS[reason])


class Screenshots:
    """Decides what a player's screenshot counts as, and which ones may be looked at unasked."""

    def __init__(self, app: App) -> None:
        self._db = app.db
        self._reader = app.service(PictureReader)
        self._answers, self._tries = app.service(Answers), app.service(Tries)
        self._settings = app.service(ServerSettings)

    async def submit(self, server: int, post: Post, file: Attachment) -> Outcome:
        """Record a screenshot on request, or say why not. `post` stands for the form."""
        shot = await self._reader.screenshot(file)
        # With no channel, nobody looks for a message that it came from.
        result = replace(await self.result(server, post, shot), channel=0)
        async with self._db.write() as sql:
            await opt_outs.check(sql, post.author.id)
            return await save_screenshot(sql, server, post, result, shot)

    async def result(self, server: int, post: Post, shot: Screenshot) -> Result:
        """What a screenshot counts as, or why it does not."""
        if not shot.over:
            raise RequestError(
                "That game is not finished. Send it once it is over, with all six rows in view."
            )
        if not shot.whole:
            raise ScreenshotError(
                Reason.CROPPED,
                "That screenshot is cropped, so a guess could be missing. "
                "Send one with all six rows in view, even the empty ones.",
            )
        sent_at = post.sent_at or UNDATED
        live = live_puzzles(sent_at)
        checked = await self._tries.check_game(server, post.author.id, live, shot.rows)
        if not checked.matches and checked.out_of_tries:
            raise ScreenshotError(Reason.UNMATCHED, OUT_OF_TRIES)
        if not checked.matches:
            raise self._no_puzzle(checked.unknown, bool(checked.misses), shot.won)
        if len(checked.matches) > 1 and not shot.won:
            raise ScreenshotError(Reason.UNMATCHED)  # as if none fit, which tells of neither word
        puzzle, score = checked.matches[0], len(shot.rows) if shot.won else FAILURE
        at = post.edited_at or sent_at
        result = Result(puzzle, post.author.id, score, Source.SCREENSHOT, post.id, at)
        return replace(result, channel=post.channel, grid=shot.grid, words=shot.words)

    async def may_look(self, sql: Sql, server: int, post: Post) -> bool:
        """Whether a member's pictures may be downloaded unasked: only in the Wordle channel."""
        if post.from_bot or post.forwarded:
            return False
        channel = (await self._settings.of(server, sql)).channel
        if channel is None or channel not in (post.channel, post.parent):
            return False
        return not await opt_outs.stopped(sql, [post.author.id])

    async def needs_telling(self, server: int, player: int) -> bool:
        """Whether someone has yet to be told, in this server, to mark screenshots as spoilers."""
        sql = self._db.reader
        return not (
            await store.was_told(sql, server, player) or await opt_outs.stopped(sql, [player])
        )

    def _no_puzzle(
        self, unknown: list[int], some_known: bool, won: bool
    ) -> ScreenshotError | LimitError:
        if unknown and self._answers.why_unknown(unknown) in (
            WhyUnknown.FETCHING,
            WhyUnknown.FEED_DOWN,
        ):
            return LimitError(
                f"Wordpar cannot get today's word just now, to check that game. {PASTE_INSTEAD}"
            )
        if some_known and won:
            not_today = "That game's word is not today's. Only the daily game counts."
            return ScreenshotError(Reason.UNMATCHED, not_today)
        return ScreenshotError(Reason.UNMATCHED if some_known else Reason.NO_WORD)


def is_only_chat(post: Post) -> bool:
    """Whether a post's text is no result, good or bad, which leaves that to its picture."""
    parsed = parse_post(post)
    return not (parsed.results or parsed.refusals)


async def save_screenshot(
    sql: Sql, server: int, post: Post, result: Result, shot: Screenshot
) -> Outcome:
    """Store a result, unless its picture is another member's, even resized or compressed again."""
    for framing in await store.framings_like(sql, server, result):
        if all(abs(a - b) < SAME_FRAMING for a, b in zip(framing, shot.framing, strict=True)):
            raise ScreenshotError(Reason.COPY)
    parsed = ParsedPost(post, (post.author,), (result,), from_picture=True)
    [outcome] = await save_and_date(sql, server, [parsed], live=False)
    if outcome.recorded:
        await store.add_screenshot(sql, server, result, shot.framing)
    return outcome
