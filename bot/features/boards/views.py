"""A board with its buttons, kept up to date while it waits for its words."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle

from bot.chat.background import logged
from bot.chat.reply import ANYONE, Button, Reply, Route
from bot.chat.responding import revise, shown
from bot.core.app import App
from bot.features.answers.rules import WhyUnknown
from bot.features.boards.matrix import AWAITED
from bot.features.boards.periods import Length, Period
from bot.features.boards.rules import Board, Boards
from bot.features.boards.text import board_text, pages
from bot.features.results.views import CLAIM

SET_UP = Button("Set up", Route("setup", ANYONE), discord.ButtonStyle.primary)

# Buttons that were posted long ago hold these numbers. Add to them, but never change or reuse one.
LENGTH_CODES = {Length.DAY: 0, Length.WEEK: 1, Length.MONTH: 2, Length.ALL: 3, Length.YEAR: 4}
_LENGTHS_BY_CODE = {code: length for length, code in LENGTH_CODES.items()}
_SWITCHES = {
    Length.DAY: "Today",
    Length.WEEK: "Week",
    Length.MONTH: "Month",
    Length.ALL: "All time",
}
LATEST_GAME = 0  # in place of a puzzle, on the My game button

MOST_PENDING = 200  # messages that are waiting; past that, the oldest is left as it is
LONGEST_WAIT = 3600  # seconds
Edit = Callable[[Reply], Awaitable[object]]


@dataclass(frozen=True)
class BoardRequest:
    """A board as someone asked for it, which is all that it takes to draw it again."""

    period: Period
    caller: int = ANYONE
    hard: bool = False
    strategies: bool = True
    page: int = 0
    chart: bool = False
    public: bool = True  # whether a new message is
    viewer: int | None = None  # the one person who sees it, unless it is in public


def board_reply(
    board: Board, caller: int, page: int = 0, *, public: bool, strategies: bool = True
) -> Reply:
    page = min(page, pages(board) - 1)
    asked = BoardRequest(board.period, caller, board.hard, strategies, page)
    shown = board if strategies else replace(board, strategies=[])
    below = [*_private_buttons(shown, page), *_page_buttons(board, asked), *_pointers(board, asked)]
    numbers = (LENGTH_CODES[board.period.length], board.period.puzzles.start, board.hard)
    legend = [Button("Legend", Route("legend", ANYONE, numbers), row=0)] if board.players else []
    buttons = [
        *_switches(board, asked),
        *legend,
        *(replace(button, row=1 + n // 5) for n, button in enumerate(below)),
    ]
    return Reply(board_text(shown, page, caller), buttons, public=public)


async def all_time_reply(app: App, server: int) -> Reply:
    """For a job to post. With no asker, each press opens a private copy."""
    board = await app.service(Boards).show(server, Period.around(0, Length.ALL))
    return board_reply(board, ANYONE, public=True)


def recap_buttons(board: Board) -> list[Button]:
    month = Period.around(board.period.puzzles.start, Length.MONTH)
    return [*_private_buttons(board, 0), Button("The month", _route(BoardRequest(month)))]


def period_on_button(length: int, first: int) -> Period:
    return Period.around(first, _LENGTHS_BY_CODE[length])


@dataclass(frozen=True)
class PartialReply:
    """A reply, and the words that it was drawn without."""

    reply: Reply
    wordless: Sequence[int]
    why_unknown: WhyUnknown | None


Compose = Callable[[], Awaitable[PartialReply]]


class PendingUpdates:
    """Edits the boards that were shown without some of their words, once those arrive."""

    def __init__(self, boards: Boards, spawn: Callable[[Coroutine[Any, Any, None]], None]) -> None:
        self._boards, self._spawn = boards, spawn
        self._waiting: dict[int, asyncio.Task[Any]] = {}  # by message

    async def follow_answer(
        self, interaction: discord.Interaction, server: int, draft: PartialReply, compose: Compose
    ) -> None:
        """For the answer to an interaction, which has just been shown."""
        if draft.why_unknown not in AWAITED:
            return
        message = await shown(interaction)

        async def edit(reply: Reply) -> None:
            if not await revise(interaction, reply) and not message.flags.ephemeral:
                await _edit_by_id(message, reply)  # the interaction's 15 minutes have passed

        self._spawn(self._follow(message.id, server, draft, compose, edit))

    async def follow_message(self, message: discord.Message, server: int, compose: Compose) -> None:
        """For a message that a job has posted. Its words may have come meanwhile."""
        edit, draft = partial(_edit_by_id, message), await compose()
        if draft.reply.shown_text != message.content:
            await edit(draft.reply)
        self._spawn(self._follow(message.id, server, draft, compose, edit))

    def stop(self, message: int) -> None:
        """It is about to show something else."""
        if task := self._waiting.pop(message, None):
            task.cancel()

    async def _follow(
        self, message: int, server: int, draft: PartialReply, compose: Compose, edit: Edit
    ) -> None:
        self.stop(message if len(self._waiting) < MOST_PENDING else next(iter(self._waiting)))
        task = asyncio.current_task()
        assert task
        self._waiting[message] = task
        try:
            with logged("update a board"), suppress(TimeoutError, discord.NotFound):
                async with asyncio.timeout(LONGEST_WAIT):
                    while draft.why_unknown and draft.why_unknown in AWAITED:
                        await self._boards.until_more_words(
                            server, draft.wordless, draft.why_unknown
                        )
                        draft = await compose()
                        await edit(draft.reply)
        finally:
            if self._waiting.get(message) is task:
                del self._waiting[message]


def _switches(board: Board, asked: BoardRequest) -> list[Button]:
    """Each goes to the day, week or month in which it is pressed."""
    is_current = board.period.puzzles[-1] >= board.missed_rule.first_open
    return [
        Button(
            label,
            Route("period", ANYONE, (asked.caller, LENGTH_CODES[to], asked.hard, asked.strategies)),
            ButtonStyle.primary
            if is_current and to is board.period.length
            else ButtonStyle.secondary,
            row=0,
        )
        for to, label in _SWITCHES.items()
    ]


def _private_buttons(board: Board, page: int) -> list[Button]:
    """The buttons that answer in private."""
    length, first = board.period.length, board.period.puzzles.start
    buttons = []
    if board.strategies:
        detail = Route("detail", ANYONE, (LENGTH_CODES[length], first, board.hard, page))
        buttons.append(Button("Strategies", detail))
    if board.players:
        puzzle = first if length is Length.DAY else LATEST_GAME
        buttons.append(Button("My game", Route("my-game", ANYONE, (puzzle,))))
    if board.players and length is Length.DAY:
        buttons.append(Button("Games", Route("games", ANYONE, (first,))))
    if any(line.player and line.player < 0 for line in board.players):
        buttons.append(CLAIM)
    return buttons


def _page_buttons(board: Board, asked: BoardRequest) -> list[Button]:
    last = pages(board) - 1
    return [
        Button(label, _route(replace(asked, page=to)), disabled=not 0 <= to <= last)
        for label, to in (("Previous", asked.page - 1), ("Next", asked.page + 1))
        if last
    ]


def _pointers(board: Board, asked: BoardRequest) -> list[Button]:
    """From an empty board to the nearest days that have results, or to the set-up."""
    if not board.advice or board.advice.normal_mode:
        return []
    if board.advice.is_new:
        return [SET_UP]
    return [
        Button(
            "Yesterday"
            if puzzle == board.missed_rule.first_open - 1 == asked.period.puzzles.start - 1
            else f"Wordle {puzzle:,}",
            _route(replace(asked, period=Period.around(puzzle, Length.DAY), hard=False)),
        )
        for puzzle in (board.advice.before, board.advice.after)
        if puzzle is not None
    ]


def _route(asked: BoardRequest) -> Route:
    period = (LENGTH_CODES[asked.period.length], asked.period.puzzles.start)
    numbers = (asked.caller, *period, asked.hard, asked.page)
    return Route("page", ANYONE, numbers if asked.strategies else (*numbers, False))


async def _edit_by_id(message: discord.Message, reply: Reply) -> None:
    by_id = discord.PartialMessage(channel=message.channel, id=message.id)
    await by_id.edit(**reply.body(), attachments=reply.files())
