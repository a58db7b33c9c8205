"""A screenshot as a result. It shows the word, so nothing that is said of it repeats a letter."""

from contextlib import suppress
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
from bot.features.pictures.reader import PictureReader, pictures_in
from bot.features.results.intake import UNDATED, ParsedPost, parse_post
from bot.features.results.saving import Outcome, save_and_date
from bot.features.servers.rules import ServerSettings
from bot.reading.pictures import PictureError, Screenshot

MOST_PICTURES = 3  # of one message that are looked at
SAME_FRAMING = 0.008  # of a picture's width

PASTE_INSTEAD = "Paste the text from Wordle's Share button instead."
MARK_AS_SPOILER = (
    "That picture gives the word away, so it does not count. Please delete it. To put a screenshot "
    "on the board, tap it before you send it and mark it as a spoiler, or use `/submit`."
)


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
                "That game is not finished. Send it once it is won, with all six rows in view."
            )
        if not shot.won:
            raise RequestError(f"A lost game does not show which puzzle it was. {PASTE_INSTEAD}")
        if not shot.whole:
            raise RequestError(
                "That screenshot is cropped, so a guess could be missing. "
                "Send one with all six rows in view, even the empty ones."
            )
        sent_at = post.sent_at or UNDATED
        live = live_puzzles(sent_at)
        checked = await self._tries.check_game(server, post.author.id, live, shot.rows)
        if not checked.matches and checked.out_of_tries:
            raise RequestError(OUT_OF_TRIES)
        if not checked.matches:
            raise self._no_puzzle(checked.unknown, bool(checked.misses))
        puzzle = checked.matches[0]
        at = post.edited_at or sent_at
        result = Result(puzzle, post.author.id, len(shot.rows), Source.SCREENSHOT, post.id, at)
        return replace(result, channel=post.channel, grid=shot.grid, words=shot.words)

    async def may_look(self, sql: Sql, server: int, post: Post) -> bool:
        """Whether a member's pictures may be downloaded unasked: only in the Wordle channel."""
        if post.from_bot or post.forwarded:
            return False
        channel = (await self._settings.of(server, sql)).channel
        if channel is None or channel not in (post.channel, post.parent):
            return False
        return not await opt_outs.stopped(sql, [post.author.id])

    async def needs_telling(self, server: int, post: Post) -> bool:
        """Whether a post shows a current word in the open, for its author's first time here."""
        player = post.author.id
        if not await self.may_look(self._db.reader, server, post):
            return False
        if await store.was_told(self._db.reader, server, player):
            return False
        for file in in_the_open(post)[:MOST_PICTURES]:
            if await opt_outs.stopped(self._db.reader, [player]):  # since the last download
                break
            with suppress(PictureError, RequestError, LimitError):
                shot = await self._reader.screenshot(file)
                await self.result(server, post, replace(shot, whole=True))  # a crop spoils it too
                return not await opt_outs.stopped(self._db.reader, [player])
        return False

    def _no_puzzle(self, unknown: list[int], some_known: bool) -> RequestError | LimitError:
        if unknown and self._answers.why_unknown(unknown) in (
            WhyUnknown.FETCHING,
            WhyUnknown.FEED_DOWN,
        ):
            return LimitError(
                f"Wordpar cannot get today's word just now, to check that game. {PASTE_INSTEAD}"
            )
        if some_known:
            return RequestError("That game's word is not today's. Only the daily game counts.")
        return RequestError(
            f"Wordpar does not know today's word, so it cannot check that game. {PASTE_INSTEAD}"
        )


def is_only_chat(post: Post) -> bool:
    """Whether a post's text is no result, good or bad, which leaves that to its picture."""
    parsed = parse_post(post)
    return not (parsed.results or parsed.refusals)


def spoilers(post: Post) -> list[Attachment]:
    return [file for file in pictures_in(post.attachments) if file.spoiler]


def in_the_open(post: Post) -> list[Attachment]:
    return [file for file in pictures_in(post.attachments) if not file.spoiler]


async def save_screenshot(
    sql: Sql, server: int, post: Post, result: Result, shot: Screenshot
) -> Outcome:
    """Store a result, unless its picture is another member's, even resized or compressed again."""
    for framing in await store.framings_like(sql, server, result):
        if all(abs(a - b) < SAME_FRAMING for a, b in zip(framing, shot.framing, strict=True)):
            raise RequestError(
                "Another member has sent that screenshot already. "
                "If you played the very same game, paste the text from Wordle's Share button."
            )
    parsed = ParsedPost(post, (post.author,), (result,), from_picture=True)
    [outcome] = await save_and_date(sql, server, [parsed], live=False)
    if outcome.recorded:
        await store.add_screenshot(sql, server, result, shot.framing)
    return outcome
