"""/leaderboard, and the buttons under a board."""

from dataclasses import replace
from functools import partial

from discord import Interaction, Message, app_commands

from bot.chat.background import logged
from bot.chat.cog import CHOICES, PUBLIC, Client, FeatureCog, action, choices
from bot.chat.reply import Reply, with_drawings
from bot.chat.responding import ReplyMode, show
from bot.core.app import App
from bot.core.puzzles import day_of
from bot.features.boards import BOARD_LIMIT
from bot.features.boards.periods import NAMES, Length, Period
from bot.features.boards.rules import Boards
from bot.features.boards.text import detail_text, legend_text, period_name, race_drawings
from bot.features.boards.views import (
    BoardRequest,
    PartialReply,
    PendingUpdates,
    board_reply,
    period_on_button,
)

CHARTED = (Length.MONTH, Length.YEAR)  # unless the caller says


class BoardsCog(FeatureCog):
    """Shows boards, and edits them in place as their words arrive."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._boards = app.service(Boards)
        self.updates = PendingUpdates(self._boards, self.spawn)

    @app_commands.command(extras=PUBLIC)
    @app_commands.describe(
        period="Today unless you say",
        puzzle="One puzzle, by its number",
        hard="Count hard-mode games only, for people and strategies",
        chart="Draw the race; a month or a year has it unless you say",
        season="Any month or year, such as 2026-08 or 2026",
        strategies="False leaves out the computer players",
    )
    @app_commands.choices(period=choices(NAMES))
    async def leaderboard(
        self,
        interaction: Interaction,
        period: str = "today",
        puzzle: app_commands.Range[int, 0] | None = None,
        hard: bool = False,
        chart: bool | None = None,
        season: app_commands.Range[str, 1, 40] | None = None,
        strategies: bool = True,
    ) -> None:
        """See people and strategies in one table, on the same words."""
        span = await self._boards.period(self.server(interaction), season or period, puzzle)
        charted = span.length in CHARTED if chart is None else chart
        await self._board(
            interaction, BoardRequest(span, interaction.user.id, hard, strategies, 0, charted)
        )

    @leaderboard.autocomplete("season")
    async def seasons(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = []
        for season in await self._boards.seasons(self.server(interaction)):
            name, day = period_name(season), day_of(season.puzzles.start)
            value = f"{day:%Y-%m}" if season.length is Length.MONTH else name
            if typed.strip().casefold() in f"{name} {value}".casefold():
                found.append(app_commands.Choice(name=name, value=value))
        return found[:CHOICES]

    @action("page", ReplyMode.IN_PLACE)
    async def page_button(
        self,
        interaction: Interaction,
        asker: int,
        length: int,
        first: int,
        hard: int,
        page: int,
        strategies: int = True,
    ) -> None:
        asked = BoardRequest(
            period_on_button(length, first), asker, bool(hard), bool(strategies), page
        )
        await self._pressed(interaction, asked, keep_chart=True)

    @action("period", ReplyMode.IN_PLACE)
    async def period_button(
        self, interaction: Interaction, asker: int, length: int, hard: int, strategies: int
    ) -> None:
        period = period_on_button(length, await self._boards.today(self.server(interaction)))
        asked = BoardRequest(
            period, asker, bool(hard), bool(strategies), chart=period.length in CHARTED
        )
        await self._pressed(interaction, asked, keep_chart=False)

    @action("detail")
    async def detail_button(
        self, interaction: Interaction, length: int, first: int, hard: int, page: int
    ) -> None:
        self.spend(interaction, BOARD_LIMIT)
        boards, caller = self._boards, interaction.user.id
        period = period_on_button(length, first)
        board = await boards.show(self.server(interaction), period, hard=bool(hard), viewer=caller)
        matchups = await boards.matchups(board, caller)
        await show(interaction, Reply(detail_text(board, page, caller, matchups)))

    @action("legend")
    async def legend_button(
        self, interaction: Interaction, length: int, first: int, hard: int
    ) -> None:
        self.spend(interaction, BOARD_LIMIT)
        period = period_on_button(length, first)
        board = await self._boards.board(self.server(interaction), period, hard=bool(hard))
        await show(interaction, Reply(legend_text(board)))

    async def keep_up_to_date(self, server: int, message: Message) -> None:
        """Edit an all-time board that a job has posted, as its words arrive."""
        compose = partial(self._compose, server, BoardRequest(Period.around(0, Length.ALL)))
        with logged("update a board"):
            await self.updates.follow_message(message, server, compose)

    async def _pressed(
        self, interaction: Interaction, asked: BoardRequest, *, keep_chart: bool
    ) -> None:
        """Whoever asked for a board changes it. Anyone else gets a copy of their own."""
        in_place = interaction.user.id == asked.caller
        if in_place and interaction.message:
            self.updates.stop(interaction.message.id)
        in_public = in_place and interaction.message and not interaction.message.flags.ephemeral
        viewer = None if in_public else interaction.user.id
        asked = replace(asked, caller=interaction.user.id, public=False, viewer=viewer)
        if not in_place:
            asked = replace(asked, chart=asked.period.length in CHARTED)
        await self._board(interaction, asked, in_place=in_place, drop_files=not keep_chart)

    async def _board(
        self,
        interaction: Interaction,
        asked: BoardRequest,
        *,
        in_place: bool = False,
        drop_files: bool = False,
    ) -> None:
        self.spend(interaction, BOARD_LIMIT)
        server = self.server(interaction)
        compose = partial(self._compose, server, asked)
        draft = await compose()
        await show(interaction, draft.reply, in_place=in_place, drop_files=drop_files)
        await self.updates.follow_answer(interaction, server, draft, compose)

    async def _compose(self, server: int, asked: BoardRequest) -> PartialReply:
        boards, caller = self._boards, asked.caller
        board = await boards.show(server, asked.period, hard=asked.hard, viewer=asked.viewer)
        reply = board_reply(
            board, caller, asked.page, public=asked.public, strategies=asked.strategies
        )
        if asked.chart:
            race = await boards.race(board, caller, with_rival=asked.strategies)
            reply = await with_drawings(reply, race_drawings(board, race), self.app.workers)
        return PartialReply(reply, board.wordless, board.why_unknown)


COGS = (BoardsCog,)
